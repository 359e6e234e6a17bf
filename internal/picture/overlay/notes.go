package overlay

import (
	"image/color"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// fadeLevels is how many steps a light fades in. A few keep the drawings few, and let a surface reuse what it
// has drawn.
const fadeLevels = 8

// drawNotes shades each playhead's column, and lights the cells that sound.
func (a appearance) drawNotes(s *drawingList, m *Moment) {
	for _, column := range m.Playheads {
		a.drawPlayhead(s, m.Frame.View, column)
	}
	a.drawLights(s, m)
}

func (a appearance) drawPlayhead(s *drawingList, v *paint.View, column life.Rect) {
	const opacity = 0.06
	column = column.Intersect(v.Region)
	if column.Empty() {
		return
	}
	band := surface.Drawing{Color: withOpacity(a.soft, opacity), Clip: v.Area}
	points := corners(v, column)
	if v.Upright() {
		hull := surface.Hull(points...)
		band.Boxes = []surface.Box{surface.Around(hull.Centre(), max(hull.Width(), 1), hull.Height())}
	} else {
		band.Shapes = []surface.Shape{surface.Placed(surface.Path{}.Polygon(points...))}
	}
	s.add(band)
}

// drawLights draws each light full at first and then shrinking, which needs no more colours, while a ring
// spreads from it.
func (a appearance) drawLights(s *drawingList, m *Moment) {
	v := m.Frame.View
	across, down := v.Steps()
	// However small the cells are, a light can be seen.
	size := max(a.size/4/max(v.CellSize(), 1), 1)
	var cores, rings [fadeLevels][]surface.Shape
	for _, lit := range m.Lit {
		level := min(int(lit.Faded*fadeLevels), fadeLevels-1)
		coreSize := size * (1 - float64(level*level)/(fadeLevels*fadeLevels))
		ringSize := size * (1.4 + 1.2*float64(level)/fadeLevels)
		corner := v.Place(bigint.Rat(lit.Region.X), bigint.Rat(lit.Region.Y))
		for _, cell := range lit.Cells {
			at := corner.Plus(across.Times(float64(cell.X) + 0.5)).Plus(down.Times(float64(cell.Y) + 0.5))
			if surface.Around(at, v.CellSize()+1, v.CellSize()+1).Overlaps(v.Bounds()) {
				cores[level] = append(cores[level], m.Frame.CellAt(at, coreSize))
				rings[level] = append(rings[level], m.Frame.CellAt(at, ringSize))
			}
		}
	}
	ink := a.colorOr(a.accent)
	stroke := max(size*v.CellSize()/12, 1)
	for level := fadeLevels - 1; level >= 0; level-- {
		left := 1 - float64(level)/fadeLevels
		ringInk := withOpacity(ink, left*left*left)
		s.add(surface.Drawing{Color: ringInk, Shapes: rings[level], Stroke: stroke, Clip: v.Area})
		s.add(surface.Drawing{Color: ink, Shapes: cores[level], Clip: v.Area})
	}
}

// withOpacity returns a colour at an opacity from 0 to 1.
func withOpacity(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}
