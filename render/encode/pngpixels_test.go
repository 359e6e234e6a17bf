package encode

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
)

func TestAGentlePictureDecodesToItself(t *testing.T) {
	for _, alpha := range []uint8{255, 200} {
		picture := image.NewNRGBA(image.Rect(0, 0, 101, 300))
		for y := range 300 {
			for x := range 101 {
				picture.SetNRGBA(x, y, color.NRGBA{uint8(x + y), uint8(7*x - 2*y), uint8(x * y / 50), alpha})
			}
		}
		var file bytes.Buffer
		if err := new(PNG).Encode(&file, picture); err != nil || !shadesGently(picture) {
			t.Fatalf("the picture is not gentle, or %v", err)
		}
		decoded, err := png.Decode(&file)
		if err != nil || !bytes.Equal(asNRGBA(decoded).Pix, picture.Pix) {
			t.Errorf("with alpha %d the picture differs, or %v", alpha, err)
		}
	}
}
