package camera

import (
	"cmp"
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
)

// Ease is how a camera gets to a key.
type Ease int

// The eases.
const (
	InOut Ease = iota
	Linear
	In
	Out
	Cut // it waits, and then jumps
)

func (e Ease) apply(t *big.Rat) *big.Rat {
	square := bigint.Product(t, t)
	switch e {
	case InOut:
		return bigint.Product(square, bigint.Difference(big.NewRat(3, 1), bigint.Scaled(t, 2)))
	case In:
		return square
	case Out:
		return bigint.Difference(bigint.Scaled(t, 2), square)
	case Cut:
		return new(big.Rat)
	}
	return t
}

// Key is where a camera is at one generation. What it leaves nil is as at the key before.
type Key struct {
	Generation *big.Int
	X, Y       *big.Rat
	Width      *big.Rat // cells across the picture
	Angle      *big.Rat // degrees clockwise
	Ease       Ease
}

// Keyed returns a camera that passes through some keys, which are in order. The first takes what it
// lacks from start.
//
// The width changes by the same factor in equal times, and the centre moves in step with the width,
// so that a zoom closes on one point.
func (l Lens) Keyed(keys []Key, start paint.Pose, clock *timeline.Clock) Path {
	type stop struct {
		Key
		progress *big.Rat
		zoom     bigint.Powers // from the stop before
	}
	pixels, stops := bigint.Fraction(l.Size.X, 1), make([]stop, len(keys))
	last := Key{X: start.X, Y: start.Y, Width: bigint.Quotient(pixels, start.Scale), Angle: new(big.Rat)}
	for i, k := range keys {
		k.X, k.Y, k.Width, k.Angle = cmp.Or(k.X, last.X), cmp.Or(k.Y, last.Y), cmp.Or(k.Width, last.Width), cmp.Or(k.Angle, last.Angle)
		stops[i], last = stop{k, clock.ProgressOf(k.Generation), bigint.NewPowers(bigint.Quotient(k.Width, last.Width))}, k
	}
	return func(at timeline.Instant) paint.Pose {
		next := sort.Search(len(stops), func(i int) bool { return stops[i].progress.Cmp(at.Progress) > 0 })
		from := stops[max(next-1, 0)]
		if next == 0 || next == len(stops) {
			return paint.Pose{X: from.X, Y: from.Y, Scale: bigint.Quotient(pixels, from.Width), Angle: bigint.Float(from.Angle)}
		}
		to := stops[next]
		t := to.Ease.apply(bigint.Quotient(bigint.Difference(at.Progress, from.progress), bigint.Difference(to.progress, from.progress)))
		width, travelled := from.Width, t
		if growth := bigint.Difference(to.Width, from.Width); growth.Sign() != 0 {
			width = bigint.Product(from.Width, to.zoom.At(t))
			travelled = bigint.Quotient(bigint.Difference(width, from.Width), growth)
		}
		return paint.Pose{
			X: bigint.Along(from.X, to.X, travelled), Y: bigint.Along(from.Y, to.Y, travelled),
			Scale: bigint.Quotient(pixels, width), Angle: bigint.Float(bigint.Along(from.Angle, to.Angle, t)),
		}
	}
}
