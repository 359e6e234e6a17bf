package surface

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/fogleman/gg"
)

func TestAFilledMaskIsWhatGGPaints(t *testing.T) {
	const side = 40
	ring := slices.Concat(Path{}.Circle(Pt(20, 20), 15.3), Path{}.Polygon(Pt(14, 14), Pt(15, 27.5), Pt(26.2, 19)))
	open := Path{}.Polyline(Pt(3, 3), Pt(36.5, 9), Pt(12, 35.1))
	var f filler
	for number, path := range []Path{ring, open, nil} {
		pen := gg.NewContext(side, side)
		pen.SetRGB(1, 1, 1)
		trace(pen, path, Pt(0.25, 0.625))
		pen.Fill()
		grid := coverageOf(f.mask(path, Pt(0.25, 0.625), image.Pt(side, side)))
		for i := range side * side {
			at := image.Pt(i%side, i/side)
			var got float32
			if at.In(grid.Rect) {
				got = grid.Shares[(at.Y-grid.Rect.Min.Y)*grid.Rect.Dx()+at.X-grid.Rect.Min.X]
			}
			if want := pen.Image().(*image.RGBA).RGBAAt(at.X, at.Y).A; math.Round(255*float64(got)) != float64(want) {
				t.Fatalf("shape %d covers %v of %v, want %d/255", number, got, at, want)
			}
		}
	}
}
