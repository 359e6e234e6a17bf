package overlay

import (
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
)

// caption is text with live figures.
type caption struct {
	appearance
	text   Template
	widest replay.Tally
	align  float64
	floats bool
	room   float64
	box    surface.Box
}

func (c *caption) fit(width float64) surface.Point {
	c.room = width
	return c.wrap(c.text.Fill(c.widest), width).extent()
}

func (c *caption) settle(box surface.Box) { c.box = box }

func (c *caption) draw(s *drawingList, m *Moment) {
	p := c.wrap(c.text.Fill(m.Tally), c.room)
	if c.floats {
		c.backing(s, placed(p.extent(), c.box, c.align, 0))
	}
	s.texts(c.colorOr(c.ink), p.in(c.box, c.align)...)
}
