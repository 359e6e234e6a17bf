package sums

import (
	"testing"

	"github.com/lifereel/lifereel/life/internal/rules"
)

func TestLookupsDoNotGrowWithTheRange(t *testing.T) {
	for text, want := range map[string]int{"R50,C0,M1,S1..2,B1..2,NM": 4, "R50,C0,M1,S1..2,B1..2,NN": 8} {
		rule, err := rules.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(termsOf(rule.Sum)); got != want {
			t.Errorf("%s takes %d lookups, want %d", text, got, want)
		}
	}
}
