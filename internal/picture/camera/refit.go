package camera

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
)

// RefitRate is how many samples of the bounds a second a refitting camera wants.
const RefitRate = 8

// refitReach is how many samples on each side one pass of smoothing takes in.
const refitReach = RefitRate / 2

// Refitting returns a camera that keeps changing bounds in view, without a jolt. There are at least two
// samples of them, none empty, evenly spaced in progress from 0 to end.
//
// Each sample is first widened to hold its neighbours, and then averaged with them, so it still holds
// what it did. An average of bounds that grow by a steady factor grows by that factor too.
func (l Lens) Refitting(samples []Bounds, end *big.Rat) Path {
	const terms = (2*refitReach + 1) * (2*refitReach + 1) // in a sum of sums
	add := func(a, b Bounds) Bounds { return a.combined(b, bigint.Sum) }
	widened := withNeighbours(samples, 2*refitReach, Bounds.Union)
	sums := withNeighbours(widened, refitReach, add)
	sums = withNeighbours(sums, refitReach, add)
	share := big.NewRat(1, terms)
	return func(at timeline.Instant) paint.Pose {
		i, t := locate(bigint.Quotient(at.Progress, end), len(sums)-1)
		mean := func(a, b *big.Rat) *big.Rat { return bigint.Product(bigint.Along(a, b, t), share) }
		return l.Fit(sums[i].combined(sums[i+1], mean))
	}
}

// withNeighbours combines each sample with so many on each side. The first and last repeat beyond the ends.
func withNeighbours(samples []Bounds, reach int, combine func(Bounds, Bounds) Bounds) []Bounds {
	result := make([]Bounds, len(samples))
	for i := range samples {
		result[i] = samples[max(i-reach, 0)]
		for j := i - reach + 1; j <= i+reach; j++ {
			result[i] = combine(result[i], samples[min(max(j, 0), len(samples)-1)])
		}
	}
	return result
}

// locate returns which of some equal intervals holds a share of their whole length, and how far along it that is.
func locate(share *big.Rat, intervals int) (index int, along *big.Rat) {
	place := bigint.Most(bigint.Scaled(share, intervals), new(big.Rat))
	place = bigint.Least(place, bigint.Fraction(intervals, 1))
	index = min(int(bigint.Floor(place).Int64()), intervals-1)
	return index, bigint.Difference(place, bigint.Fraction(index, 1))
}
