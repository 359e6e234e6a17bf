package rulefile_test

import (
	"strings"
	"testing"
)

func TestLooksThatArePassedOverGetACaveat(t *testing.T) {
	for looks, want := range map[string]string{
		"@NAME\n1 new":                    `line 6 of the rule A, "@NAME", is passed over: so are the lines under it`,
		"@colours\n1 2 3 4":               "write @COLORS",
		"@NAMES here\n1 new":              "write @NAMES",
		"@NAMES\nnew 1":                   `line 7 of the rule A, "new 1", is passed over: write a state's number`,
		"@NAMES\n1":                       "and then its name",
		"@NAMES\n3 old":                   "only states 0 to 2",
		"@COLORS\n3 1 1 1":                "",
		"@COLORS\nnew 1 1 1":              "red, green and blue",
		"@COLORS\n@COLOURS":               "only the first",
		"@NAMES\n# prose\n2 old\n@ICONS":  "",
		"@COLORS\n9 9 9 0 0 0":            "",
		"@RULE A-shared\n@NAMES\n7 other": "",
	} {
		got := strings.Join(read(t, "@RULE A\n@TABLE\n"+header+looks).Caveats, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q has the caveats %q, want %q", looks, got, want)
		}
	}
}

func TestColoursMayBeSpeltTheBritishWay(t *testing.T) {
	rule := read(t, "@RULE A\n@TABLE\n"+header+"@COLOURS\n1 10 20 30")
	if rule.States[1].Color.B != 30 || rule.Caveats != nil {
		t.Errorf("the states are %v, with the caveats %q", rule.States, rule.Caveats)
	}
}
