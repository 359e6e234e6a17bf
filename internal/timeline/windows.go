package timeline

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Windows is a During whose times all count from the start of the piece, so that it can be compared with others.
type Windows []window

// window is the instants that have both some generations and some times. A limit that is nil is none.
type window struct {
	first, last *big.Int // inclusive
	start, end  *big.Rat // without the end
}

// Windows returns the spans, as they are meant in the shot of a clock.
func (d During) Windows(c *Clock) Windows {
	if len(d) == 0 {
		return Windows{{}}
	}
	seconds := func(m Moment) *big.Rat {
		if !m.IsTime() {
			return nil
		}
		return c.InPiece(m).Seconds
	}
	windows := make(Windows, len(d))
	for i, s := range d {
		windows[i] = window{s.From.Generation, s.To.Generation, seconds(s.From), seconds(s.To)}
	}
	return windows
}

// InPiece returns a moment of the clock's shot as a time from the start of the piece.
func (c *Clock) InPiece(m Moment) Moment {
	return Moment{Seconds: bigint.Sum(c.TimeOf(m), cmp.Or(c.Start, zero))}
}

// Open reports whether a clock's shot comes to any of the windows.
func (ws Windows) Open(c *Clock) bool { return slices.ContainsFunc(ws, c.comesTo) }

// Meet reports whether two lists of windows overlap. Whether generations and times do depends on the clocks of some
// shots.
func (ws Windows) Meet(others Windows, clocks []*Clock) bool {
	for _, w := range ws {
		for _, other := range others {
			both := w.within(other)
			if both.empty() {
				continue
			}
			if !both.mixed() || slices.ContainsFunc(clocks, func(c *Clock) bool { return c.comesTo(both) }) {
				return true
			}
		}
	}
	return false
}

func (w window) within(other window) window {
	const earlier, later = -1, 1
	return window{
		first: tighter(w.first, other.first, later),
		last:  tighter(w.last, other.last, earlier),
		start: tighter(w.start, other.start, later),
		end:   tighter(w.end, other.end, earlier),
	}
}

// tighter returns the one of two limits that compares with the other in some way. Either may be nil.
func tighter[T any, P interface {
	*T
	Cmp(P) int
}](a, b P, order int) P {
	if a == nil || b != nil && b.Cmp(a) == order {
		return b
	}
	return a
}

func (w window) empty() bool {
	return w.first != nil && w.last != nil && w.first.Cmp(w.last) > 0 ||
		w.start != nil && w.end != nil && w.start.Cmp(w.end) >= 0
}

func (w window) mixed() bool { return cmp.Or(w.first, w.last) != nil && cmp.Or(w.start, w.end) != nil }

func (c *Clock) comesTo(w window) bool {
	start := cmp.Or(c.Start, zero)
	timed := cmp.Or(w.start, w.end) != nil
	w = w.within(window{c.From, c.To, start, bigint.Sum(start, c.Duration())})
	if w.empty() || !timed {
		return !w.empty()
	}
	first, last := c.generationsBetween(bigint.Difference(w.start, start), bigint.Difference(w.end, start))
	return !w.within(window{first: first, last: last}).empty()
}

// generationsBetween returns the least and the greatest that are in force from one time until just before another.
func (c *Clock) generationsBetween(start, end *big.Rat) (least, greatest *big.Int) {
	justBefore := bigint.Along(end, start, big.NewRat(1, 1<<40))
	if c.Restart != nil {
		round := func(seconds *big.Rat) *big.Int { return bigint.Floor(bigint.Quotient(seconds, c.Restart)) }
		if c.Direction == Bounce || round(start).Cmp(round(justBefore)) != 0 {
			return c.From, c.To
		}
	}
	a, b := c.At(start).Generation, c.At(justBefore).Generation
	least, greatest = bigint.Min(a, b), bigint.Max(a, b)
	if turn := c.TimeOf(Moment{Generation: c.To}); c.Direction == Bounce && start.Cmp(turn) <= 0 && turn.Cmp(end) < 0 {
		greatest = c.To
	}
	return least, greatest
}
