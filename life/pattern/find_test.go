package pattern_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// findWires knows WireWorld by two other names, and has a damaged file.
func findWires(name string) (life.Rule, error) {
	switch name {
	case "Wires", "Maple":
		return life.ParseRule("WireWorld")
	case "Damaged":
		return life.Rule{}, mistake.At(mistake.Place{File: "Damaged.rule", Line: 7}, errors.New("too few entries"))
	}
	return life.Rule{}, errors.New("found no " + name)
}

func TestEveryFormatAsksForARuleThatIsNotBuiltIn(t *testing.T) {
	for _, holder := range ruleHolders {
		for written, want := range map[string]string{
			"Wires":             "WireWorld",
			"Maple":             "WireWorld",
			"Wires:T20, 30":     "WireWorld:T20,30",
			"Wires:P9,9 (mine)": "WireWorld:P9,9",
			"HighLife":          "B36/S23",
			"Nonesuch:T9,9":     ": found no Nonesuch",
			"Damaged":           "Damaged.rule:7:1: too few entries",
			"Mapxyz":            "cannot read the MAP rule",
			"../Wires":          `unknown rule "../Wires"`,
			"Life without Deth": `did you mean "Life without Death"`,
		} {
			text := fmt.Sprintf(holder, written)
			rule, err := Must(pattern.ReadWith(strings.NewReader(text), findWires)).Rule()
			if err == nil && rule.String() != want || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%q has the rule %v, %v; want %s", text, rule, err, want)
			}
		}
	}
}

func TestStatesAreCheckedAgainstARuleThatIsFound(t *testing.T) {
	_, err := pattern.ReadWith(strings.NewReader("x = 2, y = 1, rule = Wires\nCD!"), findWires)
	if err == nil || !strings.Contains(err.Error(), "line 2, column 2: this cell is in state 4") {
		t.Errorf("the error is %v", err)
	}
}

func TestOnlyANameIsAnUnknownRule(t *testing.T) {
	for text, want := range map[string]bool{"Wires": true, "Evoloop:T9,9": true, "B9/S23": false, "Life:X": false} {
		if _, err := life.ParseRule(text); err == nil || errors.Is(err, life.ErrUnknownRule) != want {
			t.Errorf("ParseRule(%q): %v; want it to match ErrUnknownRule: %v", text, err, want)
		}
	}
}
