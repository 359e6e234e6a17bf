package pattern

import (
	"github.com/lifereel/lifereel/life"
)

const lostWalls = "its walls (state 6 of a History or Super rule) are read as empty cells, " +
	"so what reaches them will live on"

// HasWalls reports whether the pattern is from a History or Super file that has walls. They are in state 2, and its
// rule is one of [life.Rule.WithWalls].
func (p Pattern) HasWalls() bool { return p.withoutWalls != nil }

// WithoutWalls returns the pattern for a rule that cannot have walls. Any that it had become empty cells, and its
// [Pattern.Caveat] says so.
func (p Pattern) WithoutWalls() Pattern {
	if p.HasWalls() {
		p.cells = p.rule.Alive(p.cells)
		p.rule = p.withoutWalls
		p.withoutWalls = nil
		p.caveat = lostWalls
	}
	return p
}

// walled returns a pattern that has cells in the state of walls, under a rule that holds them if its own can.
func (p Pattern) walled() Pattern {
	p.withoutWalls = p.rule
	p.rule = new(p.rule.WithWalls())
	if p.rule.Abilities().Walls {
		return p
	}
	p.rule = new(life.Rule{}.WithWalls()) // only to tell the walls from the live cells
	return p.WithoutWalls()
}
