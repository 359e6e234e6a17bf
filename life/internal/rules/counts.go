package rules

import (
	"math/bits"
	"regexp"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
)

var halvesSyntax = regexp.MustCompile(`^([bs]?)(\d*)(?:(/[bs]?|[bs])(\d*))?$`)

// parseCounts reads the birth and survival notations. compact is text in lower case, without blanks.
func parseCounts(text, compact string) (*Rule, error) {
	m := halvesSyntax.FindStringSubmatch(compact)
	if m == nil || m[1] == "" && m[3] == "" || m[1] != "" && m[1] == strings.Trim(m[3], "/") {
		return nil, mistake.Newf("unknown rule %s", mistake.Quote(text)).Try("write birth and survival counts, as in B3/S23")
	}
	birth, survival := m[4], m[2]
	if m[1] == "b" || strings.HasSuffix(m[3], "s") {
		birth, survival = survival, birth
	}
	if strings.Contains(compact, "9") {
		return nil, mistake.Newf("the rule %s counts 9 neighbours", mistake.Quote(text)).Try("a cell has at most 8")
	}
	table := tableOf(func(block int) bool {
		count := rune('0' + bits.OnesCount(uint(block&moore)))
		if block&Centre != 0 {
			return strings.ContainsRune(survival, count)
		}
		return strings.ContainsRune(birth, count)
	})
	return newRule("B"+sorted(birth)+"/S"+sorted(survival), 2, table), nil
}

func sorted(digits string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(digits, r) {
			return r
		}
		return -1
	}, "012345678")
}
