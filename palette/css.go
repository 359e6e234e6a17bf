package palette

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/mazznoer/csscolorparser"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

var cssFunction = lazyregexp.New(`(?s)^([a-z]+)\s*\((.*)\)$`)

// parseCSS reads a colour in lower case. It mends the parser where that departs from CSS Color 4: it has no
// "none", takes a bare number for a fraction, lets lightness pass white, and gives Lab the white point D65.
func parseCSS(text string) (csscolorparser.Color, error) {
	m := cssFunction.FindStringSubmatch(text)
	if m == nil {
		return csscolorparser.Parse(text)
	}
	name := m[1]
	parts := strings.FieldsFunc(strings.ReplaceAll(m[2], "none", "0"), func(r rune) bool {
		return r == ',' || r == '/' || unicode.IsSpace(r)
	})
	if len(parts) < 3 {
		return csscolorparser.Parse(text)
	}
	switch name {
	case "hsl", "hsla", "hwb":
		markPercentages(parts[1:3], !strings.Contains(text, ","))
	case "hsv", "hsva", "hwba":
		markPercentages(parts[1:3], false)
	case "oklab", "oklch":
		if amount(parts[0], 1) > 1 {
			parts[0] = "1"
		}
	}
	parsed, err := csscolorparser.Parse(name + "(" + strings.Join(parts, " ") + ")")
	switch {
	case err != nil:
	case name == "lab" || name == "lch":
		c := cieColor(name, parts)
		parsed = csscolorparser.Color{R: c.R, G: c.G, B: c.B, A: parsed.A}
	case name == "hwb": // whiteness and blackness keep their proportion above 100%
		white, black := max(amount(parts[1], 1), 0), max(amount(parts[2], 1), 0)
		if white+black > 1 {
			grey := white / (white + black)
			parsed = csscolorparser.Color{R: grey, G: grey, B: grey, A: parsed.A}
		}
	}
	return parsed, err
}

// markPercentages gives bare numbers their percent signs. In a form that CSS does not have, such as
// hsl(32, 1, 0.5), numbers that could all be fractions are left to be read so.
func markPercentages(parts []string, isCSS bool) {
	if !isCSS && amount(parts[0], 1) <= 1 && amount(parts[1], 1) <= 1 {
		return
	}
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(part, "%") + "%"
	}
}

// amount returns a number, or a percentage of some whole. It is NaN for any other text.
func amount(text string, whole float64) float64 {
	digits, percent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil:
		return math.NaN()
	case percent:
		return value / 100 * whole
	}
	return value
}

var wholeTurns = map[string]float64{"": 360, "deg": 360, "grad": 400, "rad": 2 * math.Pi, "turn": 1}

func radians(text string) float64 {
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	return amount(digits, 0) / wholeTurns[text[len(digits):]] * 2 * math.Pi
}

// cieColor returns the colour of a lab() or an lch(), whose white is D50.
func cieColor(name string, parts []string) colorful.Color {
	lightness := min(max(amount(parts[0], 100), 0), 100)
	a, b := amount(parts[1], 125), amount(parts[2], 125)
	if name == "lch" {
		chroma := max(amount(parts[1], 150), 0)
		sin, cos := math.Sincos(radians(parts[2]))
		a, b = chroma*cos, chroma*sin
	}
	return colorful.XyzD50(colorful.LabToXyzWhiteRef(lightness/100, a/100, b/100, colorful.D50))
}
