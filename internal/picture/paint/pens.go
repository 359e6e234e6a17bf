package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/pen"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Hatching says how pens fill what they outline.
type Hatching struct {
	On bool
	// Spacing is in pixels; 0 suits the pens' width. Angle is the first pen's, in degrees clockwise from horizontal.
	Spacing, Angle float64
}

// ShrinkPens makes a style's pens suit a picture that is drawn at a share of its size.
func (s *Style) ShrinkPens(share float64) {
	s.PenWidth *= share
	s.Hatch.Spacing *= share
}

// penLook is what a look needs to draw with pens.
type penLook struct {
	pens  colorSet
	fills []surface.Path // by variant: the areas to hatch, which unlike the outlines of blobs are closed
}

func newPenLook(s Style) (l penLook) {
	if s.Pens {
		l.pens.add(s.Colors.Ramp().Colors...)
	}
	if s.Hatch.On {
		s.Pens = false
		l.fills = s.outlines()
	}
	return l
}

// hatchOf returns the hatch of the pen that has a colour.
func (f *Frame) hatchOf(c color.NRGBA) pen.Hatch {
	const turn, leastSuited = 60, 3
	l := f.Look
	h := pen.Hatch{Spacing: l.Hatch.Spacing, Angle: l.Hatch.Angle + turn*float64(max(slices.Index(l.pens, c), 0))}
	if h.Spacing == 0 {
		h.Spacing = max(2*l.stroke(f.View), leastSuited)
	}
	return h
}

// lineSet gathers long lines, as a drawing for each colour.
type lineSet struct {
	frame    *Frame
	drawings []surface.Drawing
	hatched  int // how many lines of hatching it has
}

// pathOf returns the lines of a colour, for more to be added.
func (s *lineSet) pathOf(c color.NRGBA) *surface.Path {
	i := slices.IndexFunc(s.drawings, func(d surface.Drawing) bool { return d.Color == c })
	if i < 0 {
		i = len(s.drawings)
		v := s.frame.View
		s.drawings = append(s.drawings, surface.Drawing{
			Color: c, Stroke: s.frame.Look.stroke(v), Long: true, Clip: v.Area,
			Shapes: []surface.Shape{surface.Placed(nil)},
		})
	}
	return &s.drawings[i].Shapes[0].Outline
}

// hatch fills a shape, unless the set already has more lines than a plot can.
func (s *lineSet) hatch(c color.NRGBA, shape surface.Shape) {
	if s.hatched > pen.MaxLines {
		return
	}
	path := s.pathOf(c)
	s.frame.hatchOf(c).Fill(shape, func(e surface.Edge) {
		*path = path.Move(e.From).Along(e)
		s.hatched++
	})
}

// cellHatching returns that of the cells which may show within a box. A cell that is too small to have a shape, or to
// have any room inside its outline, has none.
func (f *Frame) cellHatching(box surface.Box) *lineSet {
	l, v := f.Look, f.View
	lines := &lineSet{frame: f}
	if !l.Hatch.On || l.Shape == Contour || v.pitch < leastShapedPitch {
		return lines
	}
	stroke := l.stroke(v)
	box = box.Inset(-stroke)
	f.shapedSpots(box, func(s *spot, side float64) {
		if size := side * s.size; size > stroke && surface.Around(s.at, 2*size, 2*size).Overlaps(box) {
			lines.hatch(s.color.NRGBA(),
				surface.Shape{Outline: l.fills[s.variant], At: s.at, Scale: size, Angle: v.angle})
		}
	})
	return lines
}

// contourLines returns the lines and the hatching of a settled frame, if it is a contour with pens.
func (f *Frame) contourLines() *lineSet {
	lines := &lineSet{frame: f}
	if !f.Look.Pens || f.Look.Shape != Contour {
		return lines
	}
	for _, level := range f.contourLevels() {
		path := lines.pathOf(level.color)
		*path = append(*path, level.lines...)
		if f.Look.Hatch.On {
			lines.hatch(level.color, surface.Placed(level.band))
		}
	}
	return lines
}

// drawLines lays a frame's long lines over the part of it that is in a picture: those of its pens, and its grid.
func (p *Painter) drawLines(picture image.Image, f *readyFrame) {
	const rows = stripBands * bandRows
	area := f.View.Area.Intersect(picture.Bounds())
	for top := area.Min.Y; top < area.Max.Y && f.Look.Hatch.On; top += rows {
		strip := image.Rect(area.Min.X, top, area.Max.X, min(top+rows, area.Max.Y))
		hatching := f.cellHatching(surface.BoxOf(strip)).drawings
		// Pens take the same turns in every strip.
		slices.SortFunc(hatching, func(a, b surface.Drawing) int {
			return slices.Index(f.Look.pens, a.Color) - slices.Index(f.Look.pens, b.Color)
		})
		for _, d := range hatching {
			d.Clip = strip
			p.raster.Draw(picture, &d)
		}
	}
	p.raster.DrawAll(picture, f.contours)
	p.raster.Draw(picture, &f.lines)
}

// penVectors returns all the lines of a settled frame with pens, before they are cut, joined and ordered.
func (f *Frame) penVectors() (drawings []surface.Drawing, err error) {
	drawings = []surface.Drawing{f.penGrid()}
	lines := f.contourLines()
	if f.Look.Shape != Contour {
		cells, err := f.drawings(false)
		if err != nil {
			return nil, err
		}
		drawings = append(drawings, cells...)
		lines = f.cellHatching(surface.BoxOf(f.View.Area))
	}
	if lines.hatched > pen.MaxLines {
		return nil, pen.TooManyLines()
	}
	drawings = append(drawings, lines.drawings...)
	area := f.penArea()
	for i := range drawings {
		drawings[i].Clip = area
	}
	return drawings, nil
}

// penArea returns where the middle of a pen may go. Upright cells fit their view. Anything else stops short by half
// the pen's width, so that no ink is in the margin.
func (f *Frame) penArea() image.Rectangle {
	v := f.View
	inner := v.Area.Inset(int(math.Ceil(f.Look.stroke(v) / 2)))
	if inner.Empty() || v.still() && f.Look.Shape != Contour {
		return v.Area
	}
	return inner
}

// pens returns the colours of the frame's pens, if it has any.
func (f *Frame) pens() []color.NRGBA {
	if !f.Look.Pens {
		return nil
	}
	return f.Look.Colors.Ramp().Colors
}
