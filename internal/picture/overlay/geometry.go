package overlay

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// onPixels returns a box with its sides rounded to whole pixels.
func onPixels(box surface.Box) surface.Box { return surface.BoxOf(box.Pixels()) }

// wholeLine returns a line's width in whole pixels.
func wholeLine(width float64) float64 { return max(math.Round(width), 1) }

// placed returns a box of some size within a larger one. Each share is 0 at the left or top, and 1 at
// the other side.
func placed(size surface.Point, within surface.Box, across, down float64) surface.Box {
	corner := pt(within.Left+across*(within.Width()-size.X), within.Top+down*(within.Height()-size.Y))
	return surface.Box{Right: size.X, Bottom: size.Y}.Moved(corner)
}

// movedInto returns a box moved as little as it takes to lie within another.
func movedInto(box, within surface.Box) surface.Box {
	box = box.Moved(pt(min(within.Right-box.Right, 0), min(within.Bottom-box.Bottom, 0)))
	return box.Moved(pt(max(within.Left-box.Left, 0), max(within.Top-box.Top, 0)))
}

// clipped returns the part of a line that lies within a box, if any does.
func clipped(from, to surface.Point, box surface.Box) (start, end surface.Point, ok bool) {
	way := to.Minus(from)
	first, last := 0.0, 1.0 // shares of the way
	for _, axis := range []struct{ start, way, least, most float64 }{
		{from.X, way.X, box.Left, box.Right},
		{from.Y, way.Y, box.Top, box.Bottom},
	} {
		if axis.way != 0 {
			a, b := (axis.least-axis.start)/axis.way, (axis.most-axis.start)/axis.way
			first = max(first, min(a, b))
			last = min(last, max(a, b))
		} else if axis.start < axis.least || axis.start > axis.most {
			return from, to, false
		}
	}
	return from.Plus(way.Times(first)), from.Plus(way.Times(last)), first <= last
}

// between returns the ends of the line from one box's middle to another's that lie outside both.
func between(a, b surface.Box) (from, to surface.Point) {
	_, from, _ = clipped(a.Centre(), b.Centre(), a)
	_, to, _ = clipped(b.Centre(), a.Centre(), b)
	return from, to
}
