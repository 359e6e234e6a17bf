package pattern

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

var apgcodePrefix = lazyregexp.New(`(?i)^(?:(xs|xp|xq)(\d+)|yl\d+|zz|ov)_`)

// IsApgcode reports whether a word begins like an apgcode, such as "xq4_153", which [Read] decodes.
func IsApgcode(word string) bool { return apgcodePrefix.MatchString(word) }

// parseApgcode decodes strips five rows high, one character to a column, with bit 0 the top row.
func parseApgcode(text []byte) (Pattern, error) {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	const stripRows = 5
	code := strings.ToLower(string(bytes.TrimSpace(text)))
	prefix := apgcodePrefix.FindStringSubmatch(code)
	if prefix[1] == "" {
		return Pattern{}, mistake.New("this apgcode is only a label, and holds no cells",
			"those that do start with xs, xp or xq")
	}
	var builder life.Builder
	var x, y int64
	gap := false // the last character was y
	for _, r := range code[len(prefix[0]):] {
		value := int64(strings.IndexRune(digits, r))
		switch {
		case value < 0:
			return Pattern{}, mistake.Newf("%q cannot be part of an apgcode", r).
				Try("after the first _ it has only letters and digits")
		case gap:
			x += 4 + value
			gap = false
		case r == 'y':
			gap = true
		case r == 'z':
			x, y = 0, y+stripRows
		case r >= 'w':
			x += 2 + int64(r-'w')
		default:
			for row := range int64(stripRows) {
				if err := builder.AddRow(x, y+row, uint8(value>>row&1)); err != nil {
					return Pattern{}, err
				}
			}
			x++
		}
	}
	cells := builder.Snapshot()
	if gap || !matchesPrefix(cells, prefix[1], prefix[2]) {
		return Pattern{}, mistake.New("this apgcode's cells do not match its prefix", "it may be cut short")
	}
	return unplaced(cells), nil
}

// matchesPrefix reports whether cells could be what an apgcode's prefix says. Only a still life's
// number is its population.
func matchesPrefix(cells life.Snapshot, kind, number string) bool {
	if kind != "xs" {
		return !cells.Empty()
	}
	population, _ := strconv.Atoi(number)
	return cells.Population().Int64() == int64(population)
}
