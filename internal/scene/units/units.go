// Package units reads the numbers, sizes and times that users type. Numbers are read from their
// text, never through a float.
package units

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// maxBits is a little above 10^1000.
const maxBits = 3330

var (
	decimalSyntax = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?$`)
	powerSyntax   = regexp.MustCompile(`^(\d{1,9})(?:\^|\*\*)(\d{1,4})$`)
	commaInNumber = regexp.MustCompile(`\d,\d`)
)

// unreadable names a comma in a number, and otherwise says what was wanted.
func unreadable(text, wanted, hint string) *mistake.Mistake {
	if commaInNumber.MatchString(text) {
		return mistake.New(mistake.Quote(text)+" has a comma in a number",
			"write decimals with a point, as in 0.5, and thousands with no comma, as in 1000")
	}
	return mistake.New("expected "+wanted+", not "+mistake.Quote(text), hint)
}

// outOfRange says which way a value that could be read has missed. side is negative if it is too small.
func outOfRange(text string, side int, hint string) *mistake.Mistake {
	if side < 0 {
		return mistake.New(mistake.Quote(text)+" is too small", hint)
	}
	return mistake.New(mistake.Quote(text)+" is too large", hint)
}

var (
	negativeAmount = regexp.MustCompile(`^\s*[-−][\d.]`)
	zeroAmount     = regexp.MustCompile(`(?i)^\s*0+(\.0*)?[\s/]*[a-z]*\s*$`)
)

// notAboveZero is [unreadable] for an amount that must be above 0, with or without a unit.
func notAboveZero(text, wanted, hint string) *mistake.Mistake {
	if negativeAmount.MatchString(text) || zeroAmount.MatchString(text) {
		return outOfRange(text, -1, hint)
	}
	return unreadable(text, wanted, hint)
}

// Number reads a decimal ("0.35", "1e9", "1_000"), a power ("2^92") or a fraction ("30000/1001").
func Number(text string) (*big.Rat, error) {
	top, bottom, fraction := strings.Cut(text, "/")
	n := plainNumber(top)
	if fraction && n != nil {
		if d := plainNumber(bottom); d != nil && d.Sign() > 0 {
			n = bigint.Quotient(n, d)
		} else {
			n = nil
		}
	}
	switch {
	case n == nil:
		return nil, unreadable(text, "a number", "write it in digits, as in 25 or 0.5")
	case max(n.Num().BitLen(), n.Denom().BitLen()) > maxBits:
		return nil, mistake.New("the number "+mistake.Quote(text)+" is too long", "a number can have up to 1,000 digits")
	}
	return n, nil
}

func plainNumber(text string) *big.Rat {
	text = strings.NewReplacer("_", "", "−", "-").Replace(strings.TrimSpace(text))
	if m := powerSyntax.FindStringSubmatch(text); m != nil {
		base, _ := strconv.Atoi(m[1])
		exponent, _ := strconv.Atoi(m[2])
		return bigint.Rat(new(big.Int).Exp(bigint.Of(base), bigint.Of(exponent), nil))
	}
	if len(text) > 4000 || !decimalSyntax.MatchString(text) {
		return nil
	}
	n, _ := new(big.Rat).SetString(text)
	return n
}

// Positive reads a number above 0.
func Positive(text string) (*big.Rat, error) {
	n, err := Number(text)
	if err == nil && n.Sign() <= 0 {
		return nil, outOfRange(text, -1, "use a number above 0")
	}
	return n, err
}

// Share reads a number from 0 to 1, or a percentage.
func Share(text string) (*big.Rat, error) {
	digits, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	n, err := Number(digits)
	if err == nil && percent {
		n = bigint.Product(n, big.NewRat(1, 100))
	}
	switch {
	case err != nil:
		return nil, unreadable(text, "a number from 0 to 1", "write 0.25 or 25% for a quarter")
	case n.Sign() < 0 || n.Cmp(big.NewRat(1, 1)) > 0:
		return nil, outOfRange(text, n.Sign(), "use a number from 0 to 1, such as 0.25 or 25% for a quarter")
	}
	return n, nil
}

// Integer reads a whole number of any size.
func Integer(text string) (*big.Int, error) {
	n, err := Number(text)
	if err != nil {
		return nil, err
	}
	if !n.IsInt() {
		return nil, unreadable(text, "a whole number", "leave out the fraction")
	}
	return n.Num(), nil
}

// Generation reads a whole number from 0 up.
func Generation(text string) (*big.Int, error) {
	n, err := Integer(text)
	if err == nil && n.Sign() < 0 {
		return nil, outOfRange(text, -1, "generations count from 0")
	}
	return n, err
}

// Between reads a whole number from low to high.
func Between(text string, low, high int) (int, error) {
	n, err := Integer(text)
	hint := fmt.Sprintf("use a whole number from %d to %d", low, high)
	switch {
	case err != nil:
		return 0, unreadable(text, "a whole number", hint)
	case bigint.Above(n, high):
		return 0, outOfRange(text, 1, hint)
	case !bigint.Above(n, low-1):
		return 0, outOfRange(text, -1, hint)
	}
	return int(n.Int64()), nil
}

var sizeSyntax = regexp.MustCompile(`(?i)^(\d{1,18})\s*[x×*]\s*(\d{1,18})\s*(?:px)?$`)

// Size reads a width and a height, each at least 1, such as "1920x1080".
func Size(text string) (width, height int, err error) {
	m := sizeSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return 0, 0, unreadable(text, "a size", "write the width and height with an x between, as in 640x480")
	}
	width, _ = strconv.Atoi(m[1])
	height, _ = strconv.Atoi(m[2])
	if width == 0 || height == 0 {
		return 0, 0, noArea(text)
	}
	return width, height, nil
}

func noArea(text string) error {
	return mistake.New("the size "+mistake.Quote(text)+" has no area", "make both sides at least 1")
}

var bytesSyntax = regexp.MustCompile(`(?i)^(.*?)\s*([kmgt]?)(i?)(?:b|bytes)?$`)

// Bytes reads an amount of memory or a file size, such as "2MB" (millions), "2MiB" or "500 kB".
func Bytes(text string) (int64, error) {
	m := bytesSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if m != nil && (m[2] != "" || m[1] != strings.TrimSpace(text)) {
		n, err := Positive(m[1])
		for i := strings.Index(" kmgt", strings.ToLower(m[2])); i > 0 && err == nil; i-- {
			n = bigint.Scaled(n, 1000+24*len(m[3]))
		}
		if err == nil && !bigint.Ceil(n).IsInt64() {
			return 0, outOfRange(text, 1, "give a size such as 500kB, 2MB or 4GB")
		}
		if err == nil {
			return bigint.Ceil(n).Int64(), nil
		}
	}
	return 0, notAboveZero(text, "a size in bytes", "give a number above 0 and its unit, as in 500kB, 2MB or 4GB")
}

// Range reads a whole number, or two of them as "A..B", from least to most.
func Range(text string, least, most int) (low, high int, err error) {
	first, last, isRange := strings.Cut(text, "..")
	if low, err = Between(first, least, most); err != nil || !isRange {
		return low, low, err
	}
	high, err = Between(last, least, most)
	if err == nil && high < low {
		err = mistake.New("the range "+mistake.Quote(text)+" runs downward", "put the smaller number first")
	}
	return low, high, err
}
