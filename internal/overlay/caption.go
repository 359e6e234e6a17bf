package overlay

import "github.com/lifereel/lifereel/internal/surface"

// caption is text with live figures.
type caption struct {
	manner
	text   Template
	widest Tally
	align  float64
	floats bool
	box    surface.Box
}

func (c *caption) fit(width float64) surface.Point {
	return c.wrap(c.text.Fill(c.widest), width).extent()
}

func (c *caption) settle(box surface.Box) { c.box = box }

func (c *caption) draw(s *sketch, m *Moment) {
	// The slack keeps rounding from breaking a line that was measured to fit.
	p := c.wrap(c.text.Fill(m.Tally), c.box.Width()+0.5)
	if c.floats {
		c.backing(s, placed(p.extent(), c.box, c.align, 0))
	}
	s.texts(c.or(c.ink), p.in(c.box, c.align)...)
}
