// Package kernel advances one 64×64 tile by one generation, 64 or more cells at a time.
package kernel

import (
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/rules"
)

const (
	side = quadtree.TileSide
	last = side - 1
)

// Self is the index of the middle tile of an Around.
const Self = 4

// Around holds the planes of a tile and of its eight neighbours, row by row from the north-west.
// All nine have as many planes as the rule needs.
type Around [9][]quadtree.Tile

// Reach says which tiles some cells of a tile are in or next to: bit i stands for index i of an Around.
type Reach uint16

// Gambled stands for no tile. It says that a step left some cell to chance.
const Gambled Reach = 1 << len(Around{})

// First returns the lowest index in a reach that is not empty.
func (r Reach) First() int { return bits.TrailingZeros16(uint16(r)) }

// reachOf takes the union of all the rows of some cells, their first row and their last.
func reachOf(union, top, bottom uint64) Reach {
	across := func(row uint64) Reach { return Reach(row&1 | (row|-row)>>last<<1 | row>>last<<2) }
	return across(top) | across(union)<<3 | across(bottom)<<6
}

// ReachOf returns the reach of the set cells of a tile.
func ReachOf(t *quadtree.Tile) Reach { return reachOf(t.Columns(), t[0], t[last]) }

// Replace copies src over dst and returns the reach of the cells that changed.
func Replace(dst, src []quadtree.Tile) Reach {
	var reach Reach
	for p := range dst {
		reach |= reachOf(replace(&dst[p], &src[p]))
	}
	return reach
}

func replacePortable(dst, src *quadtree.Tile) (union, top, bottom uint64) {
	top, bottom = dst[0]^src[0], dst[last]^src[last]
	for y, row := range src {
		union |= dst[y] ^ row
		dst[y] = row
	}
	return union, top, bottom
}

// Moment says which tile is stepped, counting in tiles, and from which generation. Only the low bits of that are kept.
type Moment struct {
	X, Y       int64
	Generation uint64
}

func (m Moment) phase() int { return int(m.Generation & 1) }

// Stepper runs one rule. It owns scratch space, so each goroutine needs its own.
type Stepper struct {
	rule     *rules.Rule
	circuits [2]*circuit // by phase; nil for Life, which has code of its own
	alive    Around      // the cells in state 1, under a rule with dying states
	next     []quadtree.Tile
	alone    Around    // a tile with blank neighbours
	colourer *colourer // for a rule with colours
	cellwise *cellwise // for an automaton
	cells    int       // that cellwise has looked at
}

// New returns a Stepper for a rule that runs in tiles.
func New(rule *rules.Rule) *Stepper {
	depth := quadtree.PlanesFor(rule.States)
	s := &Stepper{rule: rule, next: make([]quadtree.Tile, depth)}
	if rule.Automaton != nil {
		s.cellwise = newCellwise(rule.Automaton)
		return s
	}
	if rule.Coloured {
		s.colourer = new(colourer)
	}
	blank := make([]quadtree.Tile, depth)
	for i := range s.alone {
		s.alone[i] = blank
		if rule.States > 2 && !rule.Coloured {
			s.alive[i] = make([]quadtree.Tile, 1)
		}
	}
	for phase, table := range rule.Phases {
		switch {
		case phase == 1 && !rule.Alternates():
			s.circuits[1] = s.circuits[0]
		case *table != *rules.Life.Phases[0]:
			s.circuits[phase] = compile(table)
		}
	}
	return s
}

// Step overwrites dst, which holds the generation before the middle tile of in or else is blank, with the
// generation after. It returns the reach of the cells in which dst changed, and [Gambled].
func (s *Stepper) Step(dst []quadtree.Tile, in *Around, at Moment) Reach {
	switch {
	case s.cellwise != nil:
		return s.stepAutomaton(dst, in, at, nil)
	case s.rule.States == 2:
		return s.apply(&dst[0], in, at.phase())
	case s.rule.Coloured:
		reach := s.apply(&dst[0], in, at.phase())
		return reach | s.colourer.step(dst, in)
	}
	s.stepDecaying(in, at.phase())
	return Replace(dst, s.next)
}

// StepSome overwrites dst with the generation after the middle tile of in, at least in the wanted cells. It returns
// [Gambled] if it left one of those to chance.
func (s *Stepper) StepSome(dst []quadtree.Tile, in *Around, at Moment, wanted *quadtree.Tile) Reach {
	clear(dst)
	if s.cellwise != nil {
		return s.stepAutomaton(dst, in, at, wanted) & Gambled
	}
	s.Step(dst, in, at)
	return 0
}

func (s *Stepper) stepAutomaton(dst []quadtree.Tile, in *Around, at Moment, wanted *quadtree.Tile) Reach {
	cells, gambled := s.cellwise.step(s.next, dst, in, at, wanted)
	s.cells += cells
	reach := Replace(dst, s.next)
	if gambled {
		reach |= Gambled
	}
	return reach
}

// CellCost returns what the steps since the last call have cost beyond [Stepper.Cost], which depends on their cells.
func (s *Stepper) CellCost() budget.Cost {
	const cellCost = 8
	cost := budget.Cost(cellCost * s.cells)
	s.cells = 0
	return cost
}

// Cost returns what one call of Step costs.
func (s *Stepper) Cost() budget.Cost {
	const (
		lifeCost   = 60
		gateCost   = 12
		planeCost  = 200
		colourCost = 300
		stirCost   = 800
	)
	if s.cellwise != nil {
		return budget.Cost(stirCost + planeCost*len(s.next))
	}
	cost := lifeCost
	if c := s.circuits[0]; c != nil {
		cost += gateCost * len(c.gates)
	}
	if s.rule.Coloured {
		cost += colourCost
	} else if s.rule.States > 2 {
		cost += planeCost * len(s.next)
	}
	return budget.Cost(cost)
}

// apply runs the rule's table on plane 0.
func (s *Stepper) apply(dst *quadtree.Tile, in *Around, phase int) Reach {
	if c := s.circuits[phase]; c != nil {
		return reachOf(replace(dst, c.run(in)))
	}
	return reachOf(life(dst, in))
}

// Evolve advances a tile in place, with no regard for its neighbours, under a rule that has tables. After
// n generations only the cells at least n from its edges are right.
func (s *Stepper) Evolve(planes []quadtree.Tile, generations, phase int) {
	if s.rule.States == 2 && s.circuits == [2]*circuit{} && evolveLife(&planes[0], generations) {
		return
	}
	s.alone[Self] = planes
	for g := range generations {
		s.Step(s.next, &s.alone, Moment{Generation: uint64(phase + g)})
		copy(planes, s.next)
	}
}
