package surface

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
)

func TestARasterBlendsPartsOfPixelsInLinearLight(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	var raster Raster
	raster.Draw(picture, &Drawing{Color: black, Boxes: []Box{{0, 0, 3, 1}}})
	raster.Draw(picture, &Drawing{Color: white, Boxes: []Box{{0.75, 0, 2, 1}}})
	for x, want := range []uint8{137, 255, 0} { // a quarter of white's light is 137 in sRGB
		if got := picture.NRGBAAt(x, 0).R; got != want {
			t.Errorf("pixel %d is %d, want %d", x, got, want)
		}
	}
}

func TestARasterClipsAndTakesTheNearestPaletteColour(t *testing.T) {
	colors := color.Palette{black, white, color.NRGBA{190, 190, 190, 255}}
	picture := image.NewPaletted(image.Rect(0, 0, 4, 1), colors)
	new(Raster).Draw(picture, &Drawing{Color: white, Boxes: []Box{{0.5, 0, 4, 1}}, Clip: image.Rect(0, 0, 3, 1)})
	if want := []uint8{2, 1, 1, 0}; !slices.Equal(picture.Pix, want) {
		t.Errorf("indices = %v, want %v", picture.Pix, want)
	}
}

func TestARasterCoversTheAreaOfADiscAndOfARing(t *testing.T) {
	circle := Shape{Outline: Path{}.Circle(Pt(0, 0), 1), At: Pt(20.3, 20), Scale: 15}
	for stroke, want := range map[float64]float64{0: math.Pi * 15 * 15, 2: math.Pi * (16*16 - 14*14)} {
		picture := image.NewNRGBA(image.Rect(0, 0, 40, 40))
		new(Raster).Draw(picture, &Drawing{Color: white, Shapes: []Shape{circle}, Stroke: stroke})
		got := 0.0
		for i := 3; i < len(picture.Pix); i += 4 {
			got += float64(picture.Pix[i]) / 255
		}
		if math.Abs(got/want-1) > 0.03 {
			t.Errorf("a stroke of %v covers %.1f pixels, want %.1f", stroke, got, want)
		}
	}
}
