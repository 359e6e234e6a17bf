package stencil

import (
	"image"
	"math"
	"testing"
)

func TestADotThickensToADisc(t *testing.T) {
	const reach = 10
	darkness := image.NewAlpha(image.Rect(0, 0, 40, 20))
	darkness.Pix[darkness.PixOffset(15, 5)] = 255
	Thicken(darkness, reach)
	for cell, shade := range darkness.Pix {
		distance := math.Hypot(float64(cell%40-15), float64(cell/40-5))
		if distance < 0.93*reach && shade != 255 || distance > 1.07*reach && shade != 0 {
			t.Errorf("a cell %.1f from the dot has a darkness of %d", distance, shade)
		}
	}
}
