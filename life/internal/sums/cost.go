package sums

import (
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// What a step costs with nothing due, and what each awake block adds apart from its cells.
const (
	stepCost  budget.Cost = 50
	blockCost budget.Cost = 500
)

// prices is what a rule costs for each cell of a window, and for each cell that is judged.
type prices struct {
	reach          int
	window, judged budget.Cost
}

func pricesOf(s *rules.Sum, terms []term, states *states) prices {
	const (
		layerCost    = 0.12
		lineCost     = 0.05
		termCost     = 0.04
		intervalCost = 0.04
		planeCost    = 0.08
		weighCost    = 3
		wideFactor   = 2.5
	)
	window := layerCost*budget.Cost(states.layers) + lineCost*budget.Cost(len(linesOf(terms)))
	judged := termCost*budget.Cost(len(terms)) + intervalCost*budget.Cost(len(s.Birth)+len(s.Survival))
	if !isNarrow(s) {
		window *= wideFactor
		judged *= wideFactor
	}
	judged += planeCost * budget.Cost(states.height)
	if states.weighted {
		judged += weighCost
	}
	return prices{s.Range, window, judged}
}

// of returns what it costs to step the due cells of a block.
func (p prices) of(due area) budget.Cost {
	cells := func(a area) budget.Cost { return budget.Cost(a.width() * a.height()) }
	return blockCost + p.window*cells(windowAround(due, p.reach)) + p.judged*cells(due.inWords())
}
