package scene

import (
	"image/color"
	"path/filepath"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/scene/swatches"
	"github.com/lifereel/lifereel/palette"
)

var (
	opaqueColor = scalar(parseOpaque).shaped(colorSchema)
	colorList   = refined(
		atMost(swatches.Most, "colours", oneOrMore(opaqueColor)),
		func(colors []setting[color.NRGBA]) (palette.Palette, error) {
			return palette.Of(valuesOf(colors)...), nil
		},
	)
)

// paletteKind reads a palette's name, a list of colours, or a file of them.
func paletteKind() kind[palette.Palette] {
	return orPaletteFile(either(scalar(parsePalette).offering(paletteNames), colorList))
}

func parseOpaque(text string) (color.NRGBA, error) {
	c, err := palette.ParseColor(text)
	if err == nil && c.A != 0xff {
		return c, mistake.New("the colour "+mistake.Quote(text)+" is not opaque", "leave out its alpha")
	}
	return c, err
}

func paletteNames() (names []string) {
	for _, p := range palette.All() {
		names = append(names, p.Name)
	}
	return names
}

// parsePalette reads a palette's name, or a single colour.
func parsePalette(text string) (palette.Palette, error) {
	if p, ok := palette.Named(text); ok {
		return p, nil
	}
	if c, err := parseOpaque(text); err == nil {
		return palette.Of(c), nil
	}
	const otherwise = `"lifereel list palettes" shows the names; or list colours, as in [gold, crimson]`
	hint := suggest.Hint(text, paletteNames(), otherwise)
	if filepath.Ext(text) != "" {
		hint = "for a file, write {file: " + text + "}"
	}
	return palette.Palette{}, mistake.New("unknown palette "+mistake.Quote(text), hint)
}

func parseBackground(text string) (color.NRGBA, error) {
	c, err := palette.ParseColor(text)
	switch {
	case err != nil || c.A == 0xff:
		return c, err
	case c.A > 0:
		return c, mistake.New("a background cannot be partly transparent", "leave out its alpha, or write transparent")
	}
	return color.NRGBA{}, nil
}

var white = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

// fateColors returns a colour for each field.Fate. They differ in lightness, as well as in hue.
func fateColors(background color.NRGBA) []color.NRGBA {
	if light.Pale(background) {
		return []color.NRGBA{
			{0x00, 0x8a, 0x5e, 0xff}, {0x1b, 0x2a, 0x57, 0xff}, {0xa3, 0xcd, 0xf0, 0xff}, {0xe0, 0x56, 0x24, 0xff},
		}
	}
	return []color.NRGBA{
		{0x5f, 0xe3, 0xa1, 0xff}, {0xf4, 0xf1, 0xe8, 0xff}, {0x3a, 0x66, 0xc9, 0xff}, {0xff, 0x8a, 0x4c, 0xff},
	}
}

// gridColor returns a faint line for a background.
func gridColor(background color.NRGBA) color.NRGBA {
	switch {
	case background.A == 0:
		return color.NRGBA{0xa0, 0xa0, 0xa0, 0xff}
	case light.Pale(background):
		return palette.Blend(background, color.NRGBA{A: 0xff}, 0.22)
	}
	const step = 36
	lighter := func(channel uint8) uint8 { return min(channel, 0xff-step) + step }
	return color.NRGBA{lighter(background.R), lighter(background.G), lighter(background.B), 0xff}
}
