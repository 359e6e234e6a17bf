package overlay

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

var (
	pt   = surface.Pt
	disc = surface.Path{}.Circle(pt(0, 0), 0.5)
)

// drawingList collects drawings, from the lowest up.
type drawingList []surface.Drawing

func (s *drawingList) add(d surface.Drawing) {
	if d.Color.A > 0 && len(d.Shapes)+len(d.Boxes)+len(d.Texts) > 0 {
		*s = append(*s, d)
	}
}

// inColor returns the drawing of a colour, which it adds if there is none. It is valid until the next is added.
func (s *drawingList) inColor(c color.NRGBA) *surface.Drawing {
	i := slices.IndexFunc(*s, func(d surface.Drawing) bool { return d.Color == c })
	if i < 0 {
		i = len(*s)
		*s = append(*s, surface.Drawing{Color: c})
	}
	return &(*s)[i]
}

func (s *drawingList) boxes(c color.NRGBA, boxes ...surface.Box) {
	s.add(surface.Drawing{Color: c, Boxes: boxes})
}

func (s *drawingList) texts(c color.NRGBA, texts ...surface.Text) {
	s.add(surface.Drawing{Color: c, Texts: texts})
}

// plate fills a box with round corners. It is made of boxes and small discs, which cost far less to
// draw than one large outline.
func (s *drawingList) plate(c color.NRGBA, box surface.Box, radius float64) {
	box = onPixels(box)
	radius = max(math.Floor(min(radius, box.Width()/2, box.Height()/2)), 0)
	inner := box.Inset(radius)
	d := surface.Drawing{Color: c, Boxes: []surface.Box{
		{Left: box.Left, Top: inner.Top, Right: box.Right, Bottom: inner.Bottom},
		{Left: inner.Left, Top: box.Top, Right: inner.Right, Bottom: box.Bottom},
	}}
	if radius > 0 {
		for _, corner := range inner.Corners() {
			d.Shapes = append(d.Shapes, surface.Shape{Outline: disc, At: corner, Scale: 2 * radius})
		}
	}
	s.add(d)
}

// border draws a line on whole pixels, just outside a box.
func (s *drawingList) border(c color.NRGBA, box surface.Box, width float64, clip image.Rectangle) {
	in := onPixels(box)
	out := in.Inset(-wholeLine(width))
	s.add(surface.Drawing{Color: c, Clip: clip, Boxes: frameBetween(in, out)})
}

// frameBetween returns what lies outside one box and inside another.
func frameBetween(in, out surface.Box) []surface.Box {
	return []surface.Box{
		{Left: out.Left, Top: out.Top, Right: out.Right, Bottom: in.Top},
		{Left: out.Left, Top: in.Bottom, Right: out.Right, Bottom: out.Bottom},
		{Left: out.Left, Top: in.Top, Right: in.Left, Bottom: in.Bottom},
		{Left: in.Right, Top: in.Top, Right: out.Right, Bottom: in.Bottom},
	}
}
