package overlay

import (
	"image"
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

var (
	pt   = surface.Pt
	disc = surface.Path{}.Circle(pt(0, 0), 0.5)
)

// sketch collects figures, from the lowest up.
type sketch []surface.Drawing

func (s *sketch) add(f surface.Drawing) {
	if f.Color.A > 0 && len(f.Shapes)+len(f.Boxes)+len(f.Texts) > 0 {
		*s = append(*s, f)
	}
}

func (s *sketch) boxes(c color.NRGBA, boxes ...surface.Box) {
	s.add(surface.Drawing{Color: c, Boxes: boxes})
}

func (s *sketch) texts(c color.NRGBA, texts ...surface.Text) {
	s.add(surface.Drawing{Color: c, Texts: texts})
}

// plate fills a box with round corners. It is made of boxes and small discs, which cost far less to
// draw than one large outline.
func (s *sketch) plate(c color.NRGBA, box surface.Box, radius float64) {
	box = surface.BoxOf(box.Pixels())
	radius = max(math.Floor(min(radius, box.Width()/2, box.Height()/2)), 0)
	inner := box.Inset(radius)
	f := surface.Drawing{Color: c, Boxes: []surface.Box{
		{Left: box.Left, Top: inner.Top, Right: box.Right, Bottom: inner.Bottom},
		{Left: inner.Left, Top: box.Top, Right: inner.Right, Bottom: box.Bottom},
	}}
	if radius > 0 {
		for _, corner := range inner.Corners() {
			f.Shapes = append(f.Shapes, surface.Shape{Outline: disc, At: corner, Scale: 2 * radius})
		}
	}
	s.add(f)
}

// border draws a line on whole pixels, just outside a box.
func (s *sketch) border(c color.NRGBA, box surface.Box, width float64, clip image.Rectangle) {
	in := surface.BoxOf(box.Pixels())
	out := in.Inset(-wholeLine(width))
	s.add(surface.Drawing{Color: c, Clip: clip, Boxes: []surface.Box{
		{Left: out.Left, Top: out.Top, Right: out.Right, Bottom: in.Top},
		{Left: out.Left, Top: in.Bottom, Right: out.Right, Bottom: out.Bottom},
		{Left: out.Left, Top: out.Top, Right: in.Left, Bottom: out.Bottom},
		{Left: in.Right, Top: out.Top, Right: out.Right, Bottom: out.Bottom},
	}})
}

// wholeLine returns a line's width in whole pixels.
func wholeLine(width float64) float64 { return max(math.Round(width), 1) }

// placed returns a box of some size within a larger one. Each share is 0 at the left or top, and 1 at the other side.
func placed(size surface.Point, within surface.Box, across, down float64) surface.Box {
	corner := pt(within.Left+across*(within.Width()-size.X), within.Top+down*(within.Height()-size.Y))
	return surface.Box{Right: size.X, Bottom: size.Y}.Moved(corner)
}

// kept returns a box moved as little as it takes to lie within another.
func kept(box, within surface.Box) surface.Box {
	box = box.Moved(pt(min(within.Right-box.Right, 0), min(within.Bottom-box.Bottom, 0)))
	return box.Moved(pt(max(within.Left-box.Left, 0), max(within.Top-box.Top, 0)))
}

// clipped returns the part of a line that lies within a box, if any does.
func clipped(from, to surface.Point, box surface.Box) (start, end surface.Point, ok bool) {
	way, first, last := to.Minus(from), 0.0, 1.0
	for _, axis := range [][4]float64{{from.X, way.X, box.Left, box.Right}, {from.Y, way.Y, box.Top, box.Bottom}} {
		at, speed, least, most := axis[0], axis[1], axis[2], axis[3]
		if speed != 0 {
			a, b := (least-at)/speed, (most-at)/speed
			first, last = max(first, min(a, b)), min(last, max(a, b))
		} else if at < least || at > most {
			return from, to, false
		}
	}
	return from.Plus(way.Times(first)), from.Plus(way.Times(last)), first <= last
}
