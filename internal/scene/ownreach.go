package scene

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// neighborCounts is how many of a cell's neighbours are in each state.
type neighborCounts [automaton.MostStates]int

func (counts *neighborCounts) meet(change automaton.Change) bool {
	for _, condition := range change.Near {
		if !slices.Contains(condition.Counts, counts[condition.State]) {
			return false
		}
	}
	return true
}

// fillingChange returns where a change can bring empty space to life, or nil.
func (r *ownRule) fillingChange() *yamltree.Node {
	empty := neighborCounts{0: len(r.Neighbourhood.Cells())}
	for i, change := range r.List {
		possible := isCertain(change) || change.Chance.Sign() > 0
		if change.From == 0 && change.To != 0 && possible && empty.meet(change) {
			return r.origins[i]
		}
	}
	return nil
}

// reach is what a change finds among all the neighbours that a cell can have.
type reach int

const (
	neverMet reach = iota // none meet its conditions
	preceded              // those that do all meet an earlier change that is certain
	reached
)

func (r *ownRule) warnOfIdleChanges() {
	found := make([]reach, len(r.List))
	for state := range r.States {
		r.findReach(uint8(state), found)
	}
	for i, change := range r.List {
		const format = "the change from %s to %s%s can never happen, since %s"
		from := r.names[change.From]
		to := r.names[change.To]
		switch found[i] {
		case neverMet:
			r.checker.warn(format, from, to, onLine(r.origins[i]), "no cell can have such neighbours all at once")
		case preceded:
			r.checker.warn(format, from, to, onLine(r.origins[i]), "an earlier change always wins; move it up")
		}
	}
}

// findReach fills in the reach of the changes from one state. If they count too many states to try every way of
// sharing out the neighbours, all are taken to be reached.
func (r *ownRule) findReach(from uint8, found []reach) {
	const mostCounted = 5
	var changes []int
	var counted []uint8
	for i, change := range r.List {
		if change.From != from {
			continue
		}
		changes = append(changes, i)
		for _, condition := range change.Near {
			if !slices.Contains(counted, condition.State) {
				counted = append(counted, condition.State)
			}
		}
	}
	if len(counted) > mostCounted {
		for _, i := range changes {
			found[i] = reached
		}
		return
	}
	var counts neighborCounts
	counts.shareOut(len(r.Neighbourhood.Cells()), counted, func(left int) {
		if left > 0 && len(counted) == len(r.States) {
			return // the rest would have no state to be in
		}
		now := reached
		for _, i := range changes {
			if counts.meet(r.List[i]) {
				found[i] = max(found[i], now)
				if isCertain(r.List[i]) {
					now = preceded
				}
			}
		}
	})
}

// shareOut calls visit with each way of putting up to so many neighbours in some states, and how many are left.
func (counts *neighborCounts) shareOut(neighbors int, states []uint8, visit func(left int)) {
	if len(states) == 0 {
		visit(neighbors)
		return
	}
	for count := range neighbors + 1 {
		counts[states[0]] = count
		counts.shareOut(neighbors-count, states[1:], visit)
	}
}
