package pattern_test

import (
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/pattern"
)

func TestRowsOfLettersAreReadAsTheirRLEIs(t *testing.T) {
	for _, tt := range []struct{ drawn, rle, caveat string }{
		{".BAC....\nC...CCCC\n.CCC....", ".BAC$C3.4C$.3C!", ""},
		{"!a comment\n  O.A\n\n  .XB\n!", "O.A2$.XB!", ""},
		{".X.\nO.O", "bo$obo!", ""},
		{".BA\nC..\n.CC!", ".BAC3.2C!", "3 lines of cells are joined into one row, since the !"},
		{"x = 2, y = 2\nAB\nBA", "A2BA!", "end each row with $"},
		{"bo\nob!", "b2o!", "end each row with $"},
		{"x = 4, y = 1\nAB\nBA!", "A2BA!", ""},
		{"AB$\nBA!", "AB$BA!", ""},
		{"AB!\nprose", "AB!", ""},
	} {
		got := Must(pattern.Read(strings.NewReader(tt.drawn)))
		if want := Must(pattern.Read(strings.NewReader(tt.rle))); !got.Seed().Equal(want.Seed()) {
			t.Errorf("%q has the cells %v, want those of %s", tt.drawn, CellsOf(got.Seed()), tt.rle)
		}
		if caveat := got.CellsCaveat(); !strings.Contains(caveat, tt.caveat) || tt.caveat == "" && caveat != "" {
			t.Errorf("%q has the caveat %q, want %q", tt.drawn, caveat, tt.caveat)
		}
	}
}

func TestAStrayCharacterInAGridIsBlamed(t *testing.T) {
	_, err := pattern.Read(strings.NewReader(".BA\nC.o\n"))
	if err == nil || !strings.Contains(err.Error(), "'o' is not the letter of a state") {
		t.Errorf("got %v", err)
	}
}
