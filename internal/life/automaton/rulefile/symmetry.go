package rulefile

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// permute is the symmetry under which the order of neighbours does not matter.
const permute = "permute"

// symmetry is a group of ways to turn and flip the ring of neighbours.
type symmetry struct {
	name     string
	turns    int
	reflects bool
}

// shape is a neighbourhood as a table names it, with the symmetries that it can have.
type shape struct {
	name          string
	neighbourhood automaton.Neighbourhood
	symmetries    []symmetry
}

var shapes = []shape{
	{"vonNeumann", automaton.VonNeumann, []symmetry{
		{"none", 1, false}, {"rotate4", 4, false}, {"rotate4reflect", 4, true}, {"reflect_horizontal", 1, true},
		{permute, 1, false},
	}},
	{"Moore", automaton.Moore, []symmetry{
		{"none", 1, false}, {"rotate4", 4, false}, {"rotate8", 8, false}, {"rotate4reflect", 4, true},
		{"rotate8reflect", 8, true}, {"reflect_horizontal", 1, true}, {permute, 1, false},
	}},
	{"hexagonal", automaton.Hexagonal, []symmetry{
		{"none", 1, false}, {"rotate2", 2, false}, {"rotate3", 3, false}, {"rotate6", 6, false},
		{"rotate6reflect", 6, true}, {permute, 1, false},
	}},
	// To reflect a ring of two is to turn it.
	{"oneDimensional", automaton.Line, []symmetry{{"none", 1, false}, {"reflect", 2, false}, {permute, 1, false}}},
}

// views returns each way to read a block under the symmetry: the cell of the block for each input of a transition.
func (s symmetry) views(neighbourhood automaton.Neighbourhood) [][]int {
	ring := neighbourhood.Cells()
	var views [][]int
	for turn := range s.turns {
		first := turn * len(ring) / s.turns
		view := slices.Concat([]int{automaton.Centre}, ring[first:], ring[:first])
		views = append(views, view)
		if s.reflects {
			mirrored := slices.Clone(view)
			slices.Reverse(mirrored[2:])
			views = append(views, mirrored)
		}
	}
	return views
}

// size returns how many views the symmetry has.
func (s symmetry) size() int {
	if s.reflects {
		return 2 * s.turns
	}
	return s.turns
}
