package text_test

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/text"
)

func shape(t *testing.T, words string) text.Line {
	line := Must(text.Parse(goregular.TTF)).Shape(words)
	if line.Missing != "" {
		Missing(t, "a font with "+line.Missing+", such as Noto's")
	}
	return line
}

func TestRunsAreInTheOrderOfUnicodesAlgorithm(t *testing.T) {
	for words, want := range map[string]string{
		"אב 12 גד":       "דג 12 בא",
		"ab אב 12 גד cd": "ab דג 12 בא cd",
		"אב a b גד":      "דג a b בא",
		"אב · cd · ef":   "בא · cd · ef",
		"abc · אב · αβ":  "abc · בא · αβ",
		"abc אב 1.5.":    "abc 1.5 בא.",
		"abc אב 12, de":  "abc 12 בא, de",
	} {
		got := ""
		for _, run := range shape(t, words).Runs {
			got += run.Characters
		}
		if got != want {
			t.Errorf("%+q is seen as %+q, want %+q", words, got, want)
		}
	}
}

func TestArabicIsJoinedAndHindiHasConjuncts(t *testing.T) {
	keys := map[text.GlyphKey]bool{shape(t, "ع").Glyphs[0].Key: true}
	for _, g := range shape(t, "ععع").Glyphs {
		keys[g.Key] = true
	}
	if len(keys) != 4 {
		t.Errorf("an ain has %d forms, want isolated, initial, medial and final", len(keys))
	}
	if ksha := shape(t, "क्ष"); len(ksha.Glyphs) != 1 || ksha.Borrowed != "क्ष" {
		t.Errorf("ksha has %d glyphs, and borrows %q", len(ksha.Glyphs), ksha.Borrowed)
	}
}

func TestOnlyWhatNoFontHasIsMissing(t *testing.T) {
	const unassigned = "\U0001FAE0\U00016FE4"
	line := Must(text.Parse(goregular.TTF)).Shape("a\u200db " + unassigned)
	if !slices.Contains([]string{unassigned, unassigned[:4], unassigned[4:]}, line.Missing) {
		t.Errorf("%+q is missing", line.Missing)
	}
}

func TestACollectionGivesItsFirstFont(t *testing.T) {
	data, err := os.ReadFile("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
	if err != nil {
		Missing(t, "Debian's fonts-noto-cjk")
	}
	if line := Must(text.Parse(data)).Shape("生命"); line.Width != 2 || line.Missing+line.Borrowed != "" {
		t.Errorf("got %+v", line)
	}
}

func TestLinesEndAtSpacesAndBetweenIdeographs(t *testing.T) {
	for words, want := range map[string][]string{"a-b c": {"a-b ", "c"}, "生命，游": {"生", "命，", "游"}} {
		if got := text.Words(words); !slices.Equal(got, want) {
			t.Errorf("%s is cut as %q", words, got)
		}
	}
}
