package contour_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lifereel/lifereel/internal/picture/contour"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/palette"
)

var (
	red   = color.NRGBA{R: 0xff, A: 0xff}
	green = color.NRGBA{G: 0xff, A: 0xff}
	blue  = color.NRGBA{B: 0xff, A: 0xff}
)

func grey(value uint8) color.NRGBA { return color.NRGBA{value, value, value, 0xff} }

func steps(colors ...color.NRGBA) *contour.Scale {
	return contour.NewScale(palette.Ramp{Colors: colors, Flat: true})
}

// terrainOf returns a square one with a cell on each sample whose level is not negative.
func terrainOf(form contour.Form, side int, pitch, softness float64, level func(x, y int) float64) *contour.Terrain {
	t := new(contour.Terrain)
	size := image.Pt(side, side)
	t.Reset(contour.Spec{
		Form: form, Size: size, Limit: surface.BoxOf(image.Rectangle{Max: size}), Span: float64(side),
		Across: surface.Pt(pitch, 0), Down: surface.Pt(0, pitch), Softness: softness, Coast: 0.01,
	})
	for y := range side {
		for x := range side {
			if l := level(x, y); l >= 0 {
				t.Add(surface.Pt(float64(x)+0.5, float64(y)+0.5), 1, float32(l))
			}
		}
	}
	t.Settle()
	return t
}

func over(under, top uint32, part float32) uint32 {
	return light.OfOpaque(top).Times(part).Over(light.OfOpaque(under).Times(float32(under>>24) / 0xff)).Pixel()
}

func drawn(t *contour.Terrain, scale *contour.Scale, lighting contour.Lighting) *image.NRGBA {
	side := int(float64(t.Size.X) * t.Across.X)
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	var painter contour.Painter
	painter.Prepare(t, scale, lighting)
	painter.Draw(picture, picture.Rect, over)
	return picture
}

func patches(seed uint64) func(x, y int) float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(x, y int) float64 {
		if (x/9+y/7)%3 == 0 {
			return -1
		}
		return random.Float64()
	}
}

func slope(x, _ int) float64 { return (float64(x) + 0.5) / 60 }

func TestStepsShareASlopeEvenlyAndWrap(t *testing.T) {
	terrain := terrainOf(contour.Sweeping, 60, 10, 1, slope)
	tests := []struct {
		name          string
		repeat, shift float64
		want          []color.NRGBA // of each sixth
	}{
		{"once", 0, 0, []color.NRGBA{red, red, green, green, blue, blue}},
		{"twice", 2, 0, []color.NRGBA{red, green, blue, red, green, blue}},
		{"shifted", 0, 0.5, []color.NRGBA{green, blue, blue, red, red, green}},
	}
	for _, tt := range tests {
		ramp := palette.Ramp{Colors: []color.NRGBA{red, green, blue}, Flat: true, Repeat: tt.repeat, Shift: tt.shift}
		picture := drawn(terrain, contour.NewScale(ramp), contour.Lighting{})
		for x := range 600 {
			if x%100 == 0 || x%100 == 99 {
				continue // an edge may touch it
			}
			if got := picture.NRGBAAt(x, 300); got != tt.want[x/100] {
				t.Fatalf("%s: column %d is %v, want %v", tt.name, x, got, tt.want[x/100])
			}
			if got := ramp.At((float64(x) + 0.5) / 600); got != tt.want[x/100] {
				t.Fatalf("%s: the ramp at column %d is %v, want %v", tt.name, x, got, tt.want[x/100])
			}
		}
	}
}

func TestAGradientOfFewValuesHasNoBands(t *testing.T) {
	terrain := terrainOf(contour.Sweeping, 60, 10, 1, slope)
	scale := contour.NewScale(palette.Ramp{Colors: []color.NRGBA{grey(100), grey(104)}})
	picture := drawn(terrain, scale, contour.Lighting{})
	for x := 50; x < 550; x += 5 {
		mean := 0.0
		for y := range 600 {
			mean += float64(picture.NRGBAAt(x, y).G) / 600
		}
		if want := 100 + 4*(float64(x)+0.5)/600; math.Abs(mean-want) > 0.1 { // rounding would miss by 0.5
			t.Fatalf("column %d has a mean of %.2f, want %.2f", x, mean, want)
		}
	}
}

func TestAHillIsLitFromWhereTheLightIs(t *testing.T) {
	dome := func(x, y int) float64 { return 1 - math.Hypot(float64(x-20), float64(y-20))/15 }
	terrain := terrainOf(contour.Heaped, 41, 8, 1, dome)
	scales := map[string]*contour.Scale{
		"a gradient": contour.NewScale(palette.Ramp{Colors: []color.NRGBA{grey(128)}}),
		"steps":      steps(grey(128), grey(128), grey(128), grey(128), grey(128), grey(128)),
	}
	for name, scale := range scales {
		for _, degrees := range []float64{0, 90, 200, 315} {
			picture := drawn(terrain, scale, contour.Lighting{Relief: 0.6, From: degrees})
			side := func(degrees float64) (mean float64) {
				for distance := 20.0; distance < 100; distance++ {
					at := surface.Pt(164, 164).Plus(surface.Pt(0, -distance).Turned(degrees))
					mean += float64(picture.NRGBAAt(int(at.X), int(at.Y)).G) / 80
				}
				return mean
			}
			if near, far := side(degrees), side(degrees+180); near < 128 || far > 120 {
				t.Errorf("%s lit from %v°: the near side is %.0f and the far one %.0f, of 128", name, degrees, near,
					far)
			}
		}
	}
}

func TestAnyRowsMayBeDrawnTogether(t *testing.T) {
	terrain := terrainOf(contour.Sinking, 40, 7, 1, patches(1))
	scale, lighting := steps(red, green, blue), contour.Lighting{Relief: 0.5, From: 40, Shine: 0.3}
	whole := drawn(terrain, scale, lighting)
	inParts := image.NewNRGBA(whole.Rect)
	var painter contour.Painter
	painter.Prepare(terrain, scale, lighting)
	for top := 0; top < 280; top += 13 {
		painter.Draw(inParts, image.Rect(0, top, 280, min(top+13, 280)), over)
	}
	if !bytes.Equal(whole.Pix, inParts.Pix) {
		t.Error("the pictures differ")
	}
}

func TestATintedTerrainHasItsCellsColours(t *testing.T) {
	terrain := terrainOf(contour.Sinking, 20, 10, 1, slope)
	spec := terrain.Spec
	spec.Tinted = true
	terrain.Reset(spec)
	for i := range 400 {
		at := surface.Pt(float64(i%20)+0.5, float64(i/20)+0.5)
		terrain.Add(at, 1, 0)
		terrain.AddTint(at, 1, []color.NRGBA{red, blue}[i%20/10])
	}
	terrain.Settle()
	picture := drawn(terrain, steps(green), contour.Lighting{})
	if left, right := picture.NRGBAAt(30, 100), picture.NRGBAAt(170, 100); left != red || right != blue {
		t.Errorf("the sides are %v and %v, want red and blue", left, right)
	}
	if middle := picture.NRGBAAt(100, 100); middle.R < 100 || middle.B < 100 || middle.G > 0 {
		t.Errorf("the middle is %v, want purple", middle)
	}
}
