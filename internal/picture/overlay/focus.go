package overlay

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// inFocus returns the box of the cells that the overlay points out, with a focus's neighbours.
func (o *Overlay) inFocus() life.Rect {
	reach := 0
	for _, way := range o.Around {
		reach = max(reach, way.X, -way.X, way.Y, -way.Y)
	}
	return o.Cells().Grow(bigint.Of(reach))
}

// drawFocus dims all but a cell and its neighbours, tints those, and writes the cell's count.
func (a appearance) drawFocus(s *drawingList, m *Moment, o *Overlay) {
	const dimming, tint = 0.7, 0.14
	v, cell := m.Frame.View, o.Cells()
	centre := surface.Hull(o.corners(v, cell)...).Centre()
	across, down := v.Steps()
	tile := func(way image.Point) []surface.Point {
		return v.Tile(centre.Plus(across.Times(float64(way.X))).Plus(down.Times(float64(way.Y))))
	}
	var neighbours surface.Path
	veil := surface.Path{}.Polygon(surface.BoxOf(v.Area).Corners()...)
	for i, way := range append([]image.Point{{}}, o.Around...) {
		corners := tile(way)
		if !surface.Hull(corners...).Overlaps(surface.BoxOf(v.Area)) {
			continue
		}
		if i > 0 {
			neighbours = neighbours.Polygon(corners...)
		}
		slices.Reverse(corners)
		veil = veil.Polygon(corners...)
	}
	ink := a.colorOr(a.accent)
	s.add(veilOf(veil, o, v, thinned(a.plate, dimming)))
	if len(neighbours) > 0 {
		s.add(surface.Drawing{Color: thinned(ink, tint), Clip: v.Area,
			Shapes: []surface.Shape{surface.Placed(neighbours)}})
	}
	if !surface.Around(centre, 1, 1).Overlaps(surface.BoxOf(v.Area)) {
		return
	}
	ring := surface.Placed(surface.Path{}.Polygon(tile(image.Point{})...))
	s.add(surface.Drawing{Color: ink, Clip: v.Area, Stroke: max(v.CellSize()/14, 1.5), Shapes: []surface.Shape{ring}})
	if m.Neighbors != nil {
		a.drawOwnCount(s, m, o, centre)
	}
}

// veilOf returns an outline filled with a colour. Around a whole square of cells it is boxes, which cost far less.
func veilOf(outline surface.Path, o *Overlay, v *paint.View, c color.NRGBA) surface.Drawing {
	side := int(o.inFocus().Width.Int64())
	if !v.Upright() || len(o.Around)+1 != side*side {
		return surface.Drawing{Color: c, Clip: v.Area, Shapes: []surface.Shape{surface.Placed(outline)}}
	}
	in := onPixels(surface.Hull(o.corners(v, o.inFocus())...))
	out := surface.Hull(append(in.Corners(), surface.BoxOf(v.Area).Corners()...)...)
	return surface.Drawing{Color: c, Clip: v.Area, Boxes: frameBetween(in, out)}
}

func (a appearance) drawOwnCount(s *drawingList, m *Moment, o *Overlay, centre surface.Point) {
	v, cell := m.Frame.View, o.Cells()
	count := strconv.Itoa(int(m.Neighbors(cell)))
	if o.Size == 0 {
		a.size = max(v.CellSize()*min(0.6, 0.7/a.font.Width(count)), leastText)
	}
	ground := m.Frame.Look.Background()
	if v.CellSize() < LeastCountedCell {
		a.backing(s, surface.Around(centre, a.width(count), a.size))
	} else if v.Region.Contains(cell) {
		x, y := bigint.Sub(cell.X, v.Region.X), bigint.Sub(cell.Y, v.Region.Y)
		ground = m.beneath()(image.Pt(int(x.Int64()), int(y.Int64())))
	}
	s.texts(inkOn(ground), a.set(count, centre, 0.5))
}
