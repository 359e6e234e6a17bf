package rulefile

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// placedTable runs a table in which it matters where each neighbour is.
type placedTable struct {
	views [][]int       // the first is the block as it stands
	rows  []*transition // one for each view of a transition that differs from the others
	sieve sieve         // has a test for each cell of the first view
}

func newPlacedTable(transitions []transition, states int, views [][]int) *placedTable {
	type demands [len(automaton.Block{})]*variable
	p := &placedTable{views: views}
	var rows []demands
	for i, t := range transitions {
		first := len(rows)
		for _, view := range views {
			var row demands
			for input, cell := range view {
				row[cell] = t.inputs[input]
			}
			if !slices.Contains(rows[first:], row) {
				rows = append(rows, row)
				p.rows = append(p.rows, &transitions[i])
			}
		}
	}
	p.sieve = newSieve(len(views[0]), states, len(rows))
	for test, cell := range views[0] {
		for i := range rows {
			for _, state := range rows[i][cell].states {
				p.sieve.allow(test, state, i)
			}
		}
	}
	return p
}

func (p *placedTable) next(block automaton.Block) automaton.Outcome {
	results := make([][]uint64, 0, len(block))
	for test, cell := range p.views[0] {
		results = append(results, p.sieve.passing(test, block[cell]))
	}
	var tried *transition
	for row := firstPassing(results, 0); row >= 0; row = firstPassing(results, row+1) {
		t := p.rows[row]
		if len(t.bound) == 0 {
			return automaton.Outcome(t.output.states[0])
		}
		if t == tried {
			continue
		}
		if state, ok := p.outputOfBound(t, &block); ok {
			return automaton.Outcome(state)
		}
		tried = t
	}
	return automaton.Outcome(block[automaton.Centre])
}

// outputOfBound returns what a transition with bound variables makes of a block, if it matches in any view.
func (p *placedTable) outputOfBound(t *transition, block *automaton.Block) (state uint8, ok bool) {
	earliest := int64(math.MaxInt64)
	for _, view := range p.views {
		order, matches := t.choiceIn(block, view)
		switch {
		case !matches:
		case t.output.single():
			return t.output.states[0], true
		case order < earliest:
			earliest = order
			state = block[view[slices.Index(t.inputs, t.output)]]
			ok = true
		}
	}
	return state, ok
}

// choiceIn reports whether the transition matches one view of a block, and how late Golly comes to the values that
// its bound variables have there.
func (t *transition) choiceIn(block *automaton.Block, view []int) (order int64, matches bool) {
	for i, v := range t.inputs {
		if !v.set.has(block[view[i]]) {
			return 0, false
		}
	}
	for _, bound := range t.bound {
		value := block[view[slices.Index(t.inputs, bound)]]
		for i, v := range t.inputs {
			if v == bound && block[view[i]] != value {
				return 0, false
			}
		}
		order = order*automaton.MostStates + int64(bound.rank(value))
	}
	return order, true
}
