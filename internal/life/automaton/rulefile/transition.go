package rulefile

import (
	"bytes"
	"slices"
	"strings"
)

// stateSet has a bit for each state.
type stateSet [4]uint64

func (s *stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }

func (s *stateSet) add(state uint8) { s[state/64] |= 1 << (state % 64) }

func (s *stateSet) hasAll(other *stateSet) bool {
	return other[0]&^s[0]|other[1]&^s[1]|other[2]&^s[2]|other[3]&^s[3] == 0
}

// variable is the states that an entry of a table can stand for. A plain state is a variable with one.
type variable struct {
	name   string
	set    stateSet
	states []uint8 // as they were listed, without repeats
}

func (v *variable) include(other *variable) {
	if v.set.hasAll(&other.set) {
		return
	}
	for _, state := range other.states {
		if !v.set.has(state) {
			v.set.add(state)
			v.states = append(v.states, state)
		}
	}
}

func (v *variable) single() bool { return len(v.states) == 1 }

// rank returns where one of the variable's states comes in its list.
func (v *variable) rank(state uint8) int { return bytes.IndexByte(v.states, state) }

// transition is one line of a table.
//
// A variable that it uses twice is bound: it has one value throughout. Golly writes out a transition for each
// choice of values, and the first to match wins. Here nothing is written out, so of the choices that match, the one
// that Golly would have come to first must be picked.
type transition struct {
	inputs []*variable // the centre, then the neighbours
	output *variable
	bound  []*variable // from the one whose value Golly changes least often
}

func newTransition(entries []*variable) transition {
	last := len(entries) - 1
	t := transition{inputs: entries[:last], output: entries[last]}
	for i, v := range entries {
		if !v.single() && slices.Contains(entries[:i], v) && !t.binds(v) {
			t.bound = append(t.bound, v)
		}
	}
	slices.SortFunc(t.bound, func(a, b *variable) int { return strings.Compare(b.name, a.name) })
	return t
}

func (t *transition) binds(v *variable) bool { return slices.Contains(t.bound, v) }
