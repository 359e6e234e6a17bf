package encode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// pixelCompressor makes the zlib stream of a PNG's pixels, for a writer that keeps its own errors.
type pixelCompressor struct {
	colorType byte
	out       *bufio.Writer
	runs      runDeflater
	general   *zlib.Writer
	open      bool // the general compressor is in use
	filtered  []byte
	change    []byte // from the row above
}

func (p *pixelCompressor) start(w io.Writer, colorType byte) {
	if p.out == nil {
		p.out = bufio.NewWriterSize(w, 1<<16)
	}
	p.out.Reset(w)
	p.colorType = colorType
	p.open = false
}

// add takes the next rows. only says that there are no others.
func (p *pixelCompressor) add(img image.Image, only bool) {
	size := img.Bounds().Size()
	keep := func(dst, row []byte) { copy(dst, row) }
	if paletted, ok := img.(*image.Paletted); ok {
		if only {
			if stream := p.runs.deflate(paletted); stream != nil {
				_, _ = p.out.Write(stream)
				return
			}
		}
		p.compress(size.Y, size.X, func(y int) []byte { return palettedRow(paletted, y) }, keep, false)
		return
	}
	pixels := asNRGBA(img)
	row := func(y int) []byte { return nrgbaRow(pixels, y) }
	if p.colorType == pngRGBA {
		p.compress(size.Y, 4*size.X, row, keep, shadesGently(pixels))
	} else {
		p.compress(size.Y, 3*size.X, row, dropAlpha, shadesGently(pixels))
	}
}

// shadesGently reports whether a picture changes from row to row more often by a little, as a glow does, than by a lot,
// as at the edges of shapes.
func shadesGently(img *image.NRGBA) bool {
	const rowStep, byteStep, little = 13, 29, 3 // steps that keep clear of any grid of cells
	balance := 0
	for y := 1; y < img.Rect.Dy(); y += rowStep {
		above, row := nrgbaRow(img, y-1), nrgbaRow(img, y)
		for x := 0; x < len(row); x += byteStep {
			switch change := max(row[x], above[x]) - min(row[x], above[x]); {
			case change > little:
				balance--
			case change > 0:
				balance++
			}
		}
	}
	return balance > 0
}

// subtract fills change with each byte of a row less the one above it.
func subtract(change, row, above []byte) {
	const topBits = 0x8080808080808080 // set aside, so that no byte borrows from the next
	x := 0
	for ; x+8 <= len(row); x += 8 {
		own, other := binary.LittleEndian.Uint64(row[x:]), binary.LittleEndian.Uint64(above[x:])
		binary.LittleEndian.PutUint64(change[x:], ((own|topBits)-(other&^topBits))^((own^^other)&topBits))
	}
	for ; x < len(row); x++ {
		change[x] = row[x] - above[x]
	}
}

// dropAlpha needs two spare bytes of capacity after dst.
func dropAlpha(dst, row []byte) {
	dst = dst[:len(dst)+2]
	for ; len(row) >= 8 && len(dst) >= 8; row, dst = row[8:], dst[6:] {
		pair := binary.LittleEndian.Uint64(row)
		binary.LittleEndian.PutUint64(dst, pair&0xffffff|pair>>32<<24)
	}
	copy(dst, row)
}

// compress writes rows through a general compressor. Gentle ones are written as their change from the row above.
// Others are left unfiltered, so that a shape that recurs along a row is the same bytes each time, unless they repeat.
func (p *pixelCompressor) compress(
	height, rowBytes int, row func(y int) []byte, pack func(dst, row []byte), gentle bool,
) {
	if p.general == nil {
		p.general, _ = zlib.NewWriterLevel(p.out, zlib.BestSpeed) // fails only for an unknown level
	}
	if !p.open {
		p.general.Reset(p.out)
	}
	p.open = true
	p.filtered = slices.Grow(p.filtered[:0], rowBytes+3)[:rowBytes+1] // with the two spare bytes of dropAlpha
	for y := range height {
		switch {
		case y > 0 && bytes.Equal(row(y), row(y-1)):
			clear(p.filtered)
			p.filtered[0] = filterUp
		case y > 0 && gentle:
			p.change = slices.Grow(p.change[:0], len(row(y)))[:len(row(y))]
			subtract(p.change, row(y), row(y-1))
			p.filtered[0] = filterUp
			pack(p.filtered[1:], p.change)
		default:
			p.filtered[0] = filterNone
			pack(p.filtered[1:], row(y))
		}
		_, _ = p.general.Write(p.filtered)
	}
}

func (p *pixelCompressor) finish() {
	if p.open {
		_ = p.general.Close()
	}
	_ = p.out.Flush()
}
