package encode

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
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

// stamped returns a picture of a few shapes in many places, with some noise between them.
func stamped(size image.Point, alpha uint8, seed uint64) *image.NRGBA {
	const side = 7
	random := rand.New(rand.NewPCG(seed, 1))
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA{9, 9, 20, 255}), image.Point{}, draw.Src)
	for range size.X * size.Y / 100 {
		left, top, shape := random.IntN(size.X), random.IntN(size.Y), random.IntN(5)
		for i := range side * side {
			picture.SetNRGBA(left+i%side, top+i/side, color.NRGBA{uint8(i * shape * 5), uint8(i * 17), 200, alpha})
		}
		picture.SetNRGBA(random.IntN(size.X), random.IntN(size.Y), color.NRGBA{uint8(random.Uint32()), 0, 0, 255})
	}
	return picture
}

// The larger sizes take several blocks, slide the window, and have rows that are longer than it.
func TestAStampedPictureDecodesToItselfWhateverCameBefore(t *testing.T) {
	var used PNG
	for i, size := range []image.Point{{900, 700}, {1, 300}, {87, 1}, {12_000, 9}, {173, 41}} {
		for _, alpha := range []uint8{255, 200} {
			picture := stamped(size, alpha, uint64(i))
			var file, fresh bytes.Buffer
			if err := errors.Join(used.Encode(&file, picture), new(PNG).Encode(&fresh, picture)); err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(file.Bytes(), fresh.Bytes()) {
				t.Errorf("%v with alpha %d depends on the picture before", size, alpha)
			}
			decoded, err := png.Decode(&file)
			if err != nil || !bytes.Equal(asNRGBA(decoded).Pix, picture.Pix) {
				t.Errorf("%v with alpha %d differs, or %v", size, alpha, err)
			}
		}
	}
}
