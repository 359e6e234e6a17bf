package builtin

import "github.com/lifereel/lifereel/internal/life/automaton"

// wireWorld is Brian Silverman's, of 1987.
func wireWorld() *automaton.Automaton {
	const head, tail, wire = 1, 2, 3
	rule, _ := automaton.Changes{
		Name: "WireWorld",
		States: []automaton.State{
			state("empty", 0x303030), state("head", 0x0080ff), state("tail", 0xffffff), state("wire", 0xff8000),
		},
		List: []automaton.Change{
			{From: head, To: tail},
			{From: tail, To: wire},
			{From: wire, To: head, Near: []automaton.Condition{{State: head, Counts: []int{1, 2}}}},
		},
	}.Automaton() // it has no chances to be too many
	return rule
}
