package encode

import (
	"bytes"
	"errors"
	"fmt"
	"image"
)

// GIFFrame is a compressed frame. It may be written any number of times.
type GIFFrame struct{ data []byte }

// GIFCompressor compresses frames for one GIF. Each goroutine needs its own.
type GIFCompressor struct {
	gif     *GIF
	lzw     runLZW
	runs    []run
	nearest *nearestColor
}

// NewCompressor returns a compressor for the GIF's frames. It may be called from any goroutine.
func (g *GIF) NewCompressor() *GIFCompressor { return &GIFCompressor{gif: g} }

// Compress compresses one frame. The indices of an *image.Paletted are taken to be those of the
// GIF's palette. In any other image each pixel gets the nearest colour, without dithering, so a
// colour that is in the palette stays exact and nothing flickers.
func (c *GIFCompressor) Compress(img image.Image) (GIFFrame, error) {
	size := c.gif.animation.Size
	if img.Bounds().Size() != size {
		return GIFFrame{}, fmt.Errorf("encode: a frame of %v in a GIF of %v", img.Bounds().Size(), size)
	}
	paletted, ok := img.(*image.Paletted)
	if !ok {
		if c.nearest == nil {
			c.nearest = newNearestColor(c.gif.palette, size)
		}
		paletted = c.nearest.convert(asNRGBA(img))
	}
	c.lzw.start(c.gif.rootBits())
	colour, length := paletted.Pix[0], 0
	for y := range size.Y {
		if row := palettedRow(paletted, y); y == 0 || !bytes.Equal(row, palettedRow(paletted, y-1)) {
			c.runs = appendRuns(c.runs[:0], row)
			for _, r := range c.runs {
				if int(r.index()) >= len(c.gif.palette) {
					return GIFFrame{}, errors.New("encode: a frame uses an index beyond the GIF's palette")
				}
			}
		}
		for _, r := range c.runs {
			if r.index() != colour {
				c.lzw.add(colour, length)
				colour, length = r.index(), 0
			}
			length += r.length()
		}
	}
	c.lzw.add(colour, length)
	descriptor := append(appendPoint(appendPoint([]byte{0x2c}, image.Point{}), size), 0, byte(c.gif.rootBits()))
	return GIFFrame{appendBlocks(descriptor, c.lzw.finish())}, nil
}
