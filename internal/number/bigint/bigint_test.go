package bigint

import (
	"fmt"
	"math/big"
	"testing"
)

func TestArithmeticOnNegativeAndLargeNumbers(t *testing.T) {
	tests := []struct {
		name string
		got  any
		want string
	}{
		{"division rounds down", Div(Of(-7), Of(2)), "-4"},
		{"a remainder is not negative", Mod(Of(-7), Of(3)), "2"},
		{"a shift rounds down", Shr(Of(-5), 1), "-3"},
		{"past 64 bits", Plus(Pow2(64), 1), "18446744073709551617"},
		{"low bits of -1", Low(Of(-1)), "18446744073709551615"},
		{"low bits of a large negative number", Low(Sub(Of(5), Pow2(70))), "5"},
		{"a large number is above", Above(Pow2(70), 1), "true"},
		{"its negative is not", Above(Neg(Pow2(70)), 1), "false"},
		{"nor is an equal one", Above(Of(1), 1), "false"},
		{"floor", Floor(Fraction(-5, 2)), "-3"},
		{"ceiling", Ceil(Fraction(-5, 2)), "-2"},
		{"a half goes up", Round(Fraction(5, 2)), "3"},
		{"a negative half goes up", Round(Fraction(-5, 2)), "-2"},
		{"a third of the way", Along(Fraction(1, 2), Fraction(5, 1), Fraction(1, 3)), "2/1"},
	}
	for _, tt := range tests {
		if got := fmt.Sprint(tt.got); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestOperandsAreNeverChanged(t *testing.T) {
	for i, operation := range []func(a, b *big.Int) *big.Int{Add, Sub, Mul, Div, Mod, Min, Max} {
		a, b := Of(-7), Of(3)
		operation(a, b)
		if a.Int64() != -7 || b.Int64() != 3 {
			t.Errorf("operation %d turned -7 and 3 into %v and %v", i, a, b)
		}
	}
}

func TestPowersNeverMissAWholeResult(t *testing.T) {
	tenTo := func(n int) *big.Int { return new(big.Int).Exp(Of(10), Of(n), nil) }
	powers := NewPowers(Rat(tenTo(30)))
	for n := range 31 {
		if got := Floor(powers.At(Fraction(n, 30))); got.Cmp(tenTo(n)) != 0 {
			t.Errorf("(10^30)^(%d/30) = %v", n, got)
		}
	}
}
