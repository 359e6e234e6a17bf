package web_test

import (
	"image/color"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/web"
)

func TestEveryColourOfATransparentPictureShowsOnItsGround(t *testing.T) {
	luminance := func(c color.Color) float64 {
		channels := Linear(c)
		return 0.2126*channels[0] + 0.7152*channels[1] + 0.0722*channels[2]
	}
	cream, navy := color.NRGBA{0xff, 0xf3, 0xc4, 0xff}, color.NRGBA{0, 0, 0x50, 0xff}
	for _, colors := range []color.Palette{{color.White}, {color.Black}, {cream}, {navy}, {color.White, color.Black}} {
		ground := web.Ground(color.NRGBA{}, append(colors, color.Transparent))
		for _, c := range colors {
			// WCAG asks for a contrast ratio of 3 between a graphic and what is around it.
			a, b := luminance(c)+0.05, luminance(ground)+0.05
			if ratio := max(a/b, b/a); ratio < 3 {
				t.Errorf("%v on %v has a contrast of %.1f", c, ground, ratio)
			}
		}
	}
}
