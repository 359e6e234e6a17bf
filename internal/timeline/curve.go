package timeline

import (
	"math/big"
	"slices"
	"sort"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Curve says how a value goes through some others, which it knows only by their numbers. A keyed curve has a moment
// for each. A driven one goes between two, as a figure of the run goes between its least and its most.
type Curve struct {
	Keys  []Moment
	Ease  Ease
	Place mistake.Place // where it is written

	Figure string   // "" for a keyed curve
	Smooth *big.Rat // the seconds over which the figure is averaged; nil for none
}

// Reading is where a curve is: the fraction Along of the way from one of its values to the next. Along is below 1.
type Reading struct {
	Value int
	Along float64
}

// Reader gives the reading of any curve, at one instant.
type Reader func(*Curve) Reading

// Changing is a value that is made from the readings of some curves. With none, it is fixed.
type Changing[T any] struct {
	Curves []*Curve
	// At may be called from any goroutine.
	At func(Reader) T
}

// Fixed returns a value that never changes.
func Fixed[T any](value T) Changing[T] { return Changing[T]{At: func(Reader) T { return value }} }

// First returns the value while every curve is at its start.
func (c Changing[T]) First() T { return c.At(func(*Curve) Reading { return Reading{} }) }

// Derived returns what some function makes of a changing value.
func Derived[A, B any](from Changing[A], derive func(A) B) Changing[B] {
	if len(from.Curves) == 0 {
		return Fixed(derive(from.First()))
	}
	return Changing[B]{Curves: from.Curves, At: func(read Reader) B { return derive(from.At(read)) }}
}

// Values returns how many values the curve goes through.
func (c *Curve) Values() int {
	const leastAndMost = 2
	if c.Figure != "" {
		return leastAndMost
	}
	return len(c.Keys)
}

// Extremes returns the value at each key of each curve, both with the other curves at their start and at their end.
func (c Changing[T]) Extremes() []T {
	values := []T{c.First()}
	for _, own := range c.Curves {
		for value := range own.Values() {
			for _, othersEnded := range slices.Compact([]bool{false, len(c.Curves) > 1}) {
				values = append(values, c.At(readingOf(own, value, othersEnded)))
			}
		}
	}
	return values
}

func readingOf(own *Curve, value int, othersEnded bool) Reader {
	return func(curve *Curve) Reading {
		switch {
		case curve == own:
			return Reading{Value: value}
		case othersEnded:
			return Reading{Value: curve.Values() - 1}
		}
		return Reading{}
	}
}

// Line returns where some keys lie along a line, and a function that says where any instant does. If all the keys are
// generations an instant moves with the cells, so it stands still in a pause and turns back in a bounce. Otherwise it
// moves with time, and a key that would come before the one ahead of it in the list comes together with that.
func (c *Clock) Line(keys []Moment) (places []*big.Rat, placeOf func(Instant) *big.Rat) {
	timed := slices.ContainsFunc(keys, Moment.IsTime)
	places = make([]*big.Rat, len(keys))
	for i, key := range keys {
		if timed {
			places[i] = c.TimeOf(key)
		} else {
			places[i] = c.ProgressOf(key.Generation)
		}
		if i > 0 && places[i].Cmp(places[i-1]) < 0 {
			places[i] = places[i-1]
		}
	}
	if timed {
		return places, func(at Instant) *big.Rat { return at.Seconds }
	}
	return places, func(at Instant) *big.Rat { return at.Progress }
}

// Meets reports whether any of the way from the first of some keys to the last lies within the shot.
func (c *Clock) Meets(keys []Moment) bool {
	places, _ := c.Line(keys)
	end := bigint.Rat(c.Generations())
	if slices.ContainsFunc(keys, Moment.IsTime) {
		end = c.Duration()
	}
	return places[0].Cmp(end) < 0 && places[len(places)-1].Sign() > 0
}

// Follow returns the readings of a keyed curve, as an instant moves along the [Clock.Line] of its keys.
func (c *Clock) Follow(curve *Curve) func(Instant) Reading {
	places, placeOf := c.Line(curve.Keys)
	return func(at Instant) Reading {
		now := placeOf(at)
		next := sort.Search(len(places), func(i int) bool { return places[i].Cmp(now) > 0 })
		if next == 0 || next == len(places) {
			return Reading{Value: max(next-1, 0)}
		}
		elapsed := bigint.Difference(now, places[next-1])
		t := bigint.Quotient(elapsed, bigint.Difference(places[next], places[next-1]))
		return Reading{Value: next - 1, Along: bigint.Float(curve.Ease.Apply(t))}
	}
}
