package scene

import (
	"cmp"
	"image/color"
	"maps"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// resolveRamp returns the colours of a kind's levels.
func (c *checker) resolveRamp(k styleKeys, kind field.Kind, rule life.Rule) palette.Ramp {
	if kind == (field.State{}) && rule.Abilities().Automaton {
		return c.resolveStateRamp(k, rule)
	}
	fallback, _ := palette.Named(defaultPalette)
	p := k.palette.or(scheme{Palette: fallback})
	traits := kind.Traits()
	ramp := palette.Ramp{
		Colors:     p.Colors,
		Background: k.background.or(p.Background),
		Span:       defaultSpan,
		Curve:      palette.Log,
		Trail:      cmp.Or(k.defaults.trail, p.Trail),
		Faint:      k.defaults.faintTrail,
	}
	if ramp.Faint && kind == (field.Age{}) { // a state's colour still means something when it fades
		ramp.TrailColors = p.TrailColors
	}
	smooth := k.shape.value == paint.Contour
	if pens := k.pens.value.Colors; k.pens.ok {
		ramp = palette.Ramp{Colors: pens, Flat: true, Background: k.background.or(white), Span: max(len(pens)-1, 1)}
	}
	if k.pens.ok && smooth {
		ramp.Span = defaultSpan
		ramp.Curve = palette.Log
	}
	if top := kind.Top(rule); top > 0 {
		ramp.Span = min(top, palette.MaxSpan)
		ramp.Curve = palette.Linear
	}
	if (traits.Gathers || traits.Continuous) && smooth { // relief would show the stairs between fewer levels
		ramp.Span = palette.MaxSpan
	}
	if !traits.Historic || rule.Decays() { // dying states are a trail already
		ramp.Trail = 0
	}
	if traits.Rising && !k.pens.ok {
		ramp.Colors = p.picked(func(end palette.Palette) []color.NRGBA {
			return faintestFirst(end, k.background.or(end.Background))
		})
	}
	if traits.Fates {
		ramp.Colors = colorsOfFates(ramp, k.palette.ok || k.pens.ok)
		ramp.Flat = true
	}
	unused := unusedBy(traits, k)
	if trail := unused["style.trail"]; trail != nil && !k.colorBy.given() && rule.Abilities().Continuous {
		c.fail(trail, mistake.New("under Lenia, colours go by each cell's value, which has no trail",
			"add color_by: age, or remove this"))
		delete(unused, "style.trail")
	}
	c.exclude("style.color_by: "+kind.Name(), unused)
	ramp.Span = k.span.or(ramp.Span)
	ramp.Curve = k.curve.or(ramp.Curve)
	return c.stepped(k.withTrail(ramp), k.stepKeys)
}

// withTrail returns a ramp with whatever a style says of its trail.
func (k styleKeys) withTrail(ramp palette.Ramp) palette.Ramp {
	if own := k.trailPalette; own.ok {
		ramp.Trail = longTrail
		ramp.Faint = own.value.Name != ""
		ramp.TrailColors = own.value.Colors
		if ramp.Faint { // a built-in palette's other colours were made for the living
			ramp.TrailColors = own.value.TrailColors
		}
	}
	ramp.Trail = k.trail.or(ramp.Trail)
	return ramp
}

// unusedBy returns the keys of a style that would do nothing for a kind of levels.
func unusedBy(traits field.Traits, k styleKeys) namedNodes {
	unused := namedNodes{}
	if !traits.Adjustable {
		unused["style.span"] = k.span.node
	}
	noTrail := k.trail.ok && k.trail.value == 0
	if !traits.Historic && !noTrail {
		unused["style.trail"] = k.trail.node
	}
	if !traits.Historic {
		unused["style.trail_palette"] = k.trailPalette.node
	}
	if traits.Fates {
		unused["style.curve"] = k.curve.node
		maps.Copy(unused, k.stepNodes())
	}
	return unused
}

// colorsOfFates returns one for each level of a ramp: evenly along it if the scene chose it.
func colorsOfFates(ramp palette.Ramp, chosen bool) []color.NRGBA {
	colors := fateColors(ramp.Background)
	if chosen {
		for i := range colors {
			colors[i] = ramp.At(float64(i) / float64(field.Crowded))
		}
	}
	if ramp.Span == int(field.Fading) {
		colors = append(colors, color.NRGBA{0x8a, 0x8d, 0x96, 0xff})
	}
	return colors
}
