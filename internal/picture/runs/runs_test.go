package runs_test

import (
	"image"
	"image/color/palette"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/picture/runs"
)

func TestAPictureReadsBackAsItsPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var picture runs.Image
	for width := 1; width < 40; width++ {
		pixels := image.NewPaletted(image.Rect(0, 0, width, 12), palette.Plan9)
		for i := range pixels.Pix {
			pixels.Pix[i] = uint8(random.IntN(7) / 5)
		}
		copy(pixels.Pix[4*width:][:width], pixels.Pix[3*width:])
		if !picture.Read(pixels, math.MaxInt) || picture.Bounds() != pixels.Rect || !picture.Repeats(4) {
			t.Fatalf("a width of %d gives %v", width, picture.Bounds())
		}
		for i := range pixels.Pix {
			if x, y := i%width, i/width; picture.At(x, y) != pixels.At(x, y) {
				t.Fatalf("with a width of %d, the pixel at %d, %d differs", width, x, y)
			}
		}
		if picture.Read(pixels, 0) {
			t.Error("it did not give up")
		}
	}
}

func TestRunsOfOneColourJoinAndEqualRowsAreShared(t *testing.T) {
	var picture runs.Image
	picture.Reset(5, palette.Plan9)
	for _, row := range [][][2]int{{{1, 2}, {2, 0}, {1, 1}, {3, 2}}, {{1, 3}, {3, 2}}, {{3, 5}}} {
		for _, run := range row {
			picture.Add(uint8(run[0]), run[1])
		}
		picture.EndRow()
	}
	want := []runs.Run{runs.Of(1, 3), runs.Of(3, 2), runs.Of(3, 5)}
	if !slices.Equal(picture.Distinct(), want) || !picture.Repeats(1) || picture.Repeats(2) || picture.Count() != 5 {
		t.Errorf("got %x", picture.Distinct())
	}
}
