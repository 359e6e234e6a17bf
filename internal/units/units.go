// Package units reads the numbers, sizes and times that users type. Numbers are read from their
// text, never through a float.
package units

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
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
		return nil, unreadable(text, "a number above 0", "use a larger number")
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
	if err != nil || n.Sign() < 0 || n.Cmp(big.NewRat(1, 1)) > 0 {
		return nil, unreadable(text, "a number from 0 to 1", "write 0.25 or 25% for a quarter")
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
		return nil, unreadable(text, "a generation", "generations count from 0")
	}
	return n, err
}

// Between reads a whole number from low to high.
func Between(text string, low, high int) (int, error) {
	n, err := Integer(text)
	if err != nil || bigint.Above(n, high) || !bigint.Above(n, low-1) {
		return 0, unreadable(text, "a whole number", "").Try("use a whole number from %d to %d", low, high)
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
		if err == nil && bigint.Ceil(n).IsInt64() {
			return bigint.Ceil(n).Int64(), nil
		}
	}
	return 0, unreadable(text, "a size in bytes", "give a number and its unit, as in 500kB, 2MB or 4GB")
}

// Range reads a whole number, or two of them as "A..B", from least to most.
func Range(text string, least, most int) (low, high int, err error) {
	first, last, isRange := strings.Cut(text, "..")
	if low, err = Between(first, least, most); err != nil || !isRange {
		return low, low, err
	}
	high, err = Between(last, low, most)
	return low, high, err
}
