package scene

import (
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/suggest"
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
}

func (k *styleKeys) fields() []field {
	return []field{
		k.palette.field("palette", either(scalar(parsePalette), colorList), "A palette's name, or a list of colours from newborn to old."),
		k.span.field("span", between(1, palette.MaxSpan), "The age at which a cell reaches the last colour."),
		k.curve.field("curve", choice("curve", option[palette.Curve]{"linear", palette.Linear}, option[palette.Curve]{"log", palette.Log}),
			"How ages are spread along the palette. log gives the young more of it."),
		k.trail.field("trail", between(0, palette.MaxSpan), "Generations over which a dead cell fades."),
		k.background.field("background", opaqueColor, "The colour of empty space."),
		k.shape.field("shape", choice("shape", option[render.Shape]{"square", render.Square}, option[render.Shape]{"circle", render.Circle}),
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

func (c *checker) resolveStyle(k styleKeys) render.Style {
	fallback, _ := palette.Named(defaultPalette)
	p := k.palette.or(fallback)
	table, err := palette.Ramp{
		Colors: p.Colors, Background: k.background.or(p.Background),
		Span: k.span.or(defaultSpan), Curve: k.curve.or(palette.Log), Trail: k.trail.or(p.Trail),
	}.Table()
	if err != nil {
		c.mistakes = append(c.mistakes, mistake.From(err))
	}
	return render.Style{Colors: table, Shape: k.shape.value, Gap: bigint.Float(k.gap.or(defaultGap))}
}
