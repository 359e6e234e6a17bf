package run

import (
	"image"
	"image/color"
	"testing"
)

// disc paints a disc on paper, with a colour for each place in it.
func disc(radius int, ink func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, judgedSide, judgedSide))
	for i := range judgedSide * judgedSide {
		x, y := i%judgedSide-judgedSide/2, i/judgedSide-judgedSide/2
		c := paper
		if x*x+y*y < radius*radius {
			c = ink(x, y)
		}
		picture.SetNRGBA(i%judgedSide, i/judgedSide, c)
	}
	return picture
}

var paper = color.NRGBA{240, 235, 220, 255}

func TestSpecksAndBlotsHaveNoMerit(t *testing.T) {
	flat := func(int, int) color.NRGBA { return color.NRGBA{200, 120, 30, 255} }
	faint := func(x, _ int) color.NRGBA { return color.NRGBA{200, uint8(120 + x/8), 30, 255} }
	shaded := func(x, _ int) color.NRGBA { return color.NRGBA{uint8(128 + 2*x), 60, 30, 255} }
	striped := func(x, _ int) color.NRGBA { return []color.NRGBA{paper, flat(0, 0)}[x>>2&1] }
	for name, c := range map[string]struct {
		picture *image.NRGBA
		worthy  bool
	}{
		"a speck":               {disc(4, shaded), false},
		"a blot":                {disc(55, flat), false},
		"a faintly shaded blot": {disc(55, faint), false},
		"a shaded disc":         {disc(55, shaded), true},
		"stripes of one ink":    {disc(55, striped), true},
	} {
		if merit := likenessOf(c.picture).merit(2000); (merit > 0) != c.worthy {
			t.Errorf("%s has a merit of %d", name, merit)
		}
	}
}
