package units

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Pulse is what beats and bars are measured by.
type Pulse struct {
	Tempo       *big.Rat // beats a minute
	BeatsPerBar int
}

// Duration is a length of time, which may be counted in beats or bars.
type Duration struct {
	amount *big.Rat
	unit   timeUnit
}

type timeUnit int

const (
	millisecond timeUnit = iota
	second
	minute
	hour
	beat
	bar
)

var timeUnits = map[string]timeUnit{
	"ms": millisecond, "s": second, "sec": second, "secs": second, "second": second, "seconds": second,
	"m": minute, "min": minute, "mins": minute, "minute": minute, "minutes": minute,
	"h": hour, "hour": hour, "hours": hour,
	"beat": beat, "beats": beat, "bar": bar, "bars": bar, "measure": bar, "measures": bar,
}

func (u timeUnit) seconds(p Pulse) *big.Rat {
	switch u {
	case millisecond:
		return big.NewRat(1, 1000)
	case second:
		return big.NewRat(1, 1)
	case minute:
		return big.NewRat(60, 1)
	case hour:
		return big.NewRat(3600, 1)
	case beat:
		return bigint.Quotient(big.NewRat(60, 1), p.Tempo)
	}
	return bigint.Scaled(beat.seconds(p), p.BeatsPerBar)
}

var (
	durationSyntax = lazyregexp.New(`^(.*?)\s*([a-z]+)$`)
	speedSyntax    = lazyregexp.New(`^(.*?)\s*(?:/|per )\s*([a-z]+)$`)
)

// withUnit reads a positive number and a unit, as syntax divides them.
func withUnit(syntax *lazyregexp.Regexp, text string) (Duration, bool) {
	m := syntax.FindStringSubmatch(normalized(text))
	if m == nil {
		return Duration{}, false
	}
	amount, err := Positive(m[1])
	unit, known := timeUnits[m[2]]
	return Duration{amount, unit}, err == nil && known
}

// ParseDuration reads a length above 0, such as "10s", "2min", "3 beats" or "8 bars".
func ParseDuration(text string) (Duration, error) {
	d, ok := withUnit(durationSyntax, text)
	if !ok {
		return d, notAboveZero(text, "a length of time",
			"give a number above 0 and its unit, as in 10s, 2min or 8 bars")
	}
	return d, nil
}

var zeroSyntax = lazyregexp.New(`^0+(\.0*)?\s*([a-z]*)$`)

// ParseMoment reads a time from the start of a piece. Unlike a length, it may be 0.
func ParseMoment(text string) (Duration, error) {
	if m := zeroSyntax.FindStringSubmatch(normalized(text)); m != nil {
		if _, known := timeUnits[m[2]]; known || m[2] == "" {
			return Duration{new(big.Rat), second}, nil
		}
	}
	return ParseDuration(text)
}

var (
	noteValueSyntax = lazyregexp.New(`^(\d{1,4})/(\d{1,4})\s*(t|triplet|\.|dotted)?$`)
	stepsSyntax     = lazyregexp.New(`^(.*?)\s*steps?$`)
)

// NoteLength is the length of a note.
type NoteLength struct {
	wholes, steps *big.Rat
	time          Duration
}

// ParseNoteLength reads a note's value, such as "1/8", "1/8t" (a triplet) or "1/4." (dotted); a number
// of steps, such as "2 steps" or "2"; or a length of time.
func ParseNoteLength(text string) (NoteLength, error) {
	lower := normalized(text)
	if m := noteValueSyntax.FindStringSubmatch(lower); m != nil {
		if value, err := Positive(m[1] + "/" + m[2]); err == nil {
			return NoteLength{wholes: bigint.Product(value, noteFactor(m[3]))}, nil
		}
	}
	if steps, err := Positive(stepsSyntax.ReplaceAllString(lower, "$1")); err == nil {
		return NoteLength{steps: steps}, nil
	}
	if d, err := ParseDuration(lower); err == nil {
		return NoteLength{time: d}, nil
	}
	return NoteLength{}, notAboveZero(text, "a note's length",
		"write it as in 1/8, 1/8t for a triplet, 2 steps, 1 beat or 0.5s")
}

// noteFactor returns what a note's value is multiplied by, given what is written after it.
func noteFactor(suffix string) *big.Rat {
	switch suffix {
	case "t", "triplet":
		return big.NewRat(2, 3)
	case ".", "dotted":
		return big.NewRat(3, 2)
	}
	return big.NewRat(1, 1)
}

// Beats returns the length in beats, of which so many make a whole note, given a step's.
func (n NoteLength) Beats(p Pulse, perWhole int, step *big.Rat) *big.Rat {
	switch {
	case n.wholes != nil:
		return bigint.Scaled(n.wholes, perWhole)
	case n.steps != nil:
		return bigint.Product(n.steps, step)
	}
	return n.time.Beats(p)
}

// Beats returns the length in beats.
func (d Duration) Beats(p Pulse) *big.Rat { return bigint.Quotient(d.Seconds(p), beat.seconds(p)) }

// Seconds returns the length in seconds.
func (d Duration) Seconds(p Pulse) *big.Rat { return bigint.Product(d.amount, d.unit.seconds(p)) }

// Speed is a number of generations in some unit of time.
type Speed struct{ per Duration }

// ParseSpeed reads generations a second ("25") or in another unit ("4/beat", "15/bar").
func ParseSpeed(text string) (Speed, error) {
	if n, err := Positive(text); err == nil {
		return Speed{Duration{n, second}}, nil
	}
	d, ok := withUnit(speedSyntax, text)
	if !ok {
		return Speed{}, notAboveZero(text, "a speed",
			"give generations a second, above 0, as in 25; or a beat, as in 4/beat")
	}
	return Speed{d}, nil
}

// PerSecond returns the speed in generations a second.
func (s Speed) PerSecond(p Pulse) *big.Rat {
	return bigint.Quotient(s.per.amount, s.per.unit.seconds(p))
}
