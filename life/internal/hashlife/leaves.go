package hashlife

import (
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// leaf is the cells of one of the smallest squares, in the form that suits the rule. It is empty if every word is 0.
type leaf []uint64

// leafForm is all that the engine knows of cells and their rule. The leaves that it returns are its own, and
// valid until the next call.
type leafForm interface {
	shape() leafShape
	// middle returns the middle of a square of four leaves after some generations, from one of parity phase.
	// They are at most half the side of a leaf, and may be 0.
	middle(quadrants *[4]leaf, generations, phase int) leaf
	// cut returns the leaf whose top-left cell is at x, y of a tile.
	cut(planes []quadtree.Tile, x, y int) leaf
	// paste puts a leaf into a tile that is empty there.
	paste(planes []quadtree.Tile, x, y int, cells leaf)
}

type leafShape struct {
	level, words int
	// evolveCost is what evolving four leaves costs, and stepCost what package tiles spends on one step of one tile.
	evolveCost, stepCost budget.Cost
}

func formOf(rule *rules.Rule) leafForm {
	if rule.Automaton != nil {
		return newByteLeaves(rule.Automaton)
	}
	return newBitLeaves(rule)
}
