package encode

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
)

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

func (c *chunkWriter) header(size image.Point, kind pngKind, title, description string, dpi float64) {
	c.chunk("IHDR", append(words(size.X, size.Y), 8, kind.colorType, 0, 0, 0))
	c.chunk("sRGB", []byte{0})
	if perMetre := int(math.Round(dpi / 0.0254)); perMetre > 0 {
		c.chunk("pHYs", append(words(perMetre, perMetre), 1))
	}
	if title != "" {
		c.chunk("iTXt", []byte("Title\x00\x00\x00\x00\x00"+strings.ReplaceAll(title, "\x00", "")))
	}
	if description != "" {
		c.chunk("iTXt", []byte("Description\x00\x00\x00\x00\x00"+strings.ReplaceAll(description, "\x00", "")))
	}
	if kind.palette != nil {
		c.palette(kind.palette)
	}
}

// palette writes the colours, and their alphas up to the last that is not opaque.
func (c *chunkWriter) palette(palette color.Palette) {
	colors := make([]byte, 0, 3*len(palette))
	alphas := make([]byte, 0, len(palette))
	for _, entry := range palette {
		n := toNRGBA(entry)
		colors = append(colors, n.R, n.G, n.B)
		alphas = append(alphas, n.A)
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
