package encode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zlib"
)

// PNG writes pictures as PNG files tagged sRGB. The zero value is ready to use. It keeps its buffers
// from one picture to the next, so each goroutine needs its own.
type PNG struct {
	Title string // goes into the file's metadata

	file     chunkWriter
	data     *bufio.Writer // gathers compressed bytes into IDAT chunks
	runs     runDeflater
	general  *zlib.Writer
	filtered []byte
}

// The colour types of a PNG.
const (
	pngRGB      = 2
	pngPaletted = 3
	pngRGBA     = 6
)

// Encode writes one picture. An *image.Paletted stays paletted.
func (p *PNG) Encode(w io.Writer, img image.Image) error {
	size := img.Bounds().Size()
	if size.X < 1 || size.Y < 1 || max(size.X, size.Y) > maxWidth {
		return fmt.Errorf("encode: a PNG cannot be %dx%d", size.X, size.Y)
	}
	p.file.start(w)
	if paletted, ok := img.(*image.Paletted); ok {
		if len(paletted.Palette) < 1 || len(paletted.Palette) > 256 {
			return fmt.Errorf("encode: a PNG cannot have a palette of %d colours", len(paletted.Palette))
		}
		p.writeHeader(size, pngPaletted, paletted.Palette)
		p.writePaletted(paletted)
	} else {
		p.writeTrueColor(asNRGBA(img))
	}
	p.file.chunk("IEND", nil)
	return p.file.out.Flush()
}

func (p *PNG) writeHeader(size image.Point, colorType byte, palette color.Palette) {
	header := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))
	p.file.chunk("IHDR", append(header, 8, colorType, 0, 0, 0))
	p.file.chunk("sRGB", []byte{0})
	if p.Title != "" {
		p.file.chunk("iTXt", []byte("Title\x00\x00\x00\x00\x00"+strings.ReplaceAll(p.Title, "\x00", "")))
	}
	if palette == nil {
		return
	}
	colors, alphas := make([]byte, 0, 3*len(palette)), make([]byte, 0, len(palette))
	for _, entry := range palette {
		c := toNRGBA(entry)
		colors, alphas = append(colors, c.R, c.G, c.B), append(alphas, c.A)
	}
	p.file.chunk("PLTE", colors)
	for len(alphas) > 0 && alphas[len(alphas)-1] == 0xff {
		alphas = alphas[:len(alphas)-1]
	}
	if len(alphas) > 0 {
		p.file.chunk("tRNS", alphas)
	}
}

func toNRGBA(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

func (p *PNG) writePaletted(img *image.Paletted) {
	if stream := p.runs.deflate(img); stream != nil {
		p.file.chunk("IDAT", stream)
		return
	}
	p.compress(img.Rect.Dy(), img.Rect.Dx(), func(y int) []byte { return palettedRow(img, y) }, func(dst, row []byte) { copy(dst, row) })
}

func (p *PNG) writeTrueColor(img *image.NRGBA) {
	size, row := img.Rect.Size(), func(y int) []byte { return nrgbaRow(img, y) }
	if !img.Opaque() {
		p.writeHeader(size, pngRGBA, nil)
		p.compress(size.Y, 4*size.X, row, func(dst, row []byte) { copy(dst, row) })
		return
	}
	p.writeHeader(size, pngRGB, nil)
	p.compress(size.Y, 3*size.X, row, dropAlpha)
}

// dropAlpha needs one spare byte of capacity after dst.
func dropAlpha(dst, row []byte) {
	dst = dst[:len(dst)+1]
	for ; len(row) >= 4; row, dst = row[4:], dst[3:] {
		binary.LittleEndian.PutUint32(dst, binary.LittleEndian.Uint32(row))
	}
}

// compress writes rows through a general compressor. They are left unfiltered, so that a shape that
// recurs along a row is the same bytes each time, unless they repeat the row above.
func (p *PNG) compress(height, rowBytes int, row func(y int) []byte, pack func(dst, row []byte)) {
	if p.general == nil {
		p.data = bufio.NewWriterSize(&p.file, 1<<16)
		p.general, _ = zlib.NewWriterLevel(p.data, 5) // fails only for an unknown level
	}
	p.data.Reset(&p.file)
	p.general.Reset(p.data)
	p.filtered = slices.Grow(p.filtered[:0], rowBytes+2)[:rowBytes+1]
	for y := range height {
		if y > 0 && bytes.Equal(row(y), row(y-1)) {
			clear(p.filtered)
			p.filtered[0] = filterUp
		} else {
			p.filtered[0] = filterNone
			pack(p.filtered[1:], row(y))
		}
		_, _ = p.general.Write(p.filtered) // the file keeps any error
	}
	_ = p.general.Close()
	_ = p.data.Flush()
}

// chunkWriter frames PNG chunks. Its buffer keeps the first error, for the final Flush to return.
type chunkWriter struct{ out *bufio.Writer }

func (c *chunkWriter) start(w io.Writer) {
	if c.out == nil {
		c.out = bufio.NewWriterSize(nil, 1<<16)
	}
	c.out.Reset(w)
	_, _ = c.out.WriteString("\x89PNG\r\n\x1a\n")
}

func (c *chunkWriter) chunk(name string, data []byte) {
	head := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), name...)
	sum := crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, data)
	_, _ = c.out.Write(head)
	_, _ = c.out.Write(data)
	_, _ = c.out.Write(binary.BigEndian.AppendUint32(nil, sum))
}

// Write puts compressed pixels into an IDAT chunk.
func (c *chunkWriter) Write(data []byte) (int, error) {
	c.chunk("IDAT", data)
	return len(data), nil
}
