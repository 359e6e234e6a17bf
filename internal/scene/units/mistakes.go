package units

import (
	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

var commaInNumber = lazyregexp.New(`\d,\d`)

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
	negativeAmount = lazyregexp.New(`^\s*[-−][\d.]`)
	zeroAmount     = lazyregexp.New(`(?i)^\s*0+(\.0*)?[\s/]*[a-z]*\s*$`)
)

// notAboveZero is [unreadable] for an amount that must be above 0, with or without a unit.
func notAboveZero(text, wanted, hint string) *mistake.Mistake {
	if negativeAmount.MatchString(text) || zeroAmount.MatchString(text) {
		return outOfRange(text, -1, hint)
	}
	return unreadable(text, wanted, hint)
}

func noArea(text string) error {
	return mistake.New("the size "+mistake.Quote(text)+" has no area", "make both sides at least 1")
}
