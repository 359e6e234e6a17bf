package encode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/runs"
)

// The filters of a PNG's rows.
const (
	filterNone = 0
	filterUp   = 2
)

// pixelCompressor makes the zlib stream of a PNG's pixels, for a writer that keeps its own errors.
type pixelCompressor struct {
	colorType byte
	out       *bufio.Writer
	runs      runDeflater
	found     runs.Image
	pixels    *pixelDeflater
	open      bool   // pixels has been started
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
	const leastPixelsInARun = 16 // with fewer, a search for matches does better
	size := img.Bounds().Size()
	switch img := img.(type) {
	case *runs.Image: // which is never one band of several
		_, _ = p.out.Write(p.runs.deflate(img))
	case *image.Paletted:
		if only && p.found.Read(img, size.X*size.Y/leastPixelsInARun) {
			p.add(&p.found, only)
			return
		}
		p.compress(size, func(y int) []byte { return palettedRow(img, y) }, false)
	default:
		pixels := asNRGBA(img)
		p.compress(size, func(y int) []byte { return nrgbaRow(pixels, y) }, shadesGently(pixels))
	}
}

func (p *pixelCompressor) pixelBytes() int {
	switch p.colorType {
	case pngRGB:
		return 3
	case pngRGBA:
		return 4
	}
	return 1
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

// dropAlpha needs spareBytes of capacity after dst.
func dropAlpha(dst, row []byte) {
	const vectorBytes = 32
	dst = dst[:len(dst)+spareBytes]
	if vectors := len(row) / vectorBytes; hasVectors && vectors > 0 {
		dropAlphaAVX2(dst, row[:vectors*vectorBytes])
		dst = dst[vectors*vectorBytes/4*3:]
		row = row[vectors*vectorBytes:]
	}
	for ; len(row) >= 8 && len(dst) >= 8; row, dst = row[8:], dst[6:] {
		pair := binary.LittleEndian.Uint64(row)
		binary.LittleEndian.PutUint64(dst, pair&0xffffff|pair>>32<<24)
	}
	copy(dst, row)
}

// compress writes gentle rows as their change from the row above. Others are left unfiltered, so that a shape that
// recurs along a row is the same bytes each time, unless they repeat.
func (p *pixelCompressor) compress(size image.Point, row func(y int) []byte, gentle bool) {
	if p.pixels == nil {
		p.pixels = new(pixelDeflater)
	}
	if !p.open {
		p.pixels.start(p.out, p.pixelBytes())
	}
	p.open = true
	length := size.X * p.pixelBytes()
	for y := range size.Y {
		switch {
		case y > 0 && bytes.Equal(row(y), row(y-1)):
			p.pixels.addRow(filterUp, length, func(dst []byte) { clear(dst) })
		case y > 0 && gentle:
			p.change = slices.Grow(p.change[:0], len(row(y)))[:len(row(y))]
			subtract(p.change, row(y), row(y-1))
			p.pixels.addRow(filterUp, length, func(dst []byte) { p.pack(dst, p.change) })
		default:
			p.pixels.addRow(filterNone, length, func(dst []byte) { p.pack(dst, row(y)) })
		}
	}
}

// pack puts a row of an image into the PNG's form.
func (p *pixelCompressor) pack(dst, row []byte) {
	if p.colorType == pngRGB {
		dropAlpha(dst, row)
	} else {
		copy(dst, row)
	}
}

func (p *pixelCompressor) finish() {
	if p.open {
		p.pixels.finish()
	}
	_ = p.out.Flush()
}
