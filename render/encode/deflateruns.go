package encode

import (
	"encoding/binary"

	"github.com/lifereel/lifereel/internal/picture/runs"
)

// runDeflater makes the zlib stream of a paletted PNG straight from its runs, with no searching.
//
// A run is a literal and then matches at distance 1. A row that repeats the one above takes the Up
// filter, which makes it one run of zeros. The whole picture is one block with one Huffman table.
type runDeflater struct {
	codes blockCodes
	// matches holds, for each length, its code, its extra bits and the code of distance 1.
	matches [maxMatch + 1]code
	out     bitWriter
}

// deflate returns a stream that is valid until the next call.
func (d *runDeflater) deflate(img *runs.Image) []byte {
	d.chooseCodes(img)
	d.out.bytes = append(d.out.bytes[:0], zlibHeader...)
	d.codes.writeHeader(&d.out, true)
	checksum := d.writeRows(img)
	d.out.writeCode(d.codes.symbols[endOfBlock])
	d.out.flush()
	d.out.bytes = binary.BigEndian.AppendUint32(d.out.bytes, checksum)
	return d.out.bytes
}

// writeRows returns the checksum of what it writes.
func (d *runDeflater) writeRows(img *runs.Image) uint32 {
	size := img.Bounds().Size()
	zeros := []runs.Run{runs.Of(0, size.X)}
	sum := adler{a: 1}
	for y := range size.Y {
		filter, row := uint8(filterNone), img.Row(y)
		if img.Repeats(y) {
			filter, row = filterUp, zeros
		}
		d.out.writeCode(d.codes.symbols[filter])
		sum.addRun(filter, 1)
		for _, r := range row {
			sum.addRun(r.Index(), r.Length())
			if rest := r.Length() - 1; rest >= minMatch && rest <= maxMatch { // as nearly every run is
				d.out.writeBoth(d.codes.symbols[r.Index()], d.matches[rest])
			} else {
				d.writeRun(r)
			}
		}
		sum.reduce()
	}
	return sum.value()
}

func (d *runDeflater) chooseCodes(img *runs.Image) {
	codes, size := &d.codes, img.Bounds().Size()
	repeats := 0
	for y := range size.Y {
		if img.Repeats(y) {
			repeats++
		}
	}
	codes.symbolCounts[filterNone] = size.Y - repeats
	codes.symbolCounts[filterUp] = repeats
	d.count(runs.Of(0, size.X), repeats)
	for _, r := range img.Distinct() {
		d.count(r, 1)
	}
	codes.choose()
	for length, c := range codes.lengths {
		d.matches[length] = code{c.bits, c.length + 1} // distance 1 is the first of two codes, and so a 0
	}
}

func (d *runDeflater) count(r runs.Run, times int) {
	rest := r.Length() - 1
	if rest > maxMatch {
		d.codes.lengthCounts[maxMatch] += rest / maxMatch * times
		rest %= maxMatch
	}
	d.codes.lengthCounts[rest] += times
	if rest < minMatch {
		times *= rest + 1
	}
	d.codes.symbolCounts[r.Index()] += times
}

func (d *runDeflater) writeRun(r runs.Run) {
	literal := d.codes.symbols[r.Index()]
	rest := r.Length() - 1
	d.out.writeCode(literal)
	for ; rest >= minMatch; rest -= maxMatch {
		d.out.writeCode(d.matches[min(rest, maxMatch)])
	}
	for ; rest > 0; rest-- {
		d.out.writeCode(literal)
	}
}
