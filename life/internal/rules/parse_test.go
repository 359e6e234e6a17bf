package rules

import "testing"

func TestHenselsLettersCoverThe51Arrangements(t *testing.T) {
	for count, want := range []int{0, 2, 6, 10, 13, 10, 6, 2, 0} {
		if got := lettersOf(count); len(got) != want {
			t.Errorf("%d neighbours have the letters %q, want %d", count, got, want)
		}
	}
}

func TestALetterStandsForItsRotations(t *testing.T) {
	rule, err := Parse("B2i/S")
	if err != nil {
		t.Fatal(err)
	}
	for block, born := range rule.Phases[0] {
		if want := block == N|S || block == W|E; born != want {
			t.Errorf("the block %09b gives %t", block, born)
		}
	}
}

func TestARuleSaysWhetherItHasTablesAndSums(t *testing.T) {
	for text, want := range map[string]struct{ tables, sums, fills bool }{
		"B3/S23":                  {tables: true},
		"B03/S23":                 {tables: true},
		"R1,C0,M0,S2..3,B3..3,NM": {tables: true, sums: true},
		"R1,C0,M0,S2..3,B0..3,NM": {sums: true, fills: true},
		"R2,C0,M0,S2..3,B3..3,NM": {sums: true},
	} {
		rule, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if rule.HasTables() != want.tables || rule.LargerThanLife() != want.sums || rule.FillsSpace() != want.fills {
			t.Errorf("%s does not answer %+v", text, want)
		}
	}
}
