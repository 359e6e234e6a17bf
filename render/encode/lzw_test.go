package encode_test

import (
	"bytes"
	"image"
	"image/gif"
	"math/big"
	"math/rand/v2"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/render/encode"
)

// cells returns a picture of cells that are 4 pixels wide, each with the index that a function picks for its row.
func cells(pick func(random *rand.Rand, row int) int) *image.Paletted {
	const side, cell = 1000, 4
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewPaletted(image.Rect(0, 0, side, side), greys(32))
	for row := range side / cell {
		var line []uint8
		for range side / cell {
			line = append(line, bytes.Repeat([]uint8{uint8(pick(random, row))}, cell)...)
		}
		copy(img.Pix[row*cell*side:], bytes.Repeat(line, cell))
	}
	return img
}

// Go's encoder clears its table whenever it is full.
func TestAFullTableIsKeptOnlyWhileItPays(t *testing.T) {
	for name, img := range map[string]*image.Paletted{
		"the same throughout":    cells(func(random *rand.Rand, _ int) int { return random.IntN(4) }),
		"new colours lower down": cells(func(random *rand.Rand, row int) int { return row/40*4 + random.IntN(4) }),
		"plain lower down": cells(func(random *rand.Rand, row int) int {
			if row < 50 {
				return random.IntN(4)
			}
			return 31
		}),
	} {
		var ours, theirs bytes.Buffer
		second := big.NewRat(1, 1)
		oneFrame := encode.Animation{Size: img.Rect.Max, FPS: second, Duration: second}
		g := Must(encode.NewGIF(&ours, oneFrame, img.Palette))
		compressor := g.NewCompressor()
		Must(0, g.Write(compressor.Compress(Must(compressor.Index(img)), nil), 1))
		Must(0, g.Close())
		Must(0, gif.Encode(&theirs, img, nil))
		if ours.Len() > theirs.Len()*115/100 {
			t.Errorf("%s takes %d bytes, and %d from Go's encoder", name, ours.Len(), theirs.Len())
		}
		samePixels(t, Must(gif.Decode(&ours)), img)
	}
}
