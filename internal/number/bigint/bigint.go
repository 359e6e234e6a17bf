// Package bigint is arithmetic on math/big values that never changes an operand, so that
// generations and coordinates can be shared as freely as plain integers.
package bigint

import "math/big"

// Of returns n as a big integer.
func Of[T int | int64](n T) *big.Int { return big.NewInt(int64(n)) }

// Pow2 returns 2 to the power n.
func Pow2(n int) *big.Int { return Shl(Of(1), n) }

// Add returns a + b.
func Add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }

// Plus returns a + n.
func Plus[T int | int64](a *big.Int, n T) *big.Int { return Add(a, Of(n)) }

// Sub returns a − b.
func Sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// Neg returns −a.
func Neg(a *big.Int) *big.Int { return new(big.Int).Neg(a) }

// Mul returns a × b.
func Mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

// Div returns ⌊a / b⌋ for a positive b.
func Div(a, b *big.Int) *big.Int { return new(big.Int).Div(a, b) }

// Mod returns a modulo a positive b, which is never negative.
func Mod(a, b *big.Int) *big.Int { return new(big.Int).Mod(a, b) }

// Shl returns a × 2^n.
func Shl(a *big.Int, n int) *big.Int { return new(big.Int).Lsh(a, uint(n)) }

// Shr returns ⌊a / 2^n⌋.
func Shr(a *big.Int, n int) *big.Int { return new(big.Int).Rsh(a, uint(n)) }

// Min returns the smaller of a and b.
func Min(a, b *big.Int) *big.Int {
	if a.Cmp(b) <= 0 {
		return a
	}
	return b
}

// Max returns the larger of a and b.
func Max(a, b *big.Int) *big.Int {
	if a.Cmp(b) >= 0 {
		return a
	}
	return b
}

// Above reports whether a > n.
func Above[T int | int64](a *big.Int, n T) bool {
	if a.IsInt64() {
		return a.Int64() > int64(n)
	}
	return a.Sign() > 0
}

// Low returns the lowest 64 bits of a in two's complement.
func Low(a *big.Int) uint64 {
	if a.IsInt64() {
		return uint64(a.Int64())
	}
	return Mod(a, Pow2(64)).Uint64()
}

// Rat returns a as a fraction.
func Rat(a *big.Int) *big.Rat { return new(big.Rat).SetInt(a) }

// Sum returns a + b.
func Sum(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }

// Difference returns a − b.
func Difference(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }

// Along returns the number that is the fraction t of the way from a to b.
func Along(a, b, t *big.Rat) *big.Rat { return Sum(a, Product(Difference(b, a), t)) }

// Least returns the smaller of a and b.
func Least(a, b *big.Rat) *big.Rat {
	if a.Cmp(b) <= 0 {
		return a
	}
	return b
}

// Most returns the larger of a and b.
func Most(a, b *big.Rat) *big.Rat {
	if a.Cmp(b) >= 0 {
		return a
	}
	return b
}

// Fraction returns a / b.
func Fraction[T int | int64](a, b T) *big.Rat { return big.NewRat(int64(a), int64(b)) }

// Product returns a × b.
func Product(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

// Quotient returns a / b.
func Quotient(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }

// Scaled returns r × n.
func Scaled[T int | int64](r *big.Rat, n T) *big.Rat { return Product(r, big.NewRat(int64(n), 1)) }

// Floor returns ⌊r⌋.
func Floor(r *big.Rat) *big.Int { return Div(r.Num(), r.Denom()) }

// Ceil returns ⌈r⌉.
func Ceil(r *big.Rat) *big.Int { return Neg(Div(Neg(r.Num()), r.Denom())) }

// Round returns the integer nearest to r; halves go up.
func Round(r *big.Rat) *big.Int { return Floor(Sum(r, big.NewRat(1, 2))) }

// Float returns the float nearest to r.
func Float(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}

// Ratio returns a/b exactly.
func Ratio(a, b *big.Int) *big.Rat { return new(big.Rat).SetFrac(a, b) }
