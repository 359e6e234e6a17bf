package mistake_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/mistake"
)

func at(file string, line, column int) *mistake.Mistake {
	return &mistake.Mistake{Place: mistake.Place{File: file, Line: line, Column: column}, What: "bad"}
}

func TestAnErrorSaysAsMuchOfItsPlaceAsIsKnown(t *testing.T) {
	for want, m := range map[string]*mistake.Mistake{
		"bad":                   at("", 0, 0),
		"--set: bad":            at("--set", 0, 0),
		"line 3, column 1: bad": at("", 3, 0),
		"a.yaml:3:7: bad":       at("a.yaml", 3, 7),
		"60 is fast; use 50":    mistake.Newf("%d is fast", 60).Try("use %d", 50),
		"a [2J; b":              mistake.New("a\x1b[2J", "b"),
	} {
		if got := m.Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReportUnderlinesThePlace(t *testing.T) {
	long := strings.Repeat("é", 200) + "X" + strings.Repeat("z", 200)
	tests := []struct {
		name  string
		place mistake.Place
		want  string
	}{
		{"no line to quote", mistake.Place{File: "a"}, "a: bad\n  mend it"},
		{
			"a word",
			mistake.Place{File: "a", Line: 7, Column: 6, Width: 2, Text: "fps: 60"},
			"a:7:6: bad\n  7 | fps: 60\n    |      ^^ mend it",
		},
		{
			"past the end of a late line",
			mistake.Place{File: "a", Line: 1234, Column: 9, Width: 5, Text: "x:"},
			"a:1234:9: bad\n1234 | x:\n     |   ^ mend it",
		},
		{
			"far along a long line",
			mistake.Place{File: "a", Column: 201, Text: long},
			"a: bad\n    | …" + strings.Repeat("é", 40) + "X" + strings.Repeat("z", 58) + "…\n" +
				"    | " + strings.Repeat(" ", 41) + "^ mend it",
		},
	}
	for _, tt := range tests {
		if got := mistake.At(tt.place, mistake.New("bad", "mend it")).Report(); got != tt.want {
			t.Errorf("%s: got\n%s\nwant\n%s", tt.name, got, tt.want)
		}
	}
}

func TestAtPlacesACopyAndKeepsAnEarlierFile(t *testing.T) {
	scene := mistake.Place{File: "scene.yaml"}
	unplaced := at("", 0, 0)
	if got := mistake.At(scene, unplaced); got.Place != scene || unplaced.File != "" {
		t.Errorf("got %v, and the original is %v", got, unplaced)
	}
	if got := mistake.At(scene, fmt.Errorf("reading: %w", at("a.rle", 2, 1))); got.File != "a.rle" {
		t.Errorf("got %v, want a mistake in a.rle", got)
	}
}

func TestAListIsInFileOrderWithoutRepeats(t *testing.T) {
	err := mistake.List{at("z", 9, 1), at("a", 1, 1), at("z", 2, 5), at("z", 9, 1), at("z", 2, 3)}.Err()
	const want = "z:2:3: bad\n\nz:2:5: bad\n\nz:9:1: bad\n\na:1:1: bad"
	if got := mistake.Report(err); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !mistake.Is(err) || mistake.Is(errors.New("disk full")) {
		t.Error("a list is a mistake, and a plain error is not")
	}
	if err := mistake.List(nil).Err(); err != nil {
		t.Errorf("an empty list gave %v", err)
	}
}

func TestSeveralMistakesAtOnePlaceAreEachReportedOnce(t *testing.T) {
	place := mistake.Place{File: "a", Line: 3, Column: 7}
	var list mistake.List
	for _, what := range []string{"no birth", "no survival", "no birth", "no survival"} {
		list = append(list, mistake.At(place, errors.New(what)))
	}
	const want = "a:3:7: no birth\na:3:7: no survival"
	if got := list.Err().Error(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongListIsCutShort(t *testing.T) {
	var list mistake.List
	for line := range 53 {
		list = append(list, at("a", line+1, 1))
	}
	if got := list.Error(); !strings.HasSuffix(got, "a:50:1: bad\nand 3 more") {
		t.Errorf("got %q", got)
	}
}

func TestQuoteKeepsSixtyWholeCharacters(t *testing.T) {
	sixty := strings.Repeat("𝄞", 60)
	for text, want := range map[string]string{sixty: sixty, sixty + "ab": sixty + "…"} {
		if got := mistake.Quote(text); got != `"`+want+`"` {
			t.Errorf("got %s, want %s in quotes", got, want)
		}
	}
}
