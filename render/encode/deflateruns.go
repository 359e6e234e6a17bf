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
	repeat  bitWriter // a row that repeats the one above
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
	d.repeat = bitWriter{bytes: d.repeat.bytes[:0]}
	d.repeat.writeCode(d.codes.symbols[filterUp])
	d.writeRun(&d.repeat, runs.Of(0, size.X))
	sum := adler{a: 1}
	for y := range size.Y {
		if img.Repeats(y) {
			d.out.writeAll(&d.repeat)
			sum.addRun(filterUp, 1)
			sum.addRun(0, size.X)
		} else {
			d.out.writeCode(d.codes.symbols[filterNone])
			sum.addRun(filterNone, 1)
			sum = d.writeRow(img.Row(y), sum)
		}
		sum.reduce()
	}
	return sum.value()
}

// writeRow returns a checksum with the row added.
func (d *runDeflater) writeRow(row []runs.Run, sum adler) adler {
	for _, r := range row {
		sum.addRun(r.Index(), r.Length())
		if rest := r.Length() - 1; rest >= minMatch && rest <= maxMatch { // as nearly every run is
			d.out.writeBoth(d.codes.symbols[r.Index()], d.matches[rest])
		} else {
			d.writeRun(&d.out, r)
		}
	}
	return sum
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

func (d *runDeflater) writeRun(out *bitWriter, r runs.Run) {
	literal := d.codes.symbols[r.Index()]
	rest := r.Length() - 1
	out.writeCode(literal)
	for ; rest >= minMatch; rest -= maxMatch {
		out.writeCode(d.matches[min(rest, maxMatch)])
	}
	for ; rest > 0; rest-- {
		out.writeCode(literal)
	}
}
