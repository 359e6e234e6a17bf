package rulefile

import (
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

const mostNeighbours = 8

// permutedTable runs a table in which only the number of neighbours in each state matters. The 40,320 orders of
// eight neighbours are never written out: a transition matches if each of its entries can be paired with a neighbour
// of its own.
type permutedTable struct {
	cells []int // of a block, that are neighbours
	rows  []permutedRow
	// sieve's test 0 is of the centre. Test n is whether there can be just n neighbours in a state.
	sieve sieve
}

type permutedRow struct {
	*transition
	needed stateSet    // the states that some neighbour must be in
	loose  []*variable // the entries for neighbours that are not bound, and that some state would not suit
}

func newPermutedTable(transitions []transition, states int, cells []int) *permutedTable {
	p := &permutedTable{cells: cells, sieve: newSieve(1+len(cells), states, len(transitions))}
	for i := range transitions {
		row := permutedRow{transition: &transitions[i]}
		var fewest, most [automaton.MostStates]uint8
		for _, v := range row.inputs[1:] {
			for _, state := range v.states {
				most[state]++
			}
			if v.single() {
				fewest[v.states[0]]++
				row.needed.add(v.states[0])
			}
			if len(v.states) < states && !row.binds(v) {
				row.loose = append(row.loose, v)
			}
		}
		for _, state := range row.inputs[0].states {
			p.sieve.allow(0, state, i)
		}
		for state := range states {
			for count := max(fewest[state], 1); count <= most[state]; count++ {
				p.sieve.allow(int(count), uint8(state), i)
			}
		}
		p.rows = append(p.rows, row)
	}
	return p
}

// tally is the states around a cell.
type tally struct {
	centre  uint8
	present stateSet
	groups  [mostNeighbours]group
	size    int // of groups
}

// group is the neighbours that are in one state, with a bit for each.
type group struct{ state, members uint8 }

func (around *tally) add(state uint8, neighbour int) {
	i := 0
	for i < around.size && around.groups[i].state != state {
		i++
	}
	around.groups[i].state = state
	around.groups[i].members |= 1 << neighbour
	around.size = max(around.size, i+1)
	around.present.add(state)
}

// suiting returns the neighbours whose state is one of a variable's.
func (around *tally) suiting(v *variable) (neighbours uint8) {
	for _, g := range around.groups[:around.size] {
		if v.set.has(g.state) {
			neighbours |= g.members
		}
	}
	return neighbours
}

func (p *permutedTable) next(block automaton.Block) automaton.Outcome {
	around := tally{centre: block[automaton.Centre]}
	for neighbour, cell := range p.cells {
		around.add(block[cell], neighbour)
	}
	results := make([][]uint64, 0, 1+mostNeighbours)
	results = append(results, p.sieve.passing(0, around.centre))
	for _, g := range around.groups[:around.size] {
		results = append(results, p.sieve.passing(bits.OnesCount8(g.members), g.state))
	}
	for i := firstPassing(results, 0); i >= 0; i = firstPassing(results, i+1) {
		row := &p.rows[i]
		if !around.present.hasAll(&row.needed) {
			continue
		}
		if state, ok := row.match(&around, row.bound, 0); ok {
			return automaton.Outcome(state)
		}
	}
	return automaton.Outcome(around.centre)
}

// match gives values to the variables that are still to be bound, and then pairs off the other entries, using no
// neighbour that is taken. It returns the output of the earliest choice that matches.
func (r *permutedRow) match(around *tally, toBind []*variable, taken uint8) (state uint8, ok bool) {
	if len(toBind) == 0 {
		return r.output.states[0], r.pairsOff(around, taken)
	}
	v := toBind[0]
	uses := count(r.inputs[1:], v)
	choices := around.groups[:around.size]
	if uses == 0 {
		choices = []group{{state: around.centre}}
	}
	earliest := automaton.MostStates
	for _, g := range choices {
		free := g.members &^ taken
		if !v.set.has(g.state) || bits.OnesCount8(free) < uses || r.inputs[0] == v && g.state != around.centre {
			continue
		}
		rank := v.rank(g.state)
		if rank > earliest {
			continue
		}
		output, matches := r.match(around, toBind[1:], taken|lowest(free, uses))
		if !matches {
			continue
		}
		earliest = rank
		state, ok = output, true
		if v == r.output {
			state = g.state
		}
	}
	return state, ok
}

func count(entries []*variable, v *variable) (n int) {
	for _, entry := range entries {
		if entry == v {
			n++
		}
	}
	return n
}

// lowest returns the n lowest bits that are set.
func lowest(set uint8, n int) uint8 {
	rest := set
	for range n {
		rest &= rest - 1
	}
	return set &^ rest
}

// pairing gives entries a neighbour each, by Kuhn's augmenting paths.
type pairing struct {
	used    uint8                 // the neighbours that have an entry
	visited uint8                 // those that the present search has tried to free
	suiting [mostNeighbours]uint8 // for each that is used, the neighbours that would suit its entry
}

func (r *permutedRow) pairsOff(around *tally, taken uint8) bool {
	var p pairing
	for _, v := range r.loose {
		p.visited = 0
		if !p.place(around.suiting(v) &^ taken) {
			return false
		}
	}
	return true
}

// place finds a neighbour for an entry, among those that suit it. It moves other entries if it must.
func (p *pairing) place(suiting uint8) bool {
	if free := suiting &^ p.used; free != 0 {
		p.used |= lowest(free, 1)
		p.suiting[bits.TrailingZeros8(free)] = suiting
		return true
	}
	for suiting&^p.visited != 0 {
		neighbour := bits.TrailingZeros8(suiting &^ p.visited)
		p.visited |= 1 << neighbour
		if p.place(p.suiting[neighbour]) {
			p.suiting[neighbour] = suiting
			return true
		}
	}
	return false
}
