package units_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/scene/units"
)

var waltz = units.Pulse{Tempo: big.NewRat(120, 1), BeatsPerBar: 3}

// check compares what each text is read as. A wanted answer that starts with ! is part of an error.
func check[T any](t *testing.T, read func(string) (T, error), show func(T) string, answers map[string]string) {
	t.Helper()
	for text, want := range answers {
		value, err := read(text)
		complaint, refused := strings.CutPrefix(want, "!")
		switch {
		case err == nil && show(value) != want:
			t.Errorf("%q is %s, want %s", text, show(value), want)
		case err != nil && (!refused || !strings.Contains(err.Error(), complaint)):
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestNumbersAreExact(t *testing.T) {
	check(t, units.Number, (*big.Rat).RatString, map[string]string{
		"0.35": "7/20", "1e3": "1000", "1_000": "1000", "2^10": "1024", "−6/4": "-3/2",
		"1/0": "!expected a number", "x/2": "!expected a number", "0,5": "!comma", "1e2000": "!too long",
	})
	check(t, units.Share, (*big.Rat).RatString, map[string]string{"25%": "1/4", "2": "!large", "-1": "!small"})
}

func TestBytes(t *testing.T) {
	check(t, units.Bytes, func(n int64) string { return fmt.Sprint(n) }, map[string]string{
		"2MB": "2000000", "2MiB": "2097152", "1.5 k": "1500", "7 bytes": "7",
		"7": "!expected", "0MB": "!too small", "1e9TB": "!too large",
	})
	for size, want := range map[int64]string{999: "999 bytes", 1234: "1.23 kB", 999_999: "1 MB"} {
		if got := units.FileSize(size); got != want {
			t.Errorf("%d bytes is %s, want %s", size, got, want)
		}
	}
}

func TestCanvasesInMillimetres(t *testing.T) {
	dpi := big.NewRat(254, 1) // ten pixels to a millimetre
	show := func(size [2]units.Length) string {
		return units.Decimal(size[0].Millimetres(dpi)) + " " + units.Decimal(size[1].Millimetres(dpi))
	}
	check(t, units.ParseCanvas, show, map[string]string{
		"A4": "210 297", "a4 Landscape": "297 210", "letter": "215.9 279.4", "50x70cm": "500 700",
		"72pt x 2in": "25.4 50.8", "1080p portrait": "108 192",
		"0x5": "!no area", "1.5x2": "!expected", "3cm x 40px": "!expected", "A9": "!expected",
	})
}

func TestTimes(t *testing.T) {
	seconds := func(d units.Duration) string { return d.Seconds(waltz).RatString() }
	check(t, units.ParseDuration, seconds, map[string]string{
		"250ms": "1/4", "10s": "10", "2min": "120", "1 hour": "3600", "3 beats": "3/2", "8 bars": "12",
		"0s": "!too small", "10": "!expected",
	})
	check(t, units.ParseMoment, seconds, map[string]string{"0": "0", "0 bars": "0"})
	perSecond := func(s units.Speed) string { return s.PerSecond(waltz).RatString() }
	check(t, units.ParseSpeed, perSecond, map[string]string{"25": "25", "4/beat": "8", "15 per bar": "10"})
}

func TestNoteLengthsInBeats(t *testing.T) {
	beats := func(n units.NoteLength) string { return n.Beats(waltz, 4, big.NewRat(1, 4)).RatString() }
	check(t, units.ParseNoteLength, beats, map[string]string{
		"1/8": "1/2", "1/8t": "1/3", "1/8 triplet": "1/3", "1/4.": "3/2", "1/4 dotted": "3/2",
		"3 steps": "3/4", "2": "1/2", "1s": "2", "long": "!expected",
	})
}
