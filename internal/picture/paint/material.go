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
	// OwnColors says that cells have the colours of their field. The table then gives only the fade of a trail, or
	// the pens to choose from.
	OwnColors bool
	Sizing    Sizing
}

// Sizing turns the levels of a frame's Sizes into areas. The zero Sizing leaves every cell whole.
type Sizing struct {
	Top   int // the level of a whole cell
	Curve palette.Curve
	// Tones says that the field's colours stand for levels: the lighter the larger or, OnPale, the darker.
	Tones, OnPale bool
}

// Sized reports whether cells differ in size by their levels.
func (m Material) Sized() bool { return m.Sizing.Top > 0 }

// uniform reports whether all the cells of one ink look alike.
func (m Material) uniform() bool { return !m.OwnColors && !m.Sized() }

// Area returns the share of a whole cell's that a level has. Even the lowest shows.
func (s Sizing) Area(level int) float64 {
	steps, all := float64(min(level, s.Top)+1), float64(s.Top+1)
	if s.Curve == palette.Log {
		return math.Log1p(steps) / math.Log1p(all)
	}
	return steps / all
}

// areaOfTone returns the share of a cell that ink covers in a halftone of a colour. As in print, and as in a
// dithered seed, a middle grey has half.
func (s Sizing) areaOfTone(c color.NRGBA) float64 {
	const white = 1000 * 0xff
	tone := 299*int(c.R) + 587*int(c.G) + 114*int(c.B)
	if s.OnPale {
		tone = white - tone
	}
	return float64(tone*int(c.A)) / (white * 0xff)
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

// Color returns a cell's own colour, unfaded, or that of the nearest pen. It is false if the look has no such
// colours, and may be if the cell is empty.
func (m *CellMaterial) Color(cell image.Point) (color.NRGBA, bool) {
	if !m.look.OwnColors {
		return color.NRGBA{}, false
	}
	c, has := m.levels.color(cell)
	c.A = 0xff
	return nearestPen(m.pens, c), has
}

// Area returns the share of its full area that a cell has, from 0 to 1. It is 1 unless the look sizes cells.
func (m *CellMaterial) Area(cell image.Point) float64 {
	sizing := &m.look.Sizing
	switch {
	case sizing.Top == 0:
		return 1
	case sizing.Tones:
		c, _ := m.sizes.color(cell)
		return sizing.areaOfTone(c)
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
	if c, has := m.Color(cell); has {
		m.look.recolor(&m.altered, c)
	}
	return &m.altered
}

// recolor gives one of the table's shades another colour, which fades as far as the shade's did. A trail that has
// colours of its own keeps them.
func (l *Look) recolor(s *shade, c color.NRGBA) {
	if s.Strength < 1 && l.mixes {
		return
	}
	s.Unfaded = c
	s.unfaded = light.Of(c)
	if s.faded > 0 {
		fade := func(own, ground uint8) uint8 {
			return uint8(float32(own) + s.faded*(float32(ground)-float32(own)) + 0.5)
		}
		c = color.NRGBA{R: fade(c.R, l.background.R), G: fade(c.G, l.background.G), B: fade(c.B, l.background.B)}
	}
	c.A = s.Color.A
	s.Color = c
	s.light = light.Of(c)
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
