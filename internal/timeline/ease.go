package timeline

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Ease is how a camera or a value gets from one key to the next.
type Ease int

// The eases.
const (
	InOut Ease = iota
	Linear
	In
	Out
	Cut // it waits, and then jumps
)

// Apply returns how much of the way is gone after the fraction t of the time.
func (e Ease) Apply(t *big.Rat) *big.Rat {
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
