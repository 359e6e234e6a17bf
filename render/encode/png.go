package encode

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"iter"

	"github.com/lifereel/lifereel/internal/picture/runs"
)

// PNG writes pictures as PNG files tagged sRGB. The zero value is ready to use. It keeps its buffers
// from one picture to the next, so each goroutine needs its own.
type PNG struct {
	Title string  // goes into the file's metadata
	DPI   float64 // so does this, unless it is 0
	// Description goes there too. It is for someone who cannot see the picture.
	Description string

	file   chunkWriter
	pixels pixelCompressor
}

// pngKind is how a PNG holds its pixels.
type pngKind struct {
	colorType byte
	palette   color.Palette
}

// The colour types of a PNG.
const (
	pngRGB      = 2
	pngPaletted = 3
	pngRGBA     = 6
)

// kindOf keeps an *image.Paletted paletted.
func kindOf(img image.Image, transparent bool) (pngKind, error) {
	palette, ok := paletteOf(img)
	switch {
	case ok && (len(palette) < 1 || len(palette) > 256):
		return pngKind{}, fmt.Errorf("encode: a PNG cannot have a palette of %d colours", len(palette))
	case ok:
		return pngKind{pngPaletted, palette}, nil
	case transparent:
		return pngKind{colorType: pngRGBA}, nil
	}
	return pngKind{colorType: pngRGB}, nil
}

// Encode writes one picture. An *image.Paletted stays paletted.
func (p *PNG) Encode(w io.Writer, img image.Image) error {
	transparent := false
	if _, paletted := img.(*image.Paletted); !paletted {
		img = asNRGBA(img)
		transparent = !asNRGBA(img).Opaque()
	}
	return p.EncodeBands(w, img.Bounds().Size(), transparent, func(yield func(image.Image) bool) { yield(img) })
}

// EncodeBands writes a picture that is never whole in memory. bands yields its rows from the top, in
// images that all have one palette, or none. Those with none keep their alpha only if transparent is set.
func (p *PNG) EncodeBands(w io.Writer, size image.Point, transparent bool, bands iter.Seq[image.Image]) error {
	if size.X < 1 || size.Y < 1 || max(size.X, size.Y) > runs.MaxLength {
		return fmt.Errorf("encode: a PNG cannot be %dx%d", size.X, size.Y)
	}
	p.file.start(w)
	rows := 0
	for band := range bands {
		kind, err := kindOf(band, transparent)
		if err != nil {
			return err
		}
		changesKind := rows > 0 && kind.colorType != p.pixels.colorType
		if band.Bounds().Dx() != size.X || band.Bounds().Empty() || changesKind {
			return fmt.Errorf("encode: a band of %v does not suit the PNG", band.Bounds())
		}
		if rows == 0 {
			p.file.header(size, kind, p.Title, p.Description, p.DPI)
			p.pixels.start(&p.file, kind.colorType)
		}
		p.pixels.add(band, band.Bounds().Size() == size)
		if p.file.err != nil {
			return p.file.err
		}
		rows += band.Bounds().Dy()
	}
	if rows != size.Y {
		return fmt.Errorf("encode: the PNG was given %d rows, not %d", rows, size.Y)
	}
	p.pixels.finish()
	return p.file.finish()
}

func toNRGBA(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }
