package overlay

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// LeastCountedCell is the size of cell, in pixels, below which a count cannot be read.
const LeastCountedCell = 10

// drawCounts writes in each cell how many live neighbours it has, in whichever ink shows there.
func (a appearance) drawCounts(s *drawingList, m *Moment, o *Overlay) {
	if len(m.Counts) == 0 {
		return
	}
	v := m.Frame.View
	window := m.Counted.Window(0)
	corner := image.Pt(int(bigint.Sub(window.X, v.Region.X).Int64()), int(bigint.Sub(window.Y, v.Region.Y).Int64()))
	alive := make([]bool, len(m.Counts))
	for cell := range m.Alive.Samples(window) {
		alive[cell.Y*window.Width+cell.X] = true
	}
	letters := a.lettering
	if o.Size == 0 {
		letters.size = a.countSize(m)
	}
	legible := surface.BoxOf(v.Area).Inset(letters.size / 2)
	under := a.grounds(m, window, corner)
	var byColor drawingList
	for i, count := range m.Counts {
		if count == 0 && !alive[i] && !o.All {
			continue
		}
		cell := image.Pt(i%window.Width, i/window.Width).Add(corner)
		at := v.At(float64(cell.X)+0.5, float64(cell.Y)+0.5)
		if !surface.Around(at, 0, 0).Overlaps(legible) {
			continue
		}
		ground := under(cell)
		ink := inkOn(ground)
		if !alive[i] && ground == m.Frame.Look.Background() {
			ink = a.soft
		}
		drawing := byColor.inColor(a.colorOr(ink))
		drawing.Texts = append(drawing.Texts, letters.set(strconv.Itoa(int(count)), at, 0.5))
	}
	*s = append(*s, byColor...)
}

// countSize returns the size of text at which every count fits its cell.
func (a appearance) countSize(m *Moment) float64 {
	cell := m.Frame.View.CellSize()
	room := cell * (1 - m.Frame.Look.Gap)
	ems := func(count int32) float64 { return a.font.Width(strconv.Itoa(int(count))) }
	widest := max(ems(slices.Max(m.Counts)), ems(slices.Min(m.Counts)))
	return min(0.5*cell, 0.7*room, 0.75*room/widest)
}

// grounds returns a function that gives the colour under a cell's count: the mark of a comparison, or else the
// cell's own. Cells are counted from the corner of the view's region, and the window starts at corner.
func (a appearance) grounds(m *Moment, window life.Window, corner image.Point) func(cell image.Point) color.NRGBA {
	beneath := m.beneath()
	if m.Frame.Look.Pens {
		return beneath
	}
	marks := map[image.Point]color.NRGBA{}
	for cell := range m.Missing.Samples(window) {
		marks[image.Pt(cell.X, cell.Y).Add(corner)] = a.dim
	}
	for cell := range m.Extra.Samples(window) {
		marks[image.Pt(cell.X, cell.Y).Add(corner)] = a.accent
	}
	return func(cell image.Point) color.NRGBA {
		if c, marked := marks[cell]; marked {
			return c
		}
		return beneath(cell)
	}
}

// beneath returns a function that gives the colour that all the layers make at the centre of a cell.
func (m *Moment) beneath() func(cell image.Point) color.NRGBA {
	if m.Layers == nil {
		return m.Frame.Beneath()
	}
	background := m.Frame.Look.Background()
	region := image.Rect(0, 0, int(m.Frame.View.Region.Width.Int64()), int(m.Frame.View.Region.Height.Int64()))
	colors := make([]func(image.Point) color.NRGBA, len(m.Layers))
	shifts := make([]image.Point, len(m.Layers))
	for i := range m.Layers {
		f := &m.Layers[i]
		x, y := f.View.Offset(f.Layer.Offset)
		shifts[i] = image.Pt(surface.Round(bigint.Float(x)), surface.Round(bigint.Float(y)))
		colors[i] = f.Beneath()
	}
	return func(cell image.Point) color.NRGBA {
		mixed := background
		for i := range m.Layers {
			own, layer := cell.Sub(shifts[i]), m.Layers[i].Layer
			if own.In(region) && colors[i](own) != background {
				mixed = layer.Blend.Over(colors[i](own), mixed, layer.Opacity)
			}
		}
		return mixed
	}
}
