package overlay

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// LeastCountedCell is the size of cell, in pixels, below which a count cannot be read.
const LeastCountedCell = 10

// drawCounts writes in each cell how many live neighbours it has, in whichever ink shows there.
func (k manner) drawCounts(s *sketch, m *Moment, o *Overlay) {
	if len(m.Counts) == 0 {
		return
	}
	v := m.Frame.View
	window, beneath, area := m.Counted.Window(0), m.Frame.Beneath(), surface.BoxOf(v.Area)
	corner := image.Pt(int(bigint.Sub(window.X, v.Region.X).Int64()), int(bigint.Sub(window.Y, v.Region.Y).Int64()))
	alive := make([]bool, len(m.Counts))
	for cell := range m.Alive.Samples(window) {
		alive[cell.Y*window.Width+cell.X] = true
	}
	// The marks of a comparison lie over the cells.
	covers := map[image.Point]color.NRGBA{}
	for cell := range m.Missing.Samples(window) {
		covers[image.Pt(cell.X, cell.Y).Add(corner)] = k.dim
	}
	for cell := range m.Extra.Samples(window) {
		covers[image.Pt(cell.X, cell.Y).Add(corner)] = k.accent
	}
	letters, room := k.lettering, v.CellSize()*(1-m.Frame.Look.Gap)
	if o.Size == 0 {
		widest := max(k.font.Width(strconv.Itoa(int(slices.Max(m.Counts)))), k.font.Width(strconv.Itoa(int(slices.Min(m.Counts)))))
		letters.size = min(0.5*v.CellSize(), 0.7*room, 0.75*room/widest)
	}
	var figures []surface.Drawing
	for i, count := range m.Counts {
		cell := image.Pt(i%window.Width, i/window.Width).Add(corner)
		at := v.At(float64(cell.X)+0.5, float64(cell.Y)+0.5)
		if count == 0 && !alive[i] && !o.All || !surface.Around(at, 0, 0).Overlaps(area.Inset(letters.size/2)) {
			continue
		}
		ground, covered := covers[cell]
		if !covered || m.Frame.Look.Pens {
			ground = beneath(cell)
		}
		ink := inkOn(ground)
		if !alive[i] && ground == m.Frame.Look.Background() {
			ink = k.soft
		}
		j := slices.IndexFunc(figures, func(f surface.Drawing) bool { return f.Color == k.or(ink) })
		if j < 0 {
			j, figures = len(figures), append(figures, surface.Drawing{Color: k.or(ink)})
		}
		figures[j].Texts = append(figures[j].Texts, letters.set(strconv.Itoa(int(count)), at, 0.5))
	}
	*s = append(*s, figures...)
}

// drawNotes shades each playhead's column, and lights the cells that sound. A light starts full and
// shrinks, which needs no more colours, while a ring spreads from it.
func (k manner) drawNotes(s *sketch, m *Moment) {
	// A few levels keep the figures few, and let a surface reuse what it has drawn.
	const levels, bandStrength = 8, 0.06
	v, ink := m.Frame.View, k.or(k.accent)
	faded := func(c color.NRGBA, strength float64) color.NRGBA {
		return color.NRGBA{c.R, c.G, c.B, uint8(255 * strength)}
	}
	for _, column := range m.Playheads {
		if column = column.Intersect(v.Region); column.Empty() {
			continue
		}
		band, points := surface.Drawing{Color: faded(k.soft, bandStrength), Clip: v.Area}, corners(v, column)
		if hull := surface.Hull(points...); v.Upright() {
			band.Boxes = []surface.Box{surface.Around(hull.Centre(), max(hull.Width(), 1), hull.Height())}
		} else {
			band.Shapes = []surface.Shape{surface.Placed(surface.Path{}.Polygon(points...))}
		}
		s.add(band)
	}
	across, down := v.Steps()
	// However small the cells are, a light can be seen.
	size := max(k.size/4/max(v.CellSize(), 1), 1)
	var cores, rings [levels]surface.Drawing
	for _, lit := range m.Lit {
		level, corner := min(int(lit.Faded*levels), levels-1), v.Place(bigint.Rat(lit.Region.X), bigint.Rat(lit.Region.Y))
		for _, cell := range lit.Cells {
			at := corner.Plus(across.Times(float64(cell.X) + 0.5)).Plus(down.Times(float64(cell.Y) + 0.5))
			if surface.Around(at, v.CellSize()+1, v.CellSize()+1).Overlaps(v.Bounds()) {
				cores[level].Shapes = append(cores[level].Shapes, m.Frame.CellAt(at, size*(1-float64(level*level)/(levels*levels))))
				rings[level].Shapes = append(rings[level].Shapes, m.Frame.CellAt(at, size*(1.4+1.2*float64(level)/levels)))
			}
		}
	}
	for level := levels - 1; level >= 0; level-- {
		left := 1 - float64(level)/levels
		s.add(surface.Drawing{Color: faded(ink, left*left*left), Shapes: rings[level].Shapes, Stroke: max(size*v.CellSize()/12, 1), Clip: v.Area})
		s.add(surface.Drawing{Color: ink, Shapes: cores[level].Shapes, Clip: v.Area})
	}
}
