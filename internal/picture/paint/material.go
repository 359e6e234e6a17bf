package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/palette"
)

// Material says what each cell has of its own, beyond the shade that the table gives to its level.
type Material struct {
	// OwnColors says that cells have the colours of their field. The table then gives the fade of a trail, the
	// pens to choose from, and the colours of cells that have none.
	OwnColors bool
	// TrailHasColors says that dead cells have the table's colours even so.
	TrailHasColors bool
	Sizing         Sizing
}

// Sizing turns the levels of a frame's Sizes into areas. The zero Sizing leaves every cell whole.
type Sizing struct {
	Top   int // the level of a whole cell
	Curve palette.Curve
	// Tones says that the ink of the field's backdrop stands for levels, and that no ink is no cell.
	Tones bool
}

// Sized reports whether cells differ in size by their levels.
func (m Material) Sized() bool { return m.Sizing.Top > 0 }

// uniform reports whether all the cells of one ink look alike.
func (m Material) uniform() bool { return !m.OwnColors && !m.Sized() }

// Area returns the share of a whole cell's that a level has. Unless levels are tones, even the lowest shows.
func (s Sizing) Area(level int) float64 {
	level = min(level, s.Top)
	if s.Tones {
		return s.curved(float64(level) / float64(s.Top))
	}
	return s.curved(float64(level+1) / float64(s.Top+1))
}

func (s Sizing) curved(share float64) float64 {
	if steps := float64(s.Top + 1); s.Curve == palette.Log {
		return math.Log1p(share*steps) / math.Log1p(steps)
	}
	return share
}

// widthOf returns the share of a cell's width that has some share of its area. It is rounded, so that sizes recur.
func widthOf(area float64) float64 {
	const steps = 256
	return math.Round(steps*math.Sqrt(area)) / steps
}

// CellMaterial reads what the cells of one generation of a frame have of their own. A cell is counted from the
// corner of the view's window. Only one goroutine may use it.
type CellMaterial struct {
	look          *Look
	levels, sizes *inkReader
	pens          []color.NRGBA
	altered       shade
}

// Material returns that of the frame's own generation.
func (f *Frame) Material() *CellMaterial { return f.materialOf(f.Field, f.Sizes) }

// NextMaterial returns that of the generation that the frame tweens toward.
func (f *Frame) NextMaterial() *CellMaterial { return f.materialOf(f.Next, f.NextSizes) }

func (f *Frame) materialOf(levels, sizes *field.Field) *CellMaterial {
	l, w := f.Look, f.View.window
	if l.uniform() {
		return &CellMaterial{look: l}
	}
	return &CellMaterial{look: l, levels: l.reader(levels, w), sizes: l.reader(sizes, w), pens: f.pens()}
}

// Color returns a cell's own colour, which is opaque and unfaded, or that of the nearest pen. It is false if the look
// has no such colours, or the cell is empty.
func (m *CellMaterial) Color(cell image.Point) (color.NRGBA, bool) {
	if !m.look.OwnColors {
		return color.NRGBA{}, false
	}
	found, has := m.levels.cell(cell)
	if !has {
		return color.NRGBA{}, false
	}
	c := m.levels.color(cell)
	if c.A < 0xff { // the palette has a share
		share := float32(c.A) / 0xff
		c.A = 0xff
		plain := m.look.shades[m.look.ink(field.Cell{Level: found.Level})].unfaded
		c = light.Even(plain, light.Of(c), share).NRGBA()
	}
	return nearestPen(m.pens, c), true
}

// Area returns the share of its full area that a cell has, from 0 to 1. It is 1 unless the look sizes cells.
func (m *CellMaterial) Area(cell image.Point) float64 {
	sizing := &m.look.Sizing
	switch {
	case sizing.Top == 0:
		return 1
	case sizing.Tones:
		return sizing.curved(m.sizes.tone(cell))
	}
	found, _ := m.sizes.cell(cell) // a cell that has no level is as small as any
	return sizing.Area(int(found.Level))
}

// shade returns how a cell of some ink is drawn. It is valid until the next call.
func (m *CellMaterial) shade(cell image.Point, ink uint8) *shade {
	if m.levels == nil || ink == 0 {
		return &m.look.shades[ink]
	}
	return m.alter(cell, ink)
}

func (m *CellMaterial) alter(cell image.Point, ink uint8) *shade {
	m.altered = m.look.shades[ink]
	m.altered.size *= widthOf(m.Area(cell))
	if m.altered.Strength < 1 && m.look.TrailHasColors {
		return &m.altered
	}
	if c, has := m.Color(cell); has {
		m.look.recolor(&m.altered, c)
	}
	return &m.altered
}

// recolor gives one of the table's shades another colour, which is laid on as thinly as the shade is strong.
func (l *Look) recolor(s *shade, c color.NRGBA) {
	s.Unfaded = c
	s.unfaded = light.Of(c)
	switch {
	case s.Strength == 1 || l.Unfading:
		s.Color = c
		s.light = s.unfaded
		return
	case l.background.A == 0:
		c.A = uint8(0xff*s.Strength + 0.5)
	default:
		fade := func(own, ground uint8) uint8 {
			return uint8(float64(ground) + s.Strength*(float64(own)-float64(ground)) + 0.5)
		}
		c = color.NRGBA{fade(c.R, l.background.R), fade(c.G, l.background.G), fade(c.B, l.background.B), 0xff}
	}
	s.Color = c
	s.light = light.Of(c)
	s.faded = fadedShare(s.light, s.unfaded, light.Of(l.background), s.Strength)
}

// nearestPen returns the pen that looks most like a colour, or the colour itself if there are none.
func nearestPen(pens []color.NRGBA, c color.NRGBA) color.NRGBA {
	nearest, least := c, math.MaxInt
	for _, pen := range pens {
		r, g, b := int(pen.R)-int(c.R), int(pen.G)-int(c.G), int(pen.B)-int(c.B)
		if distance := 3*r*r + 4*g*g + 2*b*b; distance < least {
			nearest, least = pen, distance
		}
	}
	return nearest
}
