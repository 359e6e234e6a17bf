package overlay

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// roundStep returns the least of 1, 2, 5, 10, 20… that covers a span in at most so many steps.
func roundStep(span *big.Int, most int) *big.Int {
	most = max(most, 1)
	least := bigint.Div(bigint.Plus(span, most-1), bigint.Of(most))
	power := new(big.Int).Exp(big.NewInt(10), bigint.Of(len(least.String())-1), nil)
	for _, times := range []int{1, 2, 5} {
		if step := bigint.Mul(power, bigint.Of(times)); step.Cmp(least) >= 0 {
			return step
		}
	}
	return bigint.Mul(power, bigint.Of(10))
}

// multiples returns those of a step from first to last.
func multiples(step, first, last *big.Int) (all []*big.Int) {
	for n := bigint.Mul(bigint.Ceil(bigint.Ratio(first, step)), step); n.Cmp(last) <= 0; n = bigint.Add(n, step) {
		all = append(all, n)
	}
	return all
}

// tickText returns a number exactly, and shortly if it is large and round.
func tickText(n *big.Int) string {
	const plainDigits, shortDigits = 6, 3
	digits := new(big.Int).Abs(n).String()
	sign := ""
	if n.Sign() < 0 {
		sign = "−"
	}
	leading := strings.TrimRight(digits, "0")
	if len(digits) <= plainDigits || len(leading) > shortDigits {
		return sign + digits
	}
	return fmt.Sprintf("%s%se%d", sign, strings.TrimSuffix(leading[:1]+"."+leading[1:], "."), len(digits)-1)
}
