package overlay

import (
	"math/big"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
)

func TestATemplateFillsOnlyItsFigures(t *testing.T) {
	text := Template{{Words: "{a} "}, {Figure: replay.Generation}, {Words: "/"}, {Figure: replay.Births}}
	if got := text.Fill(replay.Tally{replay.Generation: big.NewInt(7)}); got != "{a} 7/?" {
		t.Errorf("got %q", got)
	}
}

func TestTextWrapsAtSpacesAndShrinksForALongWord(t *testing.T) {
	letters := lettering{Must(surface.ParseFont(gomono.TTF)), 10}
	width := letters.width("1234567")
	want := []string{"one two", "three", "", "four"}
	if got := letters.wrap("one two three\n\nfour\n", width); !slices.Equal(got.lines, want) || got.size != 10 {
		t.Errorf("got %q at size %v", got.lines, got.size)
	}
	if got := letters.wrap("fourteenletter", width).size; got != 5 {
		t.Errorf("a word of twice the width has size %v, want 5", got)
	}
}

func TestTicksAreRoundAndExact(t *testing.T) {
	for span, want := range map[int64]int64{0: 1, 4: 1, 5: 2, 20: 5, 21: 10, 5206: 2000} {
		if got := roundStep(big.NewInt(span), 4); got.Int64() != want {
			t.Errorf("four steps over %d are each %v, want %d", span, got, want)
		}
	}
	for n, want := range map[int64]string{-5: "−5", 500000: "500000", 1e6: "1e6", 125e5: "1.25e7", 1234e3: "1234000"} {
		if got := tickText(big.NewInt(n)); got != want {
			t.Errorf("%d is written %s, want %s", n, got, want)
		}
	}
}
