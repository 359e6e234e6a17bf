package rulefile

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// Past these a table is too large. Golly holds every arrangement of every row, and looks through them all.
const (
	mostCountsTried  = 50_000
	mostArrangements = 500_000
)

// tabulator turns each change into rows: one for each way in which its counts can be met.
type tabulator struct {
	Table
	tried, arrangements int
}

// demand is a condition as a table sees it.
type demand struct {
	state  uint8
	counts []int // in order, and no more than there are neighbours
	// open says that any count from the lowest will do, so that one row can leave the other neighbours free.
	open bool
}

// tableOfChanges returns the table of changes that leave nothing to chance, or false if it would be too large.
func tableOfChanges(c automaton.Changes) (Table, bool) {
	t := tabulator{Table: Table{Name: c.Name, States: c.States, Neighbourhood: c.Neighbourhood, AnyOrder: true}}
	for _, change := range c.List {
		if change.Chance != nil && change.Chance.Cmp(big.NewRat(1, 1)) < 0 {
			continue // it never comes up
		}
		demands := t.demandsOf(change)
		start := Row{Cells: [][]uint8{{change.From}}, To: change.To}
		t.complete(start, demands, t.freeStates(demands))
	}
	return t.Table, !t.tooLarge()
}

func (t *tabulator) tooLarge() bool {
	return t.tried > mostCountsTried || t.arrangements > mostArrangements
}

func (t *tabulator) neighbours() int { return len(t.Neighbourhood.Cells()) }

func (t *tabulator) demandsOf(change automaton.Change) []demand {
	var demands []demand
	for _, condition := range change.Near {
		d := demand{state: condition.State}
		for count := range t.neighbours() + 1 {
			if slices.Contains(condition.Counts, count) {
				d.counts = append(d.counts, count)
			}
		}
		if len(d.counts) > 0 && d.counts[0]+len(d.counts) > t.neighbours() {
			d.open = true
			d.counts = d.counts[:1]
		}
		demands = append(demands, d)
	}
	return demands
}

// freeStates returns those that the neighbours left over can be in, without spoiling a count.
func (t *tabulator) freeStates(demands []demand) []uint8 {
	var spoils [automaton.MostStates]bool
	for _, d := range demands {
		spoils[d.state] = !d.open
	}
	var free []uint8
	for state := range t.States {
		if !spoils[state] {
			free = append(free, uint8(state))
		}
	}
	return free
}

// complete adds every row that starts as one does, and meets the demands that are left.
func (t *tabulator) complete(row Row, demands []demand, free []uint8) {
	room := 1 + t.neighbours() - len(row.Cells)
	if len(demands) == 0 {
		if room == 0 || len(free) > 0 {
			t.add(row.with(free, room))
		}
		return
	}
	for _, count := range demands[0].counts {
		if count > room || t.tooLarge() {
			return
		}
		t.tried++
		t.complete(row.with([]uint8{demands[0].state}, count), demands[1:], free)
	}
}

// with returns a row that has so many more neighbours in some states.
func (r Row) with(states []uint8, count int) Row {
	r.Cells = slices.Concat(r.Cells, slices.Repeat([][]uint8{states}, count))
	return r
}

func (t *tabulator) add(row Row) {
	t.Rows = append(t.Rows, row)
	// Neighbours that are alike lie side by side, so this is the multinomial coefficient.
	neighbours := row.Cells[1:]
	arrangements, alike := 1, 0
	for i := range neighbours {
		if i > 0 && !slices.Equal(neighbours[i], neighbours[i-1]) {
			alike = 0
		}
		alike++
		arrangements = arrangements * (i + 1) / alike
	}
	t.arrangements += arrangements
}
