package camera

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
)

// RefitRate is how many boxes a second a refitting camera wants.
const RefitRate = 8

// refitReach is how many boxes on each side one pass of smoothing takes in.
const refitReach = RefitRate / 2

// Refitting returns a camera that keeps some boxes in view, without a jolt. There are at least two,
// none empty, evenly spaced in progress from 0 to end.
//
// Each box is first widened to hold its neighbours, and then averaged with them, so it still holds
// what it did. An average of boxes that grow by a steady factor grows by that factor too.
func (l Lens) Refitting(boxes []Bounds, end *big.Rat) Path {
	near := func(boxes []Bounds, reach int, combine func(Bounds, Bounds) Bounds) []Bounds {
		result := make([]Bounds, len(boxes))
		for i := range boxes {
			result[i] = boxes[max(i-reach, 0)]
			for j := i - reach + 1; j <= i+reach; j++ {
				result[i] = combine(result[i], boxes[min(max(j, 0), len(boxes)-1)])
			}
		}
		return result
	}
	sum := func(a, b Bounds) Bounds { return a.combined(b, bigint.Sum) }
	sums := near(near(near(boxes, 2*refitReach, Bounds.Union), refitReach, sum), refitReach, sum)
	share := big.NewRat(1, (2*refitReach+1)*(2*refitReach+1))
	return func(at timeline.Instant) paint.Pose {
		last := len(sums) - 1
		place := bigint.Least(bigint.Most(bigint.Scaled(bigint.Quotient(at.Progress, end), last), new(big.Rat)), bigint.Fraction(last, 1))
		i := min(int(bigint.Floor(place).Int64()), last-1)
		return l.Fit(sums[i].combined(sums[i+1], func(a, b *big.Rat) *big.Rat {
			return bigint.Product(bigint.Along(a, b, bigint.Difference(place, bigint.Fraction(i, 1))), share)
		}))
	}
}

func (b Bounds) combined(c Bounds, f func(a, b *big.Rat) *big.Rat) Bounds {
	return Bounds{f(b[0], c[0]), f(b[1], c[1]), f(b[2], c[2]), f(b[3], c[3])}
}
