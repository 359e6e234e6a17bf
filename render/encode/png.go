package encode

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"iter"
	"math"
	"strings"
)

// PNG writes pictures as PNG files tagged sRGB. The zero value is ready to use. It keeps its buffers
// from one picture to the next, so each goroutine needs its own.
type PNG struct {
	Title string  // goes into the file's metadata
	DPI   float64 // so does this, unless it is 0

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
	switch paletted, ok := img.(*image.Paletted); {
	case ok && (len(paletted.Palette) < 1 || len(paletted.Palette) > 256):
		return pngKind{}, fmt.Errorf("encode: a PNG cannot have a palette of %d colours", len(paletted.Palette))
	case ok:
		return pngKind{pngPaletted, paletted.Palette}, nil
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
	if size.X < 1 || size.Y < 1 || max(size.X, size.Y) > maxWidth {
		return fmt.Errorf("encode: a PNG cannot be %dx%d", size.X, size.Y)
	}
	p.file.start(w)
	rows := 0
	for band := range bands {
		kind, err := kindOf(band, transparent)
		if err == nil && (band.Bounds().Dx() != size.X || band.Bounds().Empty() || rows > 0 && kind.colorType != p.pixels.colorType) {
			err = fmt.Errorf("encode: a band of %v does not suit the PNG", band.Bounds())
		}
		if err != nil {
			return err
		}
		if rows == 0 {
			p.file.header(size, kind, p.Title, p.DPI)
			p.pixels.start(&p.file, kind.colorType)
		}
		if p.pixels.add(band, band.Bounds().Size() == size); p.file.err != nil {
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

// chunkWriter frames PNG chunks, and keeps the first error.
type chunkWriter struct {
	out *bufio.Writer
	err error
}

func (c *chunkWriter) start(w io.Writer) {
	if c.out == nil {
		c.out = bufio.NewWriterSize(nil, 1<<16)
	}
	c.out.Reset(w)
	_, c.err = c.out.WriteString("\x89PNG\r\n\x1a\n")
}

func words(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, uint32(v))
	}
	return b
}

func (c *chunkWriter) header(size image.Point, kind pngKind, title string, dpi float64) {
	c.chunk("IHDR", append(words(size.X, size.Y), 8, kind.colorType, 0, 0, 0))
	c.chunk("sRGB", []byte{0})
	if perMetre := int(math.Round(dpi / 0.0254)); perMetre > 0 {
		c.chunk("pHYs", append(words(perMetre, perMetre), 1))
	}
	if title != "" {
		c.chunk("iTXt", []byte("Title\x00\x00\x00\x00\x00"+strings.ReplaceAll(title, "\x00", "")))
	}
	if kind.palette == nil {
		return
	}
	colors, alphas := make([]byte, 0, 3*len(kind.palette)), make([]byte, 0, len(kind.palette))
	for _, entry := range kind.palette {
		c := toNRGBA(entry)
		colors, alphas = append(colors, c.R, c.G, c.B), append(alphas, c.A)
	}
	c.chunk("PLTE", colors)
	for len(alphas) > 0 && alphas[len(alphas)-1] == 0xff {
		alphas = alphas[:len(alphas)-1]
	}
	if len(alphas) > 0 {
		c.chunk("tRNS", alphas)
	}
}

func (c *chunkWriter) chunk(name string, data []byte) {
	head := append(words(len(data)), name...)
	sum := crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, data)
	_, _ = c.out.Write(head)
	_, _ = c.out.Write(data)
	_, c.err = c.out.Write(binary.BigEndian.AppendUint32(nil, sum)) // the buffer repeats any earlier error
}

// Write puts compressed pixels into an IDAT chunk.
func (c *chunkWriter) Write(data []byte) (int, error) {
	c.chunk("IDAT", data)
	return len(data), nil
}

func (c *chunkWriter) finish() error {
	c.chunk("IEND", nil)
	return c.out.Flush()
}
