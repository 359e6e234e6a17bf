package stencil

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// greys returns a picture of some levels, row by row.
func greys(width int, levels ...uint8) *image.Gray {
	return &image.Gray{Pix: levels, Stride: width, Rect: image.Rect(0, 0, width, len(levels)/width)}
}

func throughPNG(pixels image.Image) *Picture {
	var file bytes.Buffer
	Must(0, png.Encode(&file, pixels))
	return Must(Decode(file.Bytes()))
}

func cut(h Halftone, p *Picture) life.Snapshot {
	cells, _, err := h.Cells(p)
	return Must(cells, err)
}

func TestHalftones(t *testing.T) {
	halfClear := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	halfClear.Set(0, 0, color.Black)
	halfClear.Set(2, 0, color.White)
	tests := []struct {
		name     string
		halftone Halftone
		pixels   image.Image
		want     string
	}{
		{"below the threshold", Halftone{}, greys(4, 0, 127, 128, 255), "oo.."},
		{"inverted", Halftone{Invert: true}, greys(4, 0, 127, 128, 255), "..oo"},
		{"transparent", Halftone{}, halfClear, "o.."},
		{"transparent and inverted", Halftone{Invert: true}, halfClear, "..o"},
		{"averaged", Halftone{Width: 2}, greys(4, 0, 200, 100, 200), "o."},
		{"enlarged", Halftone{Height: 2}, greys(2, 255, 0), "..oo/..oo"},
		{"dithered", Halftone{Dither: true}, greys(3, 128, 128, 128, 128, 128, 128), ".o./o.o"},
	}
	for _, tt := range tests {
		tt.halftone.Threshold = 128
		Same(t, tt.name, cut(tt.halftone, throughPNG(tt.pixels)), Draw(tt.want))
	}
}

func TestDitheringKeepsTheShareOfInk(t *testing.T) {
	pixels := image.NewGray(image.Rect(0, 0, 100, 100))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.Gray{204}), image.Point{}, draw.Src)
	alive := cut(Halftone{Threshold: 128, Dither: true}, throughPNG(pixels)).Population().Int64()
	if alive < 1900 || alive > 2100 {
		t.Errorf("%d cells of 10,000 are alive, want a fifth", alive)
	}
}

func TestExifOrientations(t *testing.T) {
	stored := greys(3, 0, 0, 255, 255, 255, 255)
	for orientation, want := range map[int]string{
		1: "oo./...", 2: ".oo/...", 3: ".../.oo", 4: ".../oo.",
		5: "o./o./..", 6: ".o/.o/..", 7: "../.o/.o", 8: "../o./o.",
	} {
		upright := inGreys(stored, stored.Rect.Size(), orientation)
		Same(t, want, cut(Halftone{Threshold: 128}, upright), Draw(want))
	}
}

func TestUnreadablePicturesAreRefused(t *testing.T) {
	for data, want := range map[string]string{
		"some words":                         "this is not a PNG",
		"\x89PNG\r\n\x1a\n":                  "cannot read this picture",
		"GIF89a\xff\xff\xff\xff\x00\x00\x00": "65535x65535 pixels",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestCapitalsHaveTheGivenHeight(t *testing.T) {
	for _, height := range []int{7, 40} {
		if got := CellsOf(Must(Text("HE", surface.Bold(), height))).Bounds().Dy(); got != height {
			t.Errorf("capitals are %d cells high, want %d", got, height)
		}
	}
}

func TestTextThatCannotBeCutIsRefused(t *testing.T) {
	if _, err := Text("a生", surface.Bold(), 9); err == nil || !strings.Contains(err.Error(), "生") {
		t.Errorf("with a missing letter, got %v", err)
	}
	if _, err := Text("a", surface.Bold(), 9000); err == nil || !strings.Contains(err.Error(), "too many") {
		t.Errorf("with a huge letter, got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	var asPNG, asJPEG bytes.Buffer
	Must(0, png.Encode(&asPNG, greys(2, 0, 90, 180, 255)))
	Must(0, jpeg.Encode(&asJPEG, greys(2, 0, 90, 180, 255), nil))
	f.Add(asPNG.Bytes())
	f.Add(asJPEG.Bytes())
	f.Add([]byte("II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		orientationIn(data)
		if size, err := Measure(bytes.NewReader(data)); err == nil && size.X*size.Y > 1<<16 {
			t.Skip("it would only be slow")
		}
		if picture, err := Decode(data); picture == nil && !mistake.Is(err) {
			t.Errorf("there is no picture, and %v is not for users", err)
		}
	})
}
