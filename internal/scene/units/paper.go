package units

import (
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Length is a distance on a canvas.
type Length struct {
	amount *big.Rat // nil is no distance
	unit   string
}

var (
	millimetres = map[string]*big.Rat{
		"mm": big.NewRat(1, 1), "cm": big.NewRat(10, 1), "m": big.NewRat(1000, 1), "pt": big.NewRat(254, 720),
		"in": big.NewRat(254, 10), "inch": big.NewRat(254, 10), "inches": big.NewRat(254, 10), `"`: big.NewRat(254, 10),
	}
	lengthSyntax = regexp.MustCompile(`^([0-9./ _]+?(?:e\d+)?)\s*([a-z"]*)$`)
)

// ParseLength reads a distance such as "3mm", "0.5in", "12pt" or "40px". With no unit it is in pixels.
func ParseLength(text string) (Length, error) {
	if m := lengthSyntax.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); m != nil && (m[2] == "" || m[2] == "px" || millimetres[m[2]] != nil) {
		if amount, err := Number(m[1]); err == nil {
			return Length{amount, m[2]}, nil
		}
	}
	if negativeAmount.MatchString(text) {
		return Length{}, outOfRange(text, -1, "a length cannot be below 0")
	}
	return Length{}, unreadable(text, "a length", "give a number and its unit, as in 3mm, 2cm, 0.5in, 12pt or 40px")
}

// Bare reports whether the length is above 0 and was written with no unit.
func (l Length) Bare() bool { return l.amount != nil && l.amount.Sign() > 0 && l.unit == "" }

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
	return bigint.Product(bigint.Quotient(bigint.Product(l.amount, millimetres[l.unit]), millimetres["in"]), dpi)
}

// Millimetres returns the length in millimetres, at so many pixels to the inch.
func (l Length) Millimetres(dpi *big.Rat) *big.Rat {
	return bigint.Product(bigint.Quotient(l.Pixels(dpi), dpi), millimetres["in"])
}

var namedSizes = map[string]string{
	"a0": "841x1189mm", "a1": "594x841mm", "a2": "420x594mm", "a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "a6": "105x148mm",
	"b0": "1000x1414mm", "b1": "707x1000mm", "b2": "500x707mm", "b3": "353x500mm", "b4": "250x353mm", "b5": "176x250mm",
	"letter": "8.5x11in", "legal": "8.5x14in", "tabloid": "11x17in",
	"480p": "854x480", "720p": "1280x720", "1080p": "1920x1080", "1440p": "2560x1440", "2160p": "3840x2160", "4k": "3840x2160", "8k": "7680x4320",
}

var (
	orientationSyntax = regexp.MustCompile(`^(.*?)[ ,-]*(landscape|portrait)?$`)
	canvasSyntax      = regexp.MustCompile(`^(.+?)\s*[x×*]\s*([0-9.].*)$`)
)

// ParseCanvas reads a canvas's size: "1920x1080", "1080p", "A4", "A4 landscape" or "50x70cm".
func ParseCanvas(text string) (size [2]Length, err error) {
	failure := unreadable(text, "a canvas's size",
		suggest.Hint(text, slices.Sorted(maps.Keys(namedSizes)), "write pixels as in 1920x1080 or 1080p, or paper as in A4, A3 landscape, letter or 50x70cm"))
	parts := orientationSyntax.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	if named := namedSizes[parts[1]]; named != "" {
		parts[1] = named
	}
	sides := canvasSyntax.FindStringSubmatch(parts[1])
	if sides == nil {
		return size, failure
	}
	for i := range size {
		if size[i], err = ParseLength(sides[i+1]); err != nil {
			return size, failure
		}
	}
	if size[0].unit == "" {
		size[0].unit = size[1].unit
	}
	switch {
	case size[0].amount.Sign() == 0 || size[1].amount.Sign() == 0:
		return size, noArea(text)
	case size[0].Real() != size[1].Real() || !size[0].Real() && (!size[0].amount.IsInt() || !size[1].amount.IsInt()):
		return size, failure
	}
	anyDPI := big.NewRat(1, 1)
	if wide := size[0].Pixels(anyDPI).Cmp(size[1].Pixels(anyDPI)) > 0; parts[2] != "" && wide != (parts[2] == "landscape") {
		size[0], size[1] = size[1], size[0]
	}
	return size, nil
}
