package life

import (
	"fmt"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Rect is a rectangle of cells whose top-left cell is X, Y. A Rect with no area is empty, and so is
// the zero Rect.
type Rect struct{ X, Y, Width, Height *big.Int }

// NewRect returns the rectangle with the given corner and size.
func NewRect(x, y, width, height int64) Rect {
	return Rect{big.NewInt(x), big.NewInt(y), big.NewInt(width), big.NewInt(height)}
}

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool {
	return r.Width == nil || r.Height == nil || r.Width.Sign() <= 0 || r.Height.Sign() <= 0
}

func (r Rect) right() *big.Int  { return bigint.Add(r.X, r.Width) }
func (r Rect) bottom() *big.Int { return bigint.Add(r.Y, r.Height) }

// Union returns the smallest rectangle that holds both r and other.
func (r Rect) Union(other Rect) Rect {
	switch {
	case other.Empty():
		return r
	case r.Empty():
		return other
	}
	x, y := bigint.Min(r.X, other.X), bigint.Min(r.Y, other.Y)
	right, bottom := bigint.Max(r.right(), other.right()), bigint.Max(r.bottom(), other.bottom())
	return Rect{x, y, bigint.Sub(right, x), bigint.Sub(bottom, y)}
}

// Intersect returns the cells that are in both r and other.
func (r Rect) Intersect(other Rect) Rect {
	if r.Empty() || other.Empty() {
		return Rect{}
	}
	x, y := bigint.Max(r.X, other.X), bigint.Max(r.Y, other.Y)
	right, bottom := bigint.Min(r.right(), other.right()), bigint.Min(r.bottom(), other.bottom())
	return Rect{x, y, bigint.Sub(right, x), bigint.Sub(bottom, y)}
}

// Grow returns r with more cells on every side. The zero Rect grows from the origin.
func (r Rect) Grow(cells *big.Int) Rect {
	if r == (Rect{}) {
		r = NewRect(0, 0, 0, 0)
	}
	both := bigint.Shl(cells, 1)
	return Rect{bigint.Sub(r.X, cells), bigint.Sub(r.Y, cells), bigint.Add(r.Width, both), bigint.Add(r.Height, both)}
}

// Contains reports whether every cell of other is in r.
func (r Rect) Contains(other Rect) bool {
	if other.Empty() || r.Empty() {
		return other.Empty()
	}
	union := r.Union(other)
	return union.Width.Cmp(r.Width) == 0 && union.Height.Cmp(r.Height) == 0
}

// String returns the rectangle as "[x, y, width, height]".
func (r Rect) String() string {
	if r.Empty() {
		return "[0, 0, 0, 0]"
	}
	return fmt.Sprintf("[%v, %v, %v, %v]", r.X, r.Y, r.Width, r.Height)
}

// Window is a rectangle of samples, each a square of 2^Scale cells a side. X and Y count samples,
// so the top-left cell is at X·2^Scale, Y·2^Scale.
type Window struct {
	X, Y          *big.Int
	Width, Height int
	Scale         int
}

// Window returns the smallest window at the given scale that covers r, which must not be empty.
// The scale must be high enough for the window's sides to be below 2^60.
func (r Rect) Window(scale int) Window {
	x, y := bigint.Shr(r.X, scale), bigint.Shr(r.Y, scale)
	samples := func(first, end *big.Int) int {
		return int(bigint.Sub(bigint.Shr(bigint.Plus(end, -1), scale), first).Int64()) + 1
	}
	return Window{X: x, Y: y, Width: samples(x, r.right()), Height: samples(y, r.bottom()), Scale: scale}
}

// Rect returns the cells that w covers.
func (w Window) Rect() Rect {
	cells := func(samples *big.Int) *big.Int { return bigint.Shl(samples, w.Scale) }
	return Rect{cells(w.X), cells(w.Y), cells(bigint.Of(w.Width)), cells(bigint.Of(w.Height))}
}
