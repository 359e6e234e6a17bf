package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// parseCounts returns a count or a range of them as a rule string has it.
func parseCounts(text string) (string, error) {
	low, high, err := units.Range(text, 0, 1<<30)
	return strconv.Itoa(low) + "-" + strconv.Itoa(high), err
}

func (c *checker) readWeightedRule(n *yamltree.Node, k *ruleKeys) writtenRule {
	if k.states.value.named != nil {
		c.fail(k.states.node, mistake.New("with weights, states is a number", "write it as in states: 3"))
		return writtenRule{}
	}
	rule, err := weightedRule(k)
	if err != nil {
		c.fail(n, err)
	}
	return writtenRule{rule: rule, hasStates: err == nil}
}

func weightedRule(k *ruleKeys) (life.Rule, error) {
	rows := k.weights.value
	square := !slices.ContainsFunc(rows, func(row []int) bool { return len(row) != len(rows) })
	if !square || len(rows) < 3 || len(rows)%2 == 0 {
		return life.Rule{}, mistake.New("the weights are not a square with a centre",
			"give 3 rows of 3, or 5 of 5, and so on")
	}
	survival := strings.Join(k.survival.value, ",")
	birth := strings.Join(k.birth.value, ",")
	weights := hexWeights(slices.Concat(rows...))
	states := max(k.states.value.count, 2)
	return life.ParseRule(fmt.Sprintf("R%d,C%d,S%s,B%s,NW%s", len(rows)/2, states, survival, birth, weights))
}

// hexWeights writes weights as a rule string has them: with one digit each, or two if any needs it, and with
// the top bit as the sign.
func hexWeights(weights []int) (digits []byte) {
	format := "%x"
	signBit := 0x8
	if max(slices.Max(weights), -slices.Min(weights)) >= signBit {
		format = "%02x"
		signBit = 0x80
	}
	for _, weight := range weights {
		if weight < 0 {
			weight = signBit - weight
		}
		digits = fmt.Appendf(digits, format, weight)
	}
	return digits
}
