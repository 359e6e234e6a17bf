package camera

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Bounds is a rectangle of the world whose sides need not lie between cells: left, top, right and bottom.
// The zero Bounds is empty.
type Bounds [4]*big.Rat

// The sides of a Bounds.
const (
	left = iota
	top
	right
	bottom
)

// BoundsOf returns a rectangle of cells as bounds.
func BoundsOf(r life.Rect) Bounds {
	if r.Empty() {
		return Bounds{}
	}
	endX, endY := bigint.Add(r.X, r.Width), bigint.Add(r.Y, r.Height)
	return Bounds{bigint.Rat(r.X), bigint.Rat(r.Y), bigint.Rat(endX), bigint.Rat(endY)}
}

// Empty reports whether b is the zero Bounds.
func (b Bounds) Empty() bool { return b[left] == nil }

// Union returns the smallest bounds around both.
func (b Bounds) Union(c Bounds) Bounds {
	switch {
	case c.Empty():
		return b
	case b.Empty():
		return c
	}
	return Bounds{
		bigint.Least(b[left], c[left]), bigint.Least(b[top], c[top]),
		bigint.Most(b[right], c[right]), bigint.Most(b[bottom], c[bottom]),
	}
}

// Moved returns where the bounds are after some generations at a velocity.
func (b Bounds) Moved(v Velocity, generations *big.Rat) Bounds {
	if b.Empty() {
		return b
	}
	dx, dy := bigint.Product(v.X, generations), bigint.Product(v.Y, generations)
	return b.combined(Bounds{dx, dy, dx, dy}, bigint.Sum)
}

// Padded returns the bounds with more cells on every side. If cells is nil, that is a sixteenth of the
// longer side, and at least two.
func (b Bounds) Padded(cells *big.Rat) Bounds {
	if cells == nil {
		width, height := b.size()
		cells = bigint.Most(bigint.Product(bigint.Most(width, height), big.NewRat(1, 16)), big.NewRat(2, 1))
	}
	return b.grown(cells, cells)
}

// Widened returns bounds with the same centre that are at least as wide and as tall as some others.
func (b Bounds) Widened(to Bounds) Bounds {
	width, height := b.size()
	leastWidth, leastHeight := to.size()
	half := func(least, own *big.Rat) *big.Rat {
		return bigint.Product(bigint.Difference(bigint.Most(least, own), own), big.NewRat(1, 2))
	}
	return b.grown(half(leastWidth, width), half(leastHeight, height))
}

// grown returns the bounds with dx more on the left and right, and dy more at the top and bottom.
func (b Bounds) grown(dx, dy *big.Rat) Bounds {
	return Bounds{
		bigint.Difference(b[left], dx), bigint.Difference(b[top], dy),
		bigint.Sum(b[right], dx), bigint.Sum(b[bottom], dy),
	}
}

// combined applies a function to each side of b and the same side of c.
func (b Bounds) combined(c Bounds, f func(a, b *big.Rat) *big.Rat) Bounds {
	return Bounds{f(b[left], c[left]), f(b[top], c[top]), f(b[right], c[right]), f(b[bottom], c[bottom])}
}

func (b Bounds) size() (width, height *big.Rat) {
	return bigint.Difference(b[right], b[left]), bigint.Difference(b[bottom], b[top])
}

// Cells returns the cells that the bounds touch.
func (b Bounds) Cells() life.Rect {
	x, y := bigint.Floor(b[left]), bigint.Floor(b[top])
	width, height := bigint.Sub(bigint.Ceil(b[right]), x), bigint.Sub(bigint.Ceil(b[bottom]), y)
	return life.Rect{X: x, Y: y, Width: width, Height: height}
}
