// Package pattern makes first generations: from pattern files, from random soups, and from a
// library of named patterns.
//
// [Read] recognises a file by its content and reads it as Golly does. [Named] looks a pattern up in
// the [Library], and [Soup.Pattern] draws a random one. [Pattern.Seed] then gives the cells to start a
// life.Universe with.
package pattern

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Pattern is some cells in a box, and the rule they were made for. It never changes.
type Pattern struct {
	cells life.Snapshot
	box   life.Rect
	// placed says that the box is where it belongs, and is not to be centred.
	placed             bool
	rule               *life.Rule
	withoutWalls       *life.Rule // set if the cells have walls
	ruleErr            error
	caveat, ruleCaveat string
	cellsCaveat        string
}

// Of returns a pattern that holds the given cells where they are.
func Of(cells life.Snapshot) Pattern { return Pattern{cells: cells, box: cells.Bounds(), placed: true} }

// With returns the pattern with other cells in another box, which is to be centred.
func (p Pattern) With(cells life.Snapshot, box life.Rect) Pattern {
	p.cells = cells
	p.box = box
	p.placed = false
	return p
}

// unplaced returns a pattern whose box is that of its cells.
func unplaced(cells life.Snapshot) Pattern { return Pattern{cells: cells, box: cells.Bounds()} }

// HasRule reports whether the pattern names a rule, whether or not it is one that can be run.
func (p Pattern) HasRule() bool { return p.rule != nil || p.ruleErr != nil }

// Rule returns the rule and world that the pattern names, or Life if it names none. It fails if the
// rule is not one that package life knows; the cells can still be run under another.
func (p Pattern) Rule() (life.Rule, error) {
	if p.rule == nil {
		return life.Rule{}, p.ruleErr
	}
	return *p.rule, nil
}

// Caveat says how the pattern will behave unlike its file does in Golly, or is empty.
func (p Pattern) Caveat() string { return p.caveat }

// RuleCaveat says why [Pattern.Rule] may not be the rule that the file's author meant, or is empty.
func (p Pattern) RuleCaveat() string { return p.ruleCaveat }

// CellsCaveat says why the cells may not be those that the file's author meant, or is empty.
func (p Pattern) CellsCaveat() string { return p.cellsCaveat }

// Box returns the rectangle that the pattern's seed occupies: a soup's size, the size in an RLE
// header that holds the data, or else the box of the cells. It is centred on the origin unless the
// file, or [Pattern.At], gave a position.
func (p Pattern) Box() life.Rect {
	switch {
	case p.box.Empty():
		return life.NewRect(0, 0, 0, 0)
	case p.placed:
		return p.box
	}
	centred := func(size *big.Int) *big.Int { return bigint.Neg(bigint.Shr(size, 1)) }
	return life.Rect{X: centred(p.box.Width), Y: centred(p.box.Height), Width: p.box.Width, Height: p.box.Height}
}

// Seed returns the cells, placed in the pattern's [Pattern.Box].
func (p Pattern) Seed() life.Snapshot {
	box := p.Box()
	return p.At(box.X, box.Y).cells
}

// At returns the pattern with the top-left corner of its box at x, y.
func (p Pattern) At(x, y *big.Int) Pattern {
	if !p.box.Empty() {
		p.cells = p.cells.Translate(bigint.Sub(x, p.box.X), bigint.Sub(y, p.box.Y))
		p.box.X, p.box.Y = x, y
		p.placed = true
	}
	return p
}

// Mirror returns the pattern with left and right exchanged inside its box.
func (p Pattern) Mirror() Pattern {
	if !p.box.Empty() {
		p.cells = p.cells.Mirror().Translate(bigint.Add(bigint.Shl(p.box.X, 1), p.box.Width), new(big.Int))
	}
	return p
}

// Rotate returns the pattern turned a quarter clockwise. A box that has a position keeps its
// top-left corner.
func (p Pattern) Rotate() Pattern {
	if b := p.box; !b.Empty() {
		p.cells = p.cells.Rotate().Translate(bigint.Add(bigint.Add(b.X, b.Y), b.Height), bigint.Sub(b.Y, b.X))
		p.box.Width, p.box.Height = b.Height, b.Width
	}
	return p
}
