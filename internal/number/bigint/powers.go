package bigint

import "math/big"

// Powers raises one number to fractional powers. Unlike math.Pow, it gives the same bits on every
// processor, and is exact in the whole part however large that is.
type Powers struct {
	base  *big.Rat
	roots []*big.Float // the square root, the fourth root, and so on
}

// spareBits keeps the rounding errors far below one.
const spareBits = 96

// NewPowers returns the powers of a positive number.
func NewPowers(base *big.Rat) Powers {
	precision := uint(Ceil(base).BitLen() + spareBits)
	p := Powers{base: base}
	root := new(big.Float).SetPrec(precision).SetRat(base)
	for range precision {
		root = new(big.Float).Sqrt(root)
		p.roots = append(p.roots, root)
	}
	return p
}

// At returns the base to a power from 0 to 1. It errs upward, so that a whole result is never missed.
func (p Powers) At(power *big.Rat) *big.Rat {
	switch {
	case power.Sign() <= 0:
		return big.NewRat(1, 1)
	case power.Cmp(big.NewRat(1, 1)) >= 0:
		return p.base
	}
	count := len(p.roots)
	bits := Floor(Product(power, Rat(Pow2(count))))
	result := new(big.Float).SetPrec(uint(count)).SetInt64(1)
	for i, root := range p.roots {
		if bits.Bit(count-1-i) == 1 {
			result.Mul(result, root)
		}
	}
	margin := new(big.Float).SetMantExp(result, 24-count)
	exact, _ := result.Add(result, margin).Rat(nil)
	return exact
}
