package units

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Length is a distance on a canvas.
type Length struct {
	amount *big.Rat // nil is no distance
	unit   string
	// pixels is a further distance, or nil. A blend of pixels and a real length has both.
	pixels *big.Rat
}

var (
	millimetres = map[string]*big.Rat{
		"mm": big.NewRat(1, 1), "cm": big.NewRat(10, 1), "m": big.NewRat(1000, 1), "pt": big.NewRat(254, 720),
		"in": big.NewRat(254, 10), "inch": big.NewRat(254, 10), "inches": big.NewRat(254, 10), `"`: big.NewRat(254, 10),
	}
	lengthSyntax = lazyregexp.New(`^([0-9./ _]+?(?:e\d+)?)\s*([a-z"]*)$`)
)

// ParseLength reads a distance such as "3mm", "0.5in", "12pt" or "40px". With no unit it is in pixels.
func ParseLength(text string) (Length, error) {
	if m := lengthSyntax.FindStringSubmatch(normalized(text)); m != nil {
		amount, err := Number(m[1])
		length := Length{amount: amount, unit: m[2]}
		if err == nil && (length.unit == "" || length.unit == "px" || length.Real()) {
			return length, nil
		}
	}
	if negativeAmount.MatchString(text) {
		return Length{}, outOfRange(text, -1, "a length cannot be below 0")
	}
	return Length{}, unreadable(text, "a length", "give a number and its unit, as in 3mm, 2cm, 0.5in, 12pt or 40px")
}

// ParseOffset reads a length that may be below 0.
func ParseOffset(text string) (Length, error) {
	distance, negative := strings.CutPrefix(normalized(text), "-")
	length, err := ParseLength(strings.TrimPrefix(distance, "+"))
	if err != nil {
		return length, unreadable(text, "a length", "give a number and its unit, as in 0.3mm or -2px")
	}
	if negative {
		length.amount = new(big.Rat).Neg(length.amount)
	}
	return length, nil
}

// Toward returns the length that is the fraction t of the way to another.
func (l Length) Toward(other Length, t *big.Rat) Length {
	along := func(dpi *big.Rat) *big.Rat { return bigint.Along(l.Pixels(dpi), other.Pixels(dpi), t) }
	pixels := along(new(big.Rat))
	return Length{amount: bigint.Difference(along(big.NewRat(1, 1)), pixels), unit: "in", pixels: pixels}
}

// Bare reports whether the length is not 0, and was written with no unit.
func (l Length) Bare() bool { return l.amount != nil && l.amount.Sign() != 0 && l.unit == "" }

// Real reports whether the length has a unit other than pixels.
func (l Length) Real() bool { return millimetres[l.unit] != nil }

// Pixels returns the length in pixels, at so many to the inch.
func (l Length) Pixels(dpi *big.Rat) *big.Rat {
	switch {
	case l.amount == nil:
		return new(big.Rat)
	case !l.Real():
		return l.amount
	}
	inches := bigint.Quotient(bigint.Product(l.amount, millimetres[l.unit]), millimetres["in"])
	return bigint.Sum(bigint.Product(inches, dpi), cmp.Or(l.pixels, new(big.Rat)))
}

// Millimetres returns the length in millimetres, at so many pixels to the inch.
func (l Length) Millimetres(dpi *big.Rat) *big.Rat {
	return bigint.Product(bigint.Quotient(l.Pixels(dpi), dpi), millimetres["in"])
}

var namedSizes = map[string]string{
	"a0": "841x1189mm", "a1": "594x841mm", "a2": "420x594mm", "a3": "297x420mm",
	"a4": "210x297mm", "a5": "148x210mm", "a6": "105x148mm",
	"b0": "1000x1414mm", "b1": "707x1000mm", "b2": "500x707mm", "b3": "353x500mm",
	"b4": "250x353mm", "b5": "176x250mm",
	"letter": "8.5x11in", "legal": "8.5x14in", "tabloid": "11x17in",
	"480p": "854x480", "720p": "1280x720", "1080p": "1920x1080", "1440p": "2560x1440",
	"2160p": "3840x2160", "4k": "3840x2160", "8k": "7680x4320",
}

var (
	orientationSyntax = lazyregexp.New(`^(.*?)[ ,-]*(landscape|portrait)?$`)
	canvasSyntax      = lazyregexp.New(`^(.+?)\s*[x×*]\s*([0-9.].*)$`)
)

// ParseCanvas reads a canvas's size: "1920x1080", "1080p", "A4", "A4 landscape" or "50x70cm".
func ParseCanvas(text string) (size [2]Length, err error) {
	parts := orientationSyntax.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	name, orientation := parts[1], parts[2]
	size, ok := parseSides(cmp.Or(namedSizes[name], name))
	width, height := size[0], size[1]
	switch {
	case !ok:
		return size, notACanvas(text)
	case width.amount.Sign() == 0 || height.amount.Sign() == 0:
		return size, noArea(text)
	case width.Real() != height.Real():
		return size, notACanvas(text)
	case !width.Real() && (!width.amount.IsInt() || !height.amount.IsInt()):
		return size, notACanvas(text)
	}
	anyDPI := big.NewRat(1, 1)
	wide := width.Pixels(anyDPI).Cmp(height.Pixels(anyDPI)) > 0
	if wide && orientation == "portrait" || !wide && orientation == "landscape" {
		return [2]Length{height, width}, nil
	}
	return size, nil
}

// parseSides reads a width and a height. A width with no unit takes the height's.
func parseSides(text string) (size [2]Length, ok bool) {
	m := canvasSyntax.FindStringSubmatch(text)
	if m == nil {
		return size, false
	}
	for i, side := range m[1:] {
		length, err := ParseLength(side)
		if err != nil {
			return size, false
		}
		size[i] = length
	}
	size[0].unit = cmp.Or(size[0].unit, size[1].unit)
	return size, true
}

func notACanvas(text string) error {
	const advice = "write pixels as in 1920x1080 or 1080p, or paper as in A4, A3 landscape, letter or 50x70cm"
	return unreadable(text, "a canvas's size", suggest.Hint(text, slices.Sorted(maps.Keys(namedSizes)), advice))
}
