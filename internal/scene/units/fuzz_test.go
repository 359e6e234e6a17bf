package units_test

import (
	"testing"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
)

func failure[T any](_ T, err error) error { return err }

func FuzzUnits(f *testing.F) {
	seeds := []string{
		"0.35", "1e9", "1_000", "2^92", "30000/1001", "50%", "3mm", "A4 landscape", "1920 × 1080", "50x70cm",
		"8 bars", "4/beat", "1/8t", "1/4.", "2MB", "3..7",
	}
	for _, text := range seeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		width, height, sizeErr := units.Size(text)
		low, high, rangeErr := units.Range(text, 1, 127)
		if sizeErr == nil && min(width, height) < 1 || rangeErr == nil && (low < 1 || low > high || high > 127) {
			t.Errorf("%q is the size %dx%d and the range %d..%d", text, width, height, low, high)
		}
		for _, err := range []error{
			sizeErr, rangeErr, failure(units.ParseLength(text)), failure(units.ParseCanvas(text)),
			failure(units.ParseDuration(text)), failure(units.ParseMoment(text)),
			failure(units.ParseNoteLength(text)), failure(units.ParseSpeed(text)),
			failure(units.Share(text)), failure(units.Generation(text)), failure(units.Bytes(text)),
		} {
			if err != nil && (!mistake.Is(err) || mistake.From(err).Hint == "") {
				t.Errorf("%q is refused with no advice: %v", text, err)
			}
		}
		if number, err := units.Number(text); err == nil && len(number.RatString()) < 100 {
			if again, err := units.Number(number.RatString()); err != nil || again.Cmp(number) != 0 {
				t.Errorf("%q is %v, which reads as %v, %v", text, number, again, err)
			}
		}
	})
}
