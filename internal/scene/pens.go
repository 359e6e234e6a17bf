package scene

import (
	"cmp"
	"image/color"

	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/palette"
)

const (
	defaultPenMillimetres = 0.4
	maxPenPixels          = 500
)

// penKeys are those of a style that are for a plotter.
type penKeys struct {
	pens     setting[palette.Palette]
	penWidth setting[units.Length]
}

func (k *penKeys) penTable() []key {
	return animated(
		k.pens.key("pens", colorList, "Flat inks for a plotter, which share the ages evenly. Cells become outlines."),
		k.penWidth.key("pen_width", length, "The width of the pens' lines, such as 0.5mm."),
	)
}

func (c *checker) resolvePens(s *Style, k styleKeys, canvas Canvas) {
	if !k.pens.given() {
		c.needs(k.penWidth.node, "style.pen_width", "style.pens")
		return
	}
	c.exclude("style.pens", namedNodes{
		"style.palette": k.palette.node, "style.glow": k.glow.node, "style.trail_palette": k.trailPalette.node,
	})
	s.Pens = true
	s.Solid = true
	s.PenWidth = canvas.Pixels(k.penWidth.value)
	if canvas.DPI > 0 {
		c.checkUnit(k.penWidth)
		s.PenWidth = cmp.Or(s.PenWidth, defaultPenMillimetres/25.4*canvas.DPI)
	}
	s.PenWidth = min(s.PenWidth, maxPenPixels)
}

// warnOfLostPens says so if every pen has ages of its own, and the table has no room for them all.
func (c *checker) warnOfLostPens(table *palette.Table) {
	ramp := table.Ramp()
	if ramp.Distinct || ramp.Curve != palette.Linear || ramp.Span < len(ramp.Colors)-1 {
		return
	}
	pens := map[color.NRGBA]bool{}
	for _, pen := range ramp.Colors {
		pens[pen] = true
	}
	for _, shade := range table.Shades() {
		delete(pens, shade.Color)
	}
	if len(pens) > 0 {
		c.warn("a picture has room for only %d of the %d pens, so some ages share one; list fewer",
			len(ramp.Colors)-len(pens), len(ramp.Colors))
	}
}
