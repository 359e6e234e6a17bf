package paint

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Shape is the outline of a cell.
type Shape int

// The shapes.
const (
	Square Shape = iota
	Circle
	Rounded
	Diamond
	Hexagon
	Blob
	// Contour is no cell's outline: the levels make one smooth surface.
	Contour
)

// WidestBlobGap is the gap at which cells that touch at a corner would come apart.
const WidestBlobGap = 0.35

var pt = surface.Pt

// outline returns a shape that is one unit wide, around the origin.
func (s Style) outline() surface.Path {
	var p surface.Path
	switch s.Shape {
	case Circle, Blob, Contour:
		return p.Circle(pt(0, 0), 0.5)
	case Rounded:
		return p.Rounded(surface.Around(pt(0, 0), 1, 1), 0.26)
	case Diamond:
		return p.Polygon(pt(0, -0.5), pt(0.5, 0), pt(0, 0.5), pt(-0.5, 0))
	case Hexagon:
		radius := 0.5
		if s.Honeycomb {
			radius = 1 / math.Sqrt(3)
		}
		for corner := range 6 {
			p = p.Line(pt(0, -radius).Turned(float64(60 * corner)))
		}
		return p.Close()
	}
	return p.Polygon(surface.Around(pt(0, 0), 1, 1).Corners()...)
}

// area returns the share of its square that a shape fills.
func (s Style) area() float64 {
	if s.Pens {
		return 0.25
	}
	return [...]float64{
		Square: 1, Circle: math.Pi / 4, Rounded: 0.94, Diamond: 0.5, Hexagon: 0.75, Blob: 0.9, Contour: 1,
	}[s.Shape]
}

// outlines returns every variant of a cell: one for each fate, for each set of a blob's neighbours, or just one.
func (s Style) outlines() []surface.Path {
	var variants []surface.Path
	switch {
	case s.Fates:
		for fate := field.ToBeBorn; fate <= field.Fading; fate++ {
			variants = append(variants, s.marked(fate))
		}
	case s.Shape == Blob:
		for neighbours := range 256 {
			variants = append(variants, s.blob(uint8(neighbours)))
		}
	default:
		variants = append(variants, s.outline())
	}
	return variants
}

// marked tells fates apart without colour: a cell to be born is hollow with a plus, a survivor is
// solid, a lonely cell has a minus cut out of it, a crowded one a cross, and a fading one is small.
func (s Style) marked(fate field.Fate) surface.Path {
	const arm, half = 0.25, 0.06
	centre, scale := pt(0, 0), 1.0
	switch {
	case s.Numbered && (s.Shape == Square || s.Shape == Rounded):
		centre, scale = pt(0.27, -0.27), 0.5
	case s.Numbered:
		centre, scale = pt(0.28, 0), 0.4
	}
	var plus []surface.Point
	for turn := range 4 {
		for _, p := range []surface.Point{pt(-half, -half), pt(-half, -arm), pt(half, -arm)} {
			plus = append(plus, p.Turned(float64(90*turn)))
		}
	}
	mark := func(corners []surface.Point, angle, hand float64) surface.Path {
		return surface.Path{}.Polygon(corners...).Mapped(func(p surface.Point) surface.Point {
			return pt(hand*p.X, p.Y).Turned(angle).Times(scale).Plus(centre)
		})
	}
	outline := s.outline()
	switch fate {
	case field.ToBeBorn:
		hollow := outline.Mapped(func(p surface.Point) surface.Point { return pt(-p.X, p.Y).Times(0.86) })
		return slices.Concat(outline, hollow, mark(plus, 0, 1))
	case field.Lonely:
		return slices.Concat(outline, mark(surface.Around(pt(0, 0), 2*arm, 2*half).Corners(), 0, -1))
	case field.Fading:
		return outline.Mapped(func(p surface.Point) surface.Point { return p.Times(0.4 * scale).Plus(centre) })
	case field.Crowded:
		return slices.Concat(outline, mark(plus, 45, -1))
	}
	return outline
}

// around lists a cell's neighbours clockwise from the right. A blob's variant has a bit for each.
var around = [8]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// blob returns a whole cell's share of the shape that it melts into with its neighbours, a quarter at
// a time. Two cells around an empty one each take half of the curve that fills its corner. For a pen,
// the edges that cells share are left out.
func (s Style) blob(neighbours uint8) surface.Path {
	inner, outer := (1-s.Gap)/2, (1+s.Gap)/2
	var whole surface.Path
	// A pen starts beside a neighbour, where it has to be lifted anyway.
	first := 0
	if s.Pens {
		first = bits.TrailingZeros8(neighbours&0b01010101) / 2
	}
	for quarter := first; quarter < first+4; quarter++ {
		has := func(i int) bool { return neighbours>>((2*quarter+i)%8)&1 != 0 }
		right := has(0)
		corner := has(1)
		below := has(2)
		turn := float64(90 * (quarter % 4))
		at := func(x, y float64) surface.Point { return pt(x, y).Turned(turn) }
		shared := func(to surface.Point) {
			if s.Pens {
				whole = whole.Move(to)
			} else {
				whole = whole.Line(to)
			}
		}
		fillet := func(centre surface.Point, from float64) {
			whole = whole.Arc(centre, outer, turn+from, turn+from-45)
		}
		switch {
		case corner || right && below:
			if !right {
				fillet(at(1, 0), 180)
			}
			shared(at(0.5, 0.5))
			if !below {
				shared(at(0, 1).Plus(pt(outer, 0).Turned(turn - 45)))
				fillet(at(0, 1), -45)
			}
		case right:
			shared(at(0.5, inner))
			whole = whole.Line(at(0, inner))
		case below:
			whole = whole.Line(at(inner, 0))
			whole = whole.Line(at(inner, 0.5))
		default:
			whole = whole.Arc(pt(0, 0), inner, turn, turn+90)
		}
	}
	if s.Pens {
		return whole
	}
	return whole.Close()
}
