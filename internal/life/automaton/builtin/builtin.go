// Package builtin has the automata that need no file.
package builtin

import (
	"image/color"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// Named returns the automaton that has some name, or nil. Letter case, blanks and hyphens do not matter.
func Named(name string) *automaton.Automaton {
	if suggest.Fold(name) == "wireworld" {
		return wireWorld()
	}
	return nil
}

// wireWorld is Brian Silverman's, of 1987.
func wireWorld() *automaton.Automaton {
	const head, tail, wire = 1, 2, 3
	rule, _ := automaton.Changes{
		Name: "WireWorld",
		States: []automaton.State{
			{Name: "empty", Color: color.NRGBA{48, 48, 48, 255}},
			{Name: "head", Color: color.NRGBA{0, 128, 255, 255}},
			{Name: "tail", Color: color.NRGBA{255, 255, 255, 255}},
			{Name: "wire", Color: color.NRGBA{255, 128, 0, 255}},
		},
		List: []automaton.Change{
			{From: head, To: tail},
			{From: tail, To: wire},
			{From: wire, To: head, Near: []automaton.Condition{{State: head, Counts: []int{1, 2}}}},
		},
	}.Automaton()
	return rule
}
