package scene

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/contour"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene/units"
)

const (
	maxSmooth = 20
	// leastContourLines is how many steps pens draw, unless the scene says.
	leastContourLines = 8
)

var (
	defaultSmooth    = big.NewRat(3, 2)
	continuousSmooth = big.NewRat(5, 4)
	defaultLight     = big.NewRat(315, 1)
)

// contourKeys are those of a style that are for one smooth surface.
type contourKeys struct {
	smooth, relief, light setting[*big.Rat]
}

func (k *contourKeys) contourTable() []key {
	return animated(
		k.smooth.key("smooth", scalar(parseSmooth), "The softness of a contour, in cells."),
		k.relief.key("relief", share, "Lights a contour as hills, from 0 to 1."),
		k.light.key("light", scalar(parseAngle), "Where the light comes from, in degrees clockwise from the top."),
	)
}

func parseSmooth(text string) (*big.Rat, error) {
	cells, err := units.Number(text)
	if err == nil && (cells.Sign() < 0 || cells.Cmp(big.NewRat(maxSmooth, 1)) > 0) {
		return nil, mistake.Newf("smooth must be from 0 to %d cells", maxSmooth).Try("1.5 is usual")
	}
	return cells, err
}

func isZero(s setting[*big.Rat]) bool { return s.ok && s.value.Sign() == 0 }

// resolveContour settles the surface of a style that knows its shape and its levels. It returns the keys with a
// contour's own defaults.
func (c *checker) resolveContour(s *Style, k styleKeys) styleKeys {
	if !k.relief.given() && !k.solid.given() {
		c.needs(k.light.node, "style.light", "style.relief or style.solid")
	}
	if s.Shape != paint.Contour {
		c.refuseContourKeys(k)
		return k
	}
	traits := s.Levels.Kind.Traits()
	c.refuseCellKeys(k, traits)
	if traits.Continuous {
		k.smooth = k.smooth.defaulting(continuousSmooth)
	}
	s.Surface = paint.Surface{
		Form:   formOf(traits),
		Smooth: bigint.Float(k.smooth.or(defaultSmooth)),
		Relief: bigint.Float(k.relief.or(new(big.Rat))),
		Light:  bigint.Float(k.light.or(defaultLight)),
	}
	s.Gap = 0
	s.Tween = k.tween.or(true)
	k.trail = k.trail.defaulting(0)
	if k.pens.ok && !k.steps.given() {
		k.steps = setting[int]{value: max(len(k.pens.value.Colors), leastContourLines), ok: true}
	}
	return k
}

// refuseContourKeys reports those that a style of cells has.
func (c *checker) refuseContourKeys(k styleKeys) {
	if k.shape.given() && !k.shape.ok {
		return
	}
	c.needs(k.smooth.node, "style.smooth", "style.shape: contour")
	if !isZero(k.relief) {
		c.needs(k.relief.node, "style.relief", "style.shape: contour")
	}
	if k.pens.given() {
		c.needs(k.steps.node, "style.steps with pens", "style.shape: contour")
	}
}

// refuseCellKeys reports those that a contour has no use for.
func (c *checker) refuseCellKeys(k styleKeys, traits field.Traits) {
	if traits.Fates {
		err := mistake.New("fates are marks on cells, and a contour has none", "choose another shape or color_by")
		c.fail(k.colorBy.node, err)
	}
	if k.gap.ok && !isZero(k.gap) {
		err := mistake.New("a contour has no cells to leave a gap between",
			"remove this, or write gap: 0 for the contour")
		c.fail(k.gap.node, err)
	}
	if k.trailPalette.given() {
		err := mistake.New("a contour's trail melts away, and has no colours of its own", "remove this")
		c.fail(k.trailPalette.node, err)
	}
	if k.pens.given() && !isZero(k.relief) {
		c.exclude("style.pens", namedNodes{"style.relief": k.relief.node})
	}
}

func formOf(traits field.Traits) contour.Form {
	switch {
	case traits.Continuous:
		return contour.Valued
	case traits.Rising:
		return contour.Heaped
	case traits.Gathers:
		return contour.Sweeping
	}
	return contour.Sinking
}
