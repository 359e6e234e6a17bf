// Package camera says where a picture looks at each instant of a piece.
//
// Positions are exact fractions, so a camera is in the same place on every machine, and as steady a
// billion cells from the origin as beside it.
package camera

import (
	"image"
	"math"
	"math/big"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// Path gives the camera's pose at any instant. It may be called from any goroutine.
type Path func(timeline.Instant) paint.Pose

// Fixed returns a camera that does not move.
func Fixed(pose paint.Pose) Path { return func(timeline.Instant) paint.Pose { return pose } }

// AtOneScale returns cameras that each look where one of some others does, at the smallest of all their scales.
func AtOneScale(paths []Path) []Path {
	type moment struct {
		progress, scale *big.Rat
	}
	var last atomic.Pointer[moment] // all of them ask about one instant in turn
	smallest := func(at timeline.Instant) *big.Rat {
		if m := last.Load(); m != nil && m.progress.Cmp(at.Progress) == 0 {
			return m.scale
		}
		scale := paths[0](at).Scale
		for _, other := range paths[1:] {
			scale = bigint.Least(scale, other(at).Scale)
		}
		last.Store(&moment{at.Progress, scale})
		return scale
	}
	result := make([]Path, len(paths))
	for i, own := range paths {
		result[i] = func(at timeline.Instant) paint.Pose {
			pose := own(at)
			pose.Scale = smallest(at)
			return pose
		}
	}
	return result
}

// Velocity is cells a generation.
type Velocity struct{ X, Y *big.Rat }

// Following returns a camera that starts at a pose and keeps up with a ship.
func Following(start paint.Pose, v Velocity) Path {
	return func(at timeline.Instant) paint.Pose {
		pose := start
		pose.X, pose.Y = bigint.Sum(start.X, bigint.Product(v.X, at.Position)), bigint.Sum(start.Y, bigint.Product(v.Y, at.Position))
		return pose
	}
}

// Bounds is a rectangle of the world whose sides need not lie between cells: left, top, right and bottom.
// The zero Bounds is empty.
type Bounds [4]*big.Rat

// BoundsOf returns a rectangle of cells as a box.
func BoundsOf(r life.Rect) Bounds {
	if r.Empty() {
		return Bounds{}
	}
	return Bounds{bigint.Rat(r.X), bigint.Rat(r.Y), bigint.Rat(bigint.Add(r.X, r.Width)), bigint.Rat(bigint.Add(r.Y, r.Height))}
}

// Empty reports whether b is the zero Bounds.
func (b Bounds) Empty() bool { return b[0] == nil }

// Union returns the smallest box around both.
func (b Bounds) Union(c Bounds) Bounds {
	switch {
	case c.Empty():
		return b
	case b.Empty():
		return c
	}
	return Bounds{bigint.Least(b[0], c[0]), bigint.Least(b[1], c[1]), bigint.Most(b[2], c[2]), bigint.Most(b[3], c[3])}
}

// Moved returns where a box is after some generations at a velocity.
func (b Bounds) Moved(v Velocity, generations *big.Rat) Bounds {
	if b.Empty() {
		return b
	}
	dx, dy := bigint.Product(v.X, generations), bigint.Product(v.Y, generations)
	return Bounds{bigint.Sum(b[0], dx), bigint.Sum(b[1], dy), bigint.Sum(b[2], dx), bigint.Sum(b[3], dy)}
}

// Padded returns the box with more cells on every side. If cells is nil, that is a sixteenth of its
// longer side, and at least two.
func (b Bounds) Padded(cells *big.Rat) Bounds {
	if cells == nil {
		width, height := b.size()
		cells = bigint.Most(bigint.Product(bigint.Most(width, height), big.NewRat(1, 16)), big.NewRat(2, 1))
	}
	return Bounds{bigint.Difference(b[0], cells), bigint.Difference(b[1], cells), bigint.Sum(b[2], cells), bigint.Sum(b[3], cells)}
}

// Widened returns the box with the same centre that is at least as wide and as tall as another.
func (b Bounds) Widened(to Bounds) Bounds {
	width, height := b.size()
	leastWidth, leastHeight := to.size()
	half := func(least, own *big.Rat) *big.Rat {
		return bigint.Product(bigint.Difference(bigint.Most(least, own), own), big.NewRat(1, 2))
	}
	dx, dy := half(leastWidth, width), half(leastHeight, height)
	return Bounds{bigint.Difference(b[0], dx), bigint.Difference(b[1], dy), bigint.Sum(b[2], dx), bigint.Sum(b[3], dy)}
}

func (b Bounds) size() (width, height *big.Rat) {
	return bigint.Difference(b[2], b[0]), bigint.Difference(b[3], b[1])
}

// Cells returns the cells that the box touches.
func (b Bounds) Cells() life.Rect {
	x, y := bigint.Floor(b[0]), bigint.Floor(b[1])
	return life.Rect{X: x, Y: y, Width: bigint.Sub(bigint.Ceil(b[2]), x), Height: bigint.Sub(bigint.Ceil(b[3]), y)}
}

// Lens fits boxes into a picture.
type Lens struct {
	Size      image.Point
	Honeycomb bool
	Fill      bool    // cover the picture, and crop the box
	Angle     float64 // degrees by which the picture will be turned
}

// Extent returns the width and height that a box takes in the picture, in cells' widths.
func (l Lens) Extent(b Bounds) (width, height *big.Rat) {
	if width, height = b.size(); l.Honeycomb {
		rowHeight, points := big.NewRat(13, 15), big.NewRat(3, 10) // √3/2 and the rest of a hexagon, rounded up
		return bigint.Sum(width, bigint.Product(height, big.NewRat(1, 2))), bigint.Sum(bigint.Product(height, rowHeight), points)
	}
	return width, height
}

// Fit returns the pose that centres a box, as large as it can be.
func (l Lens) Fit(b Bounds) paint.Pose {
	width, height := l.Extent(b)
	if l.Angle != 0 {
		// Rounded, the sine is the same on every processor.
		share := func(x float64) *big.Rat { return big.NewRat(int64(math.Round(1000*math.Abs(x))), 1000) }
		sin, cos := share(math.Sin(l.Angle*math.Pi/180)), share(math.Cos(l.Angle*math.Pi/180))
		width, height = bigint.Sum(bigint.Product(width, cos), bigint.Product(height, sin)), bigint.Sum(bigint.Product(width, sin), bigint.Product(height, cos))
	}
	pick, half := bigint.Least, big.NewRat(1, 2)
	if l.Fill {
		pick = bigint.Most
	}
	return paint.Pose{
		X: bigint.Along(b[0], b[2], half), Y: bigint.Along(b[1], b[3], half),
		Scale: pick(bigint.Quotient(bigint.Fraction(l.Size.X, 1), width), bigint.Quotient(bigint.Fraction(l.Size.Y, 1), height)),
	}
}
