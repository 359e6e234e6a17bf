package scene

import (
	"cmp"
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/palette"
)

const (
	defaultPenMillimetres = 0.4
	maxPenPixels          = 500
)

var defaultHatchAngle = big.NewRat(45, 1)

// penKeys are those of a style that are for a plotter.
type penKeys struct {
	pens     setting[palette.Palette]
	penWidth setting[units.Length]
	hatch    setting[hatchKeys]
}

// hatchKeys is a hatching, as it was written.
type hatchKeys struct {
	off     bool
	spacing setting[units.Length]
	angle   setting[*big.Rat]
}

func (k *hatchKeys) table() []key {
	return []key{
		k.spacing.key("spacing", length, "The distance from one line to the next, such as 0.8mm."),
		k.angle.key("angle", scalar(parseAngle), "The first pen's direction, in degrees clockwise from horizontal."),
	}
}

var hatching = either(
	refined(boolean, func(on bool) (hatchKeys, error) { return hatchKeys{off: !on}, nil }),
	section[hatchKeys](),
)

// toward blends the angles of two hatchings, and their spacings if both give one.
func (k hatchKeys) toward(other any, t float64) any {
	to := other.(hatchKeys)
	if k.off || to.off {
		return k
	}
	if k.spacing.ok && to.spacing.ok {
		k.spacing.value = blend(k.spacing.value, to.spacing.value, t).(units.Length)
	}
	angle := blend(k.angle.or(defaultHatchAngle), to.angle.or(defaultHatchAngle), t)
	k.angle = setting[*big.Rat]{value: angle.(*big.Rat), ok: true}
	return k
}

func (k *penKeys) penTable() []key {
	return animated(
		k.pens.key("pens", orPaletteFile(colorList),
			"Flat inks for a plotter, which share the ages evenly. Cells become outlines."),
		k.penWidth.key("pen_width", length, "The width of the pens' lines, such as 0.5mm."),
		k.hatch.key("hatch", hatching, "Pens fill with lines: true, or as in {spacing: 0.8mm, angle: 45}."),
	)
}

func (c *checker) resolvePens(s *Style, k styleKeys, canvas Canvas) {
	if !k.pens.given() {
		c.needs(k.penWidth.node, "style.pen_width", "style.pens")
		if !k.hatch.value.off {
			c.needs(k.hatch.node, "style.hatch", "style.pens")
		}
		return
	}
	c.exclude("style.pens", namedNodes{
		"style.palette": k.palette.node, "style.glow": k.glow.node, "style.trail_palette": k.trailPalette.node,
	})
	s.Pens = true
	s.Unfading = true
	s.PenWidth = canvas.Pixels(k.penWidth.value)
	if canvas.DPI > 0 {
		c.checkUnit(k.penWidth)
		s.PenWidth = cmp.Or(s.PenWidth, defaultPenMillimetres/25.4*canvas.DPI)
	}
	s.PenWidth = min(s.PenWidth, maxPenPixels)
	if k.hatch.ok && !k.hatch.value.off {
		s.Hatch = c.resolveHatch(k.hatch.value, canvas)
	}
}

func (c *checker) resolveHatch(k hatchKeys, canvas Canvas) paint.Hatching {
	h := paint.Hatching{On: true, Angle: bigint.Float(k.angle.or(defaultHatchAngle))}
	if !k.spacing.ok {
		return h
	}
	h.Spacing = min(canvas.Pixels(k.spacing.value), maxCanvasSide)
	if canvas.DPI > 0 && k.spacing.value.Bare() {
		c.checkUnit(k.spacing)
	} else if h.Spacing < 1 {
		c.fail(k.spacing.node, mistake.New("the lines of a hatching must be at least one pixel apart",
			"use a wider spacing, or a higher canvas.dpi"))
	}
	return h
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
