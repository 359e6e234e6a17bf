package contour_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/lifereel/lifereel/internal/picture/contour"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

func filled(side int, outline surface.Path) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	new(surface.Raster).Draw(picture, &surface.Drawing{Color: red, Shapes: []surface.Shape{surface.Placed(outline)}})
	return picture
}

func coveredPixels(picture *image.NRGBA) (sum float64) {
	for i := 3; i < len(picture.Pix); i += 4 {
		sum += float64(picture.Pix[i]) / 0xff
	}
	return sum
}

func loneCell(x, y int) float64 {
	if x == 15 && y == 15 {
		return 0
	}
	return -1
}

func TestALoneCellIsTheDiscOfAGaussian(t *testing.T) {
	const pitch, softness, coast = 12, 2, 0.01
	terrain := terrainOf(contour.Sinking, 31, pitch, softness, loneCell)
	radius := pitch * softness * math.Sqrt(2*math.Log(1/(2*math.Pi*softness*softness*coast)))
	want := math.Pi * radius * radius

	pixels := drawn(terrain, steps(red), contour.Lighting{})
	outline := contour.NewMap(terrain, steps(red)).Area(0, 0)
	for name, picture := range map[string]*image.NRGBA{"pixels": pixels, "curves": filled(31*pitch, outline)} {
		if got := coveredPixels(picture); math.Abs(got/want-1) > 0.02 {
			t.Errorf("as %s it covers %.0f pixels, want %.0f", name, got, want)
		}
	}
	if len(outline) > 8 {
		t.Errorf("a circle takes %d segments", len(outline))
	}
	for degrees := 0.0; degrees < 360; degrees += 7 {
		for distance, want := range map[float64]uint8{radius - 1.5: 0xff, radius + 1.5: 0} {
			at := surface.Pt(15.5*pitch, 15.5*pitch).Plus(surface.Pt(distance, 0).Turned(degrees))
			if got := pixels.NRGBAAt(int(at.X), int(at.Y)).A; got != want {
				t.Fatalf("the opacity %.1f away at %v° is %d, want %d", distance, degrees, got, want)
			}
		}
	}
}

func TestCurvesEncloseThePixelsOfEachBand(t *testing.T) {
	for _, form := range []contour.Form{contour.Sinking, contour.Heaped} {
		terrain := terrainOf(form, 40, 10, 1, patches(2))
		colors := []color.NRGBA{red, green, blue, grey(0), grey(0xff)}
		pixels := drawn(terrain, steps(colors...), contour.Lighting{})
		traced := contour.NewMap(terrain, steps(colors...))
		if traced.Last-traced.First < 2 {
			t.Fatalf("only bands %d to %d have land", traced.First, traced.Last)
		}
		for band := traced.First; band <= traced.Last; band++ {
			curves, wrong := filled(400, traced.Area(band, band)), 0
			for i := range 400 * 400 {
				inside, c := curves.NRGBAAt(i%400, i/400).A, pixels.NRGBAAt(i%400, i/400)
				if inside == 0 && c == colors[band] || inside == 0xff && c.A == 0 {
					wrong++
				}
			}
			if wrong > 10 {
				t.Errorf("form %d, band %d: %d pixels lie on the wrong side of its curves", form, band, wrong)
			}
		}
	}
}
