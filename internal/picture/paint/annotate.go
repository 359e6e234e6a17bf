package paint

import (
	"image"
	"image/color"
	"iter"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// Swatch is one cell on its own, as a legend shows it.
type Swatch struct {
	Color   color.NRGBA
	Outline surface.Path // one unit wide
	Size    float64      // as a share of a live cell's
	Hollow  bool         // it is drawn by a pen
}

// Swatch returns how a cell of a field looks.
func (l *Look) Swatch(cell field.Cell) Swatch {
	ink := l.ink(cell)
	s := Swatch{Color: l.shades[ink].Color, Outline: l.plain, Size: l.shades[ink].size, Hollow: l.Pens}
	if l.Fates {
		unnumbered := l.Style
		unnumbered.Numbered = false
		s.Outline = unnumbered.marked(l.shades[ink].fate)
	}
	return s
}

// OwnSwatch returns how a cell with a colour of its own looks, when it has been dead for some generations.
func (l *Look) OwnSwatch(c color.NRGBA, dead int) Swatch {
	s := l.shades[l.ink(field.Cell{Dead: uint16(dead)})]
	if l.Pens {
		c = nearestPen(l.Colors.Ramp().Colors, c)
	}
	if dead == 0 || !l.TrailHasColors {
		l.recolor(&s, c)
	}
	return Swatch{Color: s.Color, Outline: l.plain, Size: s.size, Hollow: l.Pens}
}

// WithArea returns the swatch with some share of its area.
func (s Swatch) WithArea(share float64) Swatch {
	s.Size *= widthOf(share)
	return s
}

// PlainSwatch returns a cell of the look's shape in any colour.
func (l *Look) PlainSwatch(c color.NRGBA) Swatch {
	return Swatch{Color: c, Outline: l.plain, Size: 1, Hollow: l.Pens}
}

// Beneath returns a function that gives the colour at the centre of a cell, counted from the corner of
// the view's region. Cells must not be smaller than pixels.
func (f *Frame) Beneath() func(cell image.Point) color.NRGBA {
	l := f.Look
	now, next := f.inks(), f.nextInks()
	own, nextOwn := f.Material(), f.NextMaterial()
	return func(cell image.Point) color.NRGBA {
		s := own.shade(cell, now.at(cell))
		size, c := s.size, s.light
		if f.Next != nil {
			size, c, _ = f.tweened(s, nextOwn.shade(cell, next.at(cell)))
		} else if l.Tween {
			size, c, _ = f.tweened(s, s)
		}
		if l.Pens || size < 0.5 || c.A < 0.5 || l.Fates && (s.fate == field.ToBeBorn || s.fate == field.Fading) {
			return l.background
		}
		return c.NRGBA()
	}
}

// Mark returns some cells of the frame's view in one colour. None is drawn smaller than a pixel.
func (f *Frame) Mark(cells life.Snapshot, c color.NRGBA) surface.Drawing {
	l, v := f.Look, f.View
	drawing := surface.Drawing{Color: c, Clip: v.Area}
	if v.Region.Empty() {
		return drawing
	}
	for cell := range cells.Samples(v.window) {
		at := v.At(float64(cell.X)+0.5, float64(cell.Y)+0.5)
		switch {
		case v.Shaded():
			drawing.Boxes = append(drawing.Boxes, surface.BoxOf(surface.Around(at, 1, 1).Pixels()))
		case l.boxy(v):
			x := snapped(v.origin.X, v.pitch, cell.X, f.pixelGap())
			y := snapped(v.origin.Y, v.pitch, cell.Y, f.pixelGap())
			drawing.Boxes = append(drawing.Boxes, surface.BoxOf(image.Rect(x.first, y.first, x.end, y.end)))
		default:
			drawing.Shapes = append(drawing.Shapes, f.CellAt(at, 1))
			drawing.Stroke = l.stroke(v)
		}
	}
	return drawing
}

// Places yields the middle of each of some cells that is in view, or of each sample of them.
func (v *View) Places(cells life.Snapshot) iter.Seq[surface.Point] {
	return func(yield func(surface.Point) bool) {
		if v.Region.Empty() || v.Stage != nil {
			return
		}
		for cell := range cells.Samples(v.window) {
			if !yield(v.At(float64(cell.X)+0.5, float64(cell.Y)+0.5)) {
				return
			}
		}
	}
}

// Tile returns the corners, clockwise, of all the room of a cell whose centre is at a place on the canvas.
func (v *View) Tile(at surface.Point) (corners []surface.Point) {
	sides, first := 4, pt(-0.5, -0.5)
	if v.Honeycomb {
		sides, first = 6, pt(0, -0.5/rowHeight)
	}
	for i := range sides {
		corners = append(corners, at.Plus(first.Turned(v.angle+360*float64(i)/float64(sides)).Times(v.CellSize())))
	}
	return corners
}

// Drawings returns the frame's glow, cells and grid, to be laid over its background on any surface.
func (f *Frame) Drawings() ([]surface.Drawing, error) { return f.vectors(false) }

// CellAt returns the plain shape of a cell whose centre is at a place on the canvas, scaled.
func (f *Frame) CellAt(at surface.Point, scale float64) surface.Shape {
	side := max(f.View.CellSize()*(1-f.Look.Gap), 1)
	return surface.Shape{Outline: f.Look.plain, At: at, Scale: scale * side, Angle: f.View.angle}
}

// Steps returns the way on the canvas from a cell to the next in its row, and to the next in its column.
func (v *View) Steps() (across, down surface.Point) {
	cell := math.Ldexp(1, -v.window.Scale)
	return v.across.Times(cell), v.down.Times(cell)
}

// Offset returns how many cells across and down a way on the canvas is.
func (v *View) Offset(way surface.Point) (x, y *big.Rat) {
	samples := v.inSamples(way)
	side := bigint.Rat(bigint.Pow2(v.window.Scale))
	x = bigint.Product(new(big.Rat).SetFloat64(samples.X), side)
	y = bigint.Product(new(big.Rat).SetFloat64(samples.Y), side)
	return x, y
}
