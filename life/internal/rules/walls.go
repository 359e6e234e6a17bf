package rules

import (
	"image/color"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// A wall is state 6 in a History or Super file, and state 2 in a rule with walls.
const (
	WallInFile = 6
	Wall       = 2
)

// WithWalls returns the rule with a third state that never changes, and that kills the live cells that touch it.
// Cells are still born beside it. It returns nil for a rule that Golly would not run as a History rule.
func (r *Rule) WithWalls() *Rule {
	if r.WithoutWalls != nil {
		return r
	}
	if r.States != 2 || !r.HasTables() || r.Alternates() || r.LargerThanLife() || r.OneDimensional {
		return nil
	}
	a := &automaton.Automaton{
		Name: r.Name + "History",
		States: []automaton.State{
			{Name: "dead", Color: color.NRGBA{16, 18, 24, 255}},
			{Name: "alive", Color: color.NRGBA{255, 214, 120, 255}},
			{Name: "wall", Color: color.NRGBA{96, 104, 120, 255}},
		},
	}
	if r.Name == Life.Name {
		a.Name = "LifeHistory" // older Gollys know no other spelling
	}
	switch r.neighbourhood() {
	case hexagonal:
		a.Neighbourhood = automaton.Hexagonal
	case vonNeumann:
		a.Neighbourhood = automaton.VonNeumann
	}
	a.Next = r.nextAmongWalls
	walled := OfAutomaton(a)
	walled.Coloured = false
	walled.WithoutWalls = r
	return walled
}

func (r *Rule) nextAmongWalls(block automaton.Block) automaton.Outcome {
	alive, walls := 0, 0
	for cell, state := range block {
		switch state {
		case 1:
			alive |= NW >> cell
		case Wall:
			walls |= NW >> cell
		}
	}
	switch {
	case walls&Centre != 0:
		return Wall
	case alive&Centre != 0 && walls&r.neighbourhood() != 0, !r.Phases[0][alive]:
		return 0
	}
	return 1
}
