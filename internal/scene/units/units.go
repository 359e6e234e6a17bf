// Package units reads the numbers, sizes and times that users type. Numbers are read from their
// text, never through a float.
package units

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// maxBits is a little above 10^1000.
const maxBits = 3330

var (
	decimalSyntax = lazyregexp.New(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?$`)
	powerSyntax   = lazyregexp.New(`^(\d{1,9})(?:\^|\*\*)(\d{1,4})$`)
)

// normalized returns text in lower case, with no space around it.
func normalized(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// Number reads a decimal ("0.35", "1e9", "1_000"), a power ("2^92") or a fraction ("30000/1001").
func Number(text string) (*big.Rat, error) {
	n := fraction(text)
	switch {
	case n == nil:
		return nil, unreadable(text, "a number", "write it in digits, as in 25 or 0.5")
	case max(n.Num().BitLen(), n.Denom().BitLen()) > maxBits:
		return nil, mistake.New("the number "+mistake.Quote(text)+" is too long",
			"a number can have up to 1,000 digits")
	}
	return n, nil
}

// fraction reads a plain number, or one over another. It returns nil if it cannot.
func fraction(text string) *big.Rat {
	top, bottom, divided := strings.Cut(text, "/")
	numerator := plainNumber(top)
	if !divided || numerator == nil {
		return numerator
	}
	denominator := plainNumber(bottom)
	if denominator == nil || denominator.Sign() <= 0 {
		return nil
	}
	return bigint.Quotient(numerator, denominator)
}

// plainNumber reads a decimal or a power. It returns nil if it cannot.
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

var sizeSyntax = lazyregexp.New(`(?i)^(\d{1,18})\s*[x×*]\s*(\d{1,18})\s*(?:px)?$`)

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

var bytesSyntax = lazyregexp.New(`(?i)^(.*?)\s*([kmgt]?)(i?)(?:b|bytes)?$`)

// Bytes reads an amount of memory or a file size, such as "2MB" (millions), "2MiB" or "500 kB".
func Bytes(text string) (int64, error) {
	n := exactBytes(strings.TrimSpace(text))
	if n == nil {
		return 0, notAboveZero(text, "a size in bytes", "give a number above 0 and its unit, as in 500kB, 2MB or 4GB")
	}
	whole := bigint.Ceil(n)
	if !whole.IsInt64() {
		return 0, outOfRange(text, 1, "give a size such as 500kB, 2MB or 4GB")
	}
	return whole.Int64(), nil
}

// exactBytes returns nil unless some text is a number above 0 and a unit.
func exactBytes(text string) *big.Rat {
	m := bytesSyntax.FindStringSubmatch(text)
	if m == nil || m[1] == text {
		return nil
	}
	n, err := Positive(m[1])
	if err != nil {
		return nil
	}
	base := 1000
	if m[3] != "" { // the i of KiB
		base = 1024
	}
	power := strings.Index(" kmgt", strings.ToLower(m[2]))
	for range power {
		n = bigint.Scaled(n, base)
	}
	return n
}

// Range reads a whole number, or two of them as "A..B", from least to most.
func Range(text string, least, most int) (low, high int, err error) {
	first, last, isRange := strings.Cut(text, "..")
	low, err = Between(first, least, most)
	if err != nil || !isRange {
		return low, low, err
	}
	high, err = Between(last, least, most)
	if err == nil && high < low {
		err = mistake.New("the range "+mistake.Quote(text)+" runs downward", "put the smaller number first")
	}
	return low, high, err
}
