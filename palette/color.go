// Package palette maps a cell's age to a colour.
//
// Take a built-in palette from [Named], or read colours with [ParseColor]. Describe the gradient
// with a [Ramp], then call [Ramp.Table] once, before drawing. Blending happens there, in OkLab, so a
// cell costs one lookup.
//
// Ages past the end of a [Table] take its last colour. A Table never changes once built and may be
// shared between goroutines.
package palette

import (
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/mazznoer/csscolorparser"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// ParseColor reads a colour as CSS writes it: "#f80", "#ff8800", "tomato", "rgb(255 136 0)",
// "hsl(32 100% 50%)" or "oklch(0.75 0.18 56)"; hwb, lab, lch and oklab too. A colour outside sRGB
// is clamped into it.
func ParseColor(text string) (color.NRGBA, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	parsed, err := parseCSS(lower)
	_, named := csscolorparser.NamedColors[lower]
	// The parser takes bare hex digits, which would make "bad" and "fade" colours.
	bare := !named && lower != "transparent" && !strings.ContainsAny(lower, "#(")
	if err != nil || bare || math.IsNaN(parsed.R+parsed.G+parsed.B+parsed.A) {
		bareHex := err == nil && bare
		return color.NRGBA{}, mistake.New("unknown colour "+mistake.Quote(text), colorHint(lower, bareHex))
	}
	c := toNRGBA(colorful.Color{R: parsed.R, G: parsed.G, B: parsed.B})
	c.A = uint8(math.Round(255 * min(max(parsed.A, 0), 1)))
	return c, nil
}

// colorHint returns the advice for some text, in lower case, that is not a colour.
func colorHint(text string, bareHex bool) string {
	switch {
	case strings.Contains(text, "("):
		return "use rgb, hsl, hwb, lab, lch, oklab or oklch with three numbers, as in hsl(32 100% 50%)"
	case bareHex && len(text) == len("ff8800"):
		return `hex digits need a # before them, and quotes: "#` + text + `"`
	}
	names := slices.Sorted(maps.Keys(csscolorparser.NamedColors))
	return suggest.Hint(text, names, `write a CSS name such as tomato, or hex digits in quotes, as in "#ff8800"`)
}

func toColorful(c color.NRGBA) colorful.Color {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
}

func toNRGBA(c colorful.Color) color.NRGBA {
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: 255}
}

// Blend returns the colour that lies the fraction t of the way from a to b in OkLab. The ends are
// exact, which a trip through OkLab is not. Toward a transparent b, only a's alpha changes.
func Blend(a, b color.NRGBA, t float64) color.NRGBA {
	switch {
	case t <= 0 || a == b:
		return a
	case t >= 1:
		return b
	case b.A == 0:
		a.A = uint8(math.Round(float64(a.A) * (1 - t)))
		return a
	}
	return toNRGBA(toColorful(a).BlendOkLab(toColorful(b), t))
}

func lightness(c color.NRGBA) float64 {
	l, _, _ := toColorful(c).OkLab()
	return l
}
