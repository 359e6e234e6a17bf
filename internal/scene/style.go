package scene

import (
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/suggest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
	"github.com/lifereel/lifereel/render"
)

type styleKeys struct {
	palette     setting[palette.Palette]
	span, trail setting[int]
	curve       setting[palette.Curve]
	background  setting[color.NRGBA]
	shape       setting[render.Shape]
	gap         setting[*big.Rat]
	colorBy     setting[render.ColorBy]
}

func (k *styleKeys) fields() []field {
	return []field{
		k.palette.field("palette", either(scalar(parsePalette), colorList), "A palette's name, or a list of colours from newborn to old."),
		k.colorBy.field("color_by", choice("thing to colour by", map[string]render.ColorBy{"age": render.Age, "state": render.State}),
			"What picks a cell's colour."),
		k.span.field("span", between(1, palette.MaxSpan), "The age at which a cell reaches the last colour."),
		k.curve.field("curve", choice("curve", map[string]palette.Curve{"linear": palette.Linear, "log": palette.Log}),
			"How ages are spread along the palette. log gives the young more of it."),
		k.trail.field("trail", between(0, palette.MaxSpan), "Generations over which a dead cell fades."),
		k.background.field("background", opaqueColor, "The colour of empty space."),
		k.shape.field("shape", choice("shape", map[string]render.Shape{"square": render.Square, "circle": render.Circle}),
			"The outline of a cell."),
		k.gap.field("gap", share, "The space between cells, from 0 to 1 of a cell."),
	}
}

const (
	defaultPalette = "ember"
	defaultSpan    = 12
)

var (
	defaultGap  = big.NewRat(1, 10)
	opaqueColor = scalar(parseOpaque)
	colorList   = refined(oneOrMore(opaqueColor), func(colors []setting[color.NRGBA]) (palette.Palette, error) {
		return palette.Of(valuesOf(colors)...), nil
	})
)

func parseOpaque(text string) (color.NRGBA, error) {
	c, err := palette.ParseColor(text)
	if err == nil && c.A != 0xff {
		return c, mistake.New("the colour "+mistake.Quote(text)+" is not opaque", "leave out its alpha")
	}
	return c, err
}

// parsePalette reads a palette's name, or a single colour.
func parsePalette(text string) (palette.Palette, error) {
	if p, ok := palette.Named(text); ok {
		return p, nil
	}
	if c, err := parseOpaque(text); err == nil {
		return palette.Of(c), nil
	}
	var names []string
	for _, p := range palette.All() {
		names = append(names, p.Name)
	}
	return palette.Palette{}, mistake.New("unknown palette "+mistake.Quote(text),
		suggest.Hint(text, names, `"lifereel list palettes" shows the names; or list colours, as in [gold, crimson]`))
}

func (c *checker) resolveStyle(k styleKeys, rule life.Rule) render.Style {
	fallback, _ := palette.Named(defaultPalette)
	p, colorBy := k.palette.or(fallback), render.Age
	if rule.States() > 2 && !k.span.given() {
		colorBy = render.State
	}
	ramp := palette.Ramp{Colors: p.Colors, Background: k.background.or(p.Background), Span: k.span.or(defaultSpan), Curve: palette.Log, Trail: p.Trail}
	if colorBy = k.colorBy.or(colorBy); colorBy == render.State {
		if ramp.Span, ramp.Curve = max(rule.States()-2, 1), palette.Linear; k.span.given() {
			c.conflict(k.span.node, "style.color_by: state", "style.span")
		}
	}
	if rule.Decays() {
		ramp.Trail = 0 // the dying states are one already
	}
	ramp.Curve, ramp.Trail = k.curve.or(ramp.Curve), k.trail.or(ramp.Trail)
	table, err := ramp.Table()
	if err != nil {
		c.mistakes = append(c.mistakes, mistake.From(err))
	}
	return render.Style{Colors: table, ColorBy: colorBy, Shape: k.shape.value, Gap: bigint.Float(k.gap.or(defaultGap))}
}
