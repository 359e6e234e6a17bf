package timeline

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Moment is a generation or a time, as a scene writes it.
type Moment struct {
	Generation *big.Int // nil for a time
	Seconds    *big.Rat
	// OfShot says that the time counts from the start of its shot, and not from that of the piece.
	OfShot bool
}

// IsTime reports whether the moment is a time.
func (m Moment) IsTime() bool { return m.Generation == nil }

// Compare orders two moments. It reports false if that takes a clock, since they are not of one kind.
func (m Moment) Compare(other Moment) (order int, known bool) {
	switch {
	case !m.IsTime() && !other.IsTime():
		return m.Generation.Cmp(other.Generation), true
	case m.IsTime() && other.IsTime() && m.OfShot == other.OfShot:
		return m.Seconds.Cmp(other.Seconds), true
	}
	return 0, false
}

// TimeOf returns the seconds from the start of the shot to a moment, which may lie before or after the shot. For a
// generation, that is when it first comes.
func (c *Clock) TimeOf(m Moment) *big.Rat {
	switch {
	case !m.IsTime():
		return c.timeOfProgress(c.ProgressOf(m.Generation))
	case m.OfShot:
		return m.Seconds
	}
	return bigint.Difference(m.Seconds, cmp.Or(c.Start, zero))
}

// Span runs from one moment to another. It includes an end that is a generation, and not one that is a time.
type Span struct{ From, To Moment }

// During is when something shows or plays. With no spans, it always does.
type During []Span

// Timed reports whether any of the moments is a time.
func (d During) Timed() bool {
	return slices.ContainsFunc(d, func(s Span) bool { return s.From.IsTime() || s.To.IsTime() })
}

// Holds reports whether an instant of a clock lies in any of the spans.
func (d During) Holds(c *Clock, at Instant) bool {
	return len(d) == 0 || slices.ContainsFunc(d, func(s Span) bool { return s.holds(c, at) })
}

func (s Span) holds(c *Clock, at Instant) bool {
	var begun, over bool
	if s.From.IsTime() {
		begun = at.Seconds.Cmp(c.TimeOf(s.From)) >= 0
	} else {
		begun = at.Generation.Cmp(s.From.Generation) >= 0
	}
	if s.To.IsTime() {
		over = at.Seconds.Cmp(c.TimeOf(s.To)) >= 0
	} else {
		over = at.Generation.Cmp(s.To.Generation) > 0
	}
	return begun && !over
}
