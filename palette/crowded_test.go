package palette_test

import (
	"image/color"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/palette"
)

func TestMoreColoursThanATableHoldsAreRounded(t *testing.T) {
	for _, count := range []int{230, 231, 254, 255, 1200} {
		colors := make([]color.NRGBA, count)
		for i := range colors {
			colors[i] = color.NRGBA{uint8(i), uint8(i >> 8), 200, 255}
		}
		for _, r := range []palette.Ramp{
			{Flat: true}, {Flat: true, Trail: 1}, {Flat: true, Trail: 300},
			{Flat: true, Curve: palette.Log, Trail: 3}, {Trail: 3},
		} {
			r.Colors = colors
			r.Span = min(count-1, palette.MaxSpan)
			table, err := r.Table()
			if err != nil {
				t.Fatal(err)
			}
			shades := table.Shades()
			if len(shades) > 255 {
				t.Errorf("%d colours with a trail of %d give %d shades", count, r.Trail, len(shades))
			}
			for age := 0; age <= r.Span && r.Curve == palette.Linear && r.Flat; age++ {
				got := slices.Index(colors, shades[table.Index(age, 0)].Color)
				want := age * (count - 1) / r.Span
				allowed := 1 + count/230
				if count <= 230 || count <= 254 && r.Trail == 0 {
					allowed = 0
				}
				if got < 0 || max(got-want, want-got) > allowed {
					t.Fatalf("of %d colours with a trail of %d, age %d has number %d", count, r.Trail, age, got)
				}
			}
		}
	}
}
