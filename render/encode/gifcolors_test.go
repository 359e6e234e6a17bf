package encode_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/render/encode"
)

// playedInOwnColors writes each picture for two frames of a GIF, and returns what a player shows of each.
func playedInOwnColors(background color.NRGBA, pictures ...*image.NRGBA) (shown []*image.NRGBA) {
	var file bytes.Buffer
	area := pictures[0].Rect
	animation := encode.Animation{Size: area.Max, FPS: big.NewRat(2, 1), Duration: big.NewRat(int64(len(pictures)), 1)}
	g := Must(encode.NewGIF(&file, animation, color.Palette{background}))
	compressor := g.NewCompressor()
	var before image.Image
	for _, picture := range pictures {
		Must(0, g.Write(Must(compressor.CompressInOwnColors(picture, before)), 2))
		before = picture
	}
	Must(0, g.Close())
	decoded, screen := Must(gif.DecodeAll(&file)), image.NewNRGBA(area)
	for i, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if i%2 == 1 {
			shown = append(shown, flatten(screen))
		}
		if decoded.Disposal[i] == gif.DisposalBackground {
			draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return shown
}

func TestAGIFKeeps255ColoursInEachFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 90).Draw(t, "width"), rapid.IntRange(1, 30).Draw(t, "height"))
		background := rapid.SampledFrom([]color.NRGBA{{}, {A: 255}}).Draw(t, "background")
		var pictures []*image.NRGBA
		for range 3 {
			palette := color.Palette{background}
			red := rapid.Uint8Range(0, 1).Draw(t, "red")
			for i := range rapid.IntRange(0, 254).Draw(t, "colours") {
				palette = append(palette, color.NRGBA{red, uint8(i), uint8(7 * i), 255})
			}
			pictures = append(pictures, flatten(somePicture(t, size, palette)))
		}
		pictures = append(pictures, pictures[2])
		for i, shown := range playedInOwnColors(background, pictures...) {
			samePixels(t, shown, pictures[i])
		}
	})
}

// wash returns thousands of colours: a gradient that is always the same on the left, one that depends on a hue on
// the right, and a flat stripe that does at the top.
func wash(hue int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		x, y := i%128, i/128
		c := color.NRGBA{uint8(x), uint8(y), uint8(x / 64 * hue), 255}
		if y < 8 {
			c = color.NRGBA{61, uint8(hue), 3, 255}
		}
		picture.SetNRGBA(x, y, c)
	}
	return picture
}

func TestAGIFOfManyColoursIsSteadyAndHasNoBands(t *testing.T) {
	pictures := []*image.NRGBA{wash(10), wash(90), wash(200)}
	shown := playedInOwnColors(color.NRGBA{A: 255}, pictures...)
	still := image.Rect(0, 8, 64, 128)
	for i, picture := range pictures {
		samePixels(t, shown[i].SubImage(still), shown[0].SubImage(still))
		samePixels(t, shown[i].SubImage(image.Rect(0, 0, 128, 8)), picture.SubImage(image.Rect(0, 0, 128, 8)))
		// From a little way off, the eye sees the mean of a few pixels.
		squares := 0.0
		for block := range 32 * 32 * 3 {
			corner, sum := picture.PixOffset(block/3%32*4, block/3/32*4)+block%3, 0.0
			for p := range 16 {
				at := corner + picture.PixOffset(p%4, p/4)
				sum += float64(shown[i].Pix[at]) - float64(picture.Pix[at])
			}
			squares += sum / 16 * sum / 16
		}
		if off := math.Sqrt(squares / (32 * 32 * 3)); off > 0.9 {
			t.Errorf("in frame %d a typical block is off by %.2f levels", i, off)
		}
	}
}
