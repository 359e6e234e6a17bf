package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// maxVectorCells keeps a file to a size that other programs can open.
const maxVectorCells = 2_000_000

// drawings returns the frame's cells, as a drawing for each colour.
func (f *Frame) drawings(matted bool) ([]surface.Drawing, error) {
	if f.Look.Shape == Contour {
		return f.contourDrawings(), nil
	}
	count := 0
	f.spots(surface.BoxOf(f.View.Area), 0, func(*spot, float64) { count++ })
	if count > maxVectorCells {
		return nil, mistake.Newf("the picture has %d cells, and a vector file can have %d", count, maxVectorCells).
			Try("show fewer, or write a .png")
	}
	var drawings []surface.Drawing
	byColor := map[color.NRGBA]int{}
	welds := f.newWelds()
	f.vectorSpots(matted, func(s *spot, c color.NRGBA, _ surface.Shape) {
		if _, ok := byColor[c]; !ok {
			byColor[c] = len(drawings)
			drawings = append(drawings, f.emptyDrawing(c))
		}
		welds.note(s, c, byColor[c])
	})
	eachShape := func(visit func(index int, shape surface.Shape)) {
		f.vectorSpots(matted, func(s *spot, c color.NRGBA, shape surface.Shape) {
			visit(byColor[c], shape)
			welds.each(s, visit)
		})
	}
	// The shapes are counted first, because growing their lists would take three times the memory.
	sizes := make([]int, len(drawings))
	eachShape(func(index int, _ surface.Shape) { sizes[index]++ })
	for i, size := range sizes {
		drawings[i].Shapes = make([]surface.Shape, 0, size)
	}
	eachShape(func(index int, shape surface.Shape) {
		drawings[index].Shapes = append(drawings[index].Shapes, shape)
	})
	return drawings, nil
}

func (f *Frame) emptyDrawing(c color.NRGBA) surface.Drawing {
	drawing := surface.Drawing{Color: c, Clip: f.View.Area, Stroke: f.Look.stroke(f.View)}
	if f.Look.sharesEdges() || f.View.Shaded() && !f.Look.Pens {
		drawing.TouchingPitch = f.View.pitch
	}
	return drawing
}

// vectorSpots visits each spot that shows, with its flat colour and its shape.
func (f *Frame) vectorSpots(matted bool, visit func(*spot, color.NRGBA, surface.Shape)) {
	v, viewport := f.View, surface.BoxOf(f.View.Area)
	f.shapedSpots(viewport, func(s *spot, side float64) {
		if !surface.Around(s.at, v.pitch, v.pitch).Overlaps(viewport) {
			return
		}
		c, outline := s.color.NRGBA(), f.Look.outlines[s.variant]
		if v.Shaded() {
			c, outline = f.flatShade(s.color), squareEdges
		}
		if matted || f.Look.letsGlowThrough() && f.Look.background.A > 0 && !f.Look.Pens {
			c = f.unmatted(c, f.fadedIn(s, c))
		}
		visit(s, c, surface.Shape{Outline: outline, At: s.at, Scale: side * s.size, Angle: v.angle})
	})
}

// fadedIn returns the share of a spot's flat colour that is the background's.
func (f *Frame) fadedIn(s *spot, flat color.NRGBA) float32 {
	if !f.View.Shaded() {
		return s.faded
	}
	if f.Look.Pens || s.color.A >= 1 {
		return 0
	}
	return fadedShare(light.Of(flat), s.color.Times(1/s.color.A), light.Of(f.Look.background), float64(s.color.A))
}

// flatShade returns the colour of a square of cells that are smaller than pixels, rounded so that there are few.
func (f *Frame) flatShade(c light.Color) color.NRGBA {
	const steps = 16
	if f.Look.Pens {
		return c.Times(1 / c.A).NRGBA()
	}
	strength := float32(math.Ceil(float64(min(c.A, 1))*steps)) / steps
	if f.Look.distinct {
		c = f.Look.roundedMixture(c.Times(1 / c.A))
	}
	return c.Times(strength / c.A).Over(light.Of(f.Look.background)).NRGBA()
}

// roundedMixture returns one of a few colours near an opaque one. A state's own colour is kept.
func (l *Look) roundedMixture(mixture light.Color) light.Color {
	const step = 17
	c := mixture.NRGBA()
	if slices.ContainsFunc(l.shades, func(s shade) bool { return s.Color == c }) {
		return mixture
	}
	rounded := func(channel uint8) uint8 { return uint8((int(channel) + step/2) / step * step) }
	return light.Of(color.NRGBA{rounded(c.R), rounded(c.G), rounded(c.B), 0xff})
}

// sharesEdges reports whether neighbouring cells meet along an edge, or the straight part of one.
func (l *Look) sharesEdges() bool {
	return l.abuts() || l.Shape == Rounded && l.Gap == 0 && !l.Pens
}

// welds run each cell a little way under every neighbour that is drawn after it. Otherwise the
// background would show as a hairline where two colours meet.
type welds struct {
	frame      *Frame
	owners     map[cellKey]int32 // the drawing of each cell that can be welded
	neighbours []image.Point
	links      []surface.Shape // toward each neighbour
}

// cellKey is a sample's position, in half the memory of an image.Point.
type cellKey struct{ x, y int32 }

func keyOf(p image.Point) cellKey { return cellKey{int32(p.X), int32(p.Y)} }

func (f *Frame) newWelds() *welds {
	l, v := f.Look, f.View
	w := &welds{frame: f, owners: map[cellKey]int32{}}
	if !l.sharesEdges() || v.Shaded() || l.Fates { // a weld would show through a fate's mark
		return w
	}
	w.neighbours = []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	half := (1 - l.Gap) / 2 // of the edge that two cells share
	if v.Honeycomb {
		w.neighbours = append(w.neighbours, image.Pt(1, 1), image.Pt(-1, -1))
		half = 0.5 / math.Sqrt(3)
	}
	if l.Shape == Rounded {
		half = 0.24
	}
	link := surface.Path{}.Polygon(pt(0.2, 0), pt(0.5, -half), pt(0.8, 0), pt(0.5, half))
	for _, offset := range w.neighbours {
		way := v.At(float64(offset.X), float64(offset.Y)).Minus(v.origin)
		angle := math.Atan2(way.Y, way.X) * 180 / math.Pi
		w.links = append(w.links, surface.Shape{Outline: link, Scale: v.pitch, Angle: angle})
	}
	return w
}

// note records which drawing a cell is in, if it is whole and opaque.
func (w *welds) note(s *spot, c color.NRGBA, index int) {
	if w.links != nil && s.size == 1 && c.A == 0xff && (w.frame.Look.Shape != Blob || s.variant != 0) {
		w.owners[keyOf(s.sample)] = int32(index)
	}
}

// each visits a cell's welds, once every cell has been noted.
func (w *welds) each(s *spot, visit func(index int, shape surface.Shape)) {
	owner, ok := w.owners[keyOf(s.sample)]
	if !ok {
		return
	}
	for i, link := range w.links {
		if w.owners[keyOf(s.sample.Add(w.neighbours[i]))] > owner {
			link.At = s.at
			visit(int(owner), link)
		}
	}
}
