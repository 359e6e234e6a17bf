package life_test

import (
	"strings"
	"testing"

	"github.com/lifereel/lifereel/life"
)

func TestRuleNames(t *testing.T) {
	for name, want := range map[string]string{
		"LeapLife":              "B2n3/S23-q",
		"leap life":             "B2n3/S23-q",
		"LeapLifeHistory:T20,9": "B2n3/S23-q:T20,9",
		"Pedestrian Life":       "B38/S23",
		"Vote 4/5":              "B4678/S35678",
		"Brain 6":               "6/246/3",
		"Conway":                "B3/S23",
		"conway++":              "B3/S234c",
		"olife":                 "B2in3/S2-in3",
		"LwoD":                  "B3/S012345678",
		// Saved scenes depend on these, which LifeViewer reads otherwise.
		"Bugs":     "R5,C0,M1,S34..58,B34..45,NM",
		"Fredkin":  "B13/S13V",
		"HexLife":  "B2/S34H",
		"Majority": "R4,C0,M1,S41..81,B41..81,NM",
	} {
		if rule, err := life.ParseRule(name); err != nil || rule.String() != want {
			t.Errorf("ParseRule(%q) = %v, %v; want %s", name, rule, err, want)
		}
	}
}

func TestNamesThatDoNotRunClaimNothingOfGolly(t *testing.T) {
	for name, want := range map[string]string{
		"Nonesuch":          `unknown rule "Nonesuch"`,
		"Star WarsHistory":  "unknown rule",
		"LifeHistorySuper":  "unknown rule",
		"LeapLfie":          `did you mean "LeapLife"`,
		"Life without Deth": `did you mean "Life without Death"`,
		"hexagons":          "end a rule with H",
		"Critters":          "Margolus",
	} {
		_, err := life.ParseRule(name)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "Golly") {
			t.Errorf("ParseRule(%q): %v; want an error with %q, and without Golly", name, err, want)
		}
	}
}
