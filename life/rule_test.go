package life_test

import (
	"strings"
	"testing"

	"github.com/lifereel/lifereel/life"
)

func TestParseRuleCanonicalForm(t *testing.T) {
	for want, spellings := range map[string][]string{
		"B36/S23": {
			"b36/s23", "S23/B36", "B36S23", "s23b36", "23/36", "B63/S322", "B36 / S23", " B36 S23 ",
			"HighLife", "high life",
		},
		"B3/S23":           {"B3/23", "3/S23", "S23/3", "23/B3", "Life", "B3/S23:T0,0"},
		"B2/S":             {"B2/S", "/2", "B2", "Seeds"},
		"B/S23":            {"S23", "23/"},
		"B3/S23:T20,20":    {"B3/S23:t20", "life:T20, 20"},
		"B3/S23:P30,0":     {"B3/S23:P30,0"},
		"B3/S23:T30+5,20":  {"B3/S23:T30+35,20"},
		"B3/S23:K30,20*":   {"B3/S23:K30,20"},
		"B3/S23:K30*+1,20": {"B3/S23:K30*+3,20"},
		"B3/S23:K31*,20":   {"B3/S23:K31*+1,20"},
		"B3/S23:S30":       {"B3/S23:S30", "LifeHistory:S30", "B3/S23Super:s30"},
		"B2/S34H":          {"b2/s34h", "34/2H", "B2/S34HHistory"},
		"B2ac/S2-i34q":     {"B2a2c_S2-i34q", "2acekn34q/2ca"},
		"B2cek/S":          {"B2-ain"},
		"345/2/4": {
			"B2/S345/4", "S345/B2/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "G4/B2/S345", "b2s345g4", "Star Wars",
		},
		"/2/3":                        {"Brian's Brain", "brians-brain", "Brian’s Brain"},
		"12/2-a/3":                    {"12/2-a/3"},
		"345/2/4H":                    {"345/2/4h"},
		"W30":                         {"w30", "Rule 30"},
		"R5,C0,M1,S34..58,B34..45,NM": {"5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco"},
		"R2,C0,S6-9,12,B7-8,NN":       {"R2,C2,S12,6-8,9,B7,8,NN"},
		"R2,C3,S,B1":                  {"R2,C3,S,B1,NM"},
		"R5,C0,S1,B2:T10,30":          {"R5,C2,S1,B2:T0,30"},
	} {
		for _, text := range spellings {
			if rule, err := life.ParseRule(text); err != nil || rule.String() != want {
				t.Errorf("ParseRule(%q) = %v, %v; want %s", text, rule, err, want)
			}
		}
	}
}

func TestParseRuleSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "unknown rule",
		"23":                             "unknown rule",
		"B3/B3":                          "unknown rule",
		"B3/S23 4":                       "unknown rule",
		"B39/S23":                        "at most 8",
		"B5/S2V":                         "at most 4",
		"B1a/S":                          "no arrangement 1a",
		"B2a/S2H":                        "all eight",
		"B2o/S2m34H":                     "o, m and p",
		"B3/S2-3":                        "no letters follow",
		"2/0/3":                          "birth on 0",
		"2/3/257":                        "257 states",
		"W31":                            "even",
		"MAPabc":                         "86, 22 or 6",
		"R501,C0,S1,B2":                  "range 501",
		"R1,C0,S1,B20":                   "highest possible",
		"R1,C0,S1,B2,NW11":               "needs 9 weights",
		"R2,C0,S1,B2,NL":                 "cannot run the neighbourhood",
		"R2,C0,S1,B2:K9,9":               "plain torus",
		"Evoloop":                        `unknown rule "Evoloop"`,
		"HihgLife":                       `did you mean "HighLife"`,
		"B3/S23:Q3":                      "cannot read the world",
		"B3/S23:K0,20":                   "endless",
		"B3/S23:S3,4":                    "square",
		"B3/S23:T9+1,9+1":                "only one side",
		"B3/S23:T9*,9":                   "twist",
		"B3/S23:P9+1,9":                  "shifted",
		"B3/S23:T9999999999999999999999": "at most",
	} {
		if _, err := life.ParseRule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseRule(%q): %v; want an error with %q", text, err, want)
		}
	}
}

func TestEveryNamedRuleIsSpelledCanonically(t *testing.T) {
	for _, named := range life.NamedRules() {
		if rule, err := life.ParseRule(named.Name); err != nil || rule.String() != named.Notation {
			t.Errorf("%s = %v, %v; want %s", named.Name, rule, err, named.Notation)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	for _, named := range life.NamedRules() {
		f.Add(named.Notation + ":K30*+1,20")
		f.Add(named.Notation)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := life.ParseRule(text)
		if err != nil {
			return
		}
		if again, err := life.ParseRule(rule.String()); err != nil || again.String() != rule.String() {
			t.Errorf("%q is spelled %v, which reads as %v, %v", text, rule, again, err)
		}
	})
}
