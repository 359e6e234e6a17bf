package encode

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math/bits"
)

// run is a stretch of one palette index: its length shifted left 8 bits, plus the index.
type run uint32

// maxWidth is the longest row whose runs fit a run.
const maxWidth = 1<<24 - 1

func (r run) index() uint8 { return uint8(r) }
func (r run) length() int  { return int(r >> 8) }

// appendRuns appends the runs of one row, comparing eight pixels at a time.
func appendRuns(runs []run, row []uint8) []run {
	if len(row) == 0 {
		return runs
	}
	start, x := 0, 1
	for ; x+8 <= len(row); x += 8 {
		edges := binary.LittleEndian.Uint64(row[x:]) ^ binary.LittleEndian.Uint64(row[x-1:])
		for edges != 0 {
			at := bits.TrailingZeros64(edges) &^ 7
			edges &^= 0xff << at
			end := x + at>>3
			runs = append(runs, run(end-start)<<8|run(row[start]))
			start = end
		}
	}
	for ; x < len(row); x++ {
		if row[x] != row[start] {
			runs = append(runs, run(x-start)<<8|run(row[start]))
			start = x
		}
	}
	return append(runs, run(len(row)-start)<<8|run(row[start]))
}

func palettedRow(img *image.Paletted, y int) []uint8 { return img.Pix[y*img.Stride:][:img.Rect.Dx()] }

func nrgbaRow(img *image.NRGBA, y int) []uint8 { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

func asNRGBA(img image.Image) *image.NRGBA {
	converted, ok := img.(*image.NRGBA)
	if !ok {
		converted = image.NewNRGBA(img.Bounds())
		draw.Draw(converted, converted.Rect, img, converted.Rect.Min, draw.Src)
	}
	return converted
}

// bitWriter packs codes from the lowest bit up, as both deflate and GIF do.
type bitWriter struct {
	bytes   []byte
	pending uint64
	count   uint
}

// write appends a value of at most 32 bits.
func (w *bitWriter) write(value uint32, width uint) {
	w.pending |= uint64(value) << (w.count & 63)
	w.count += width
	if w.count >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending >>= 32
		w.count -= 32
	}
}

// flush pads the last byte with zeros.
func (w *bitWriter) flush() {
	for range (w.count + 7) / 8 {
		w.bytes = append(w.bytes, byte(w.pending))
		w.pending >>= 8
	}
	w.count = 0
}
