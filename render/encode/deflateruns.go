package encode

import (
	"bytes"
	"encoding/binary"
	"image"
)

// runDeflater makes the zlib stream of a paletted PNG straight from its runs, with no searching.
//
// A run is a literal and then matches at distance 1. A row that repeats the one above takes the Up
// filter, which makes it one run of zeros. The whole picture is one block with one Huffman table.
type runDeflater struct {
	runs  []run
	rows  []distinctRow
	codes blockCodes
	// matches holds, for each length, its code, its extra bits and the code of distance 1.
	matches [maxMatch + 1]code
	out     bitWriter
}

// distinctRow is a row that differs from the one above, and the copies of it that follow.
type distinctRow struct{ end, repeats int }

// deflate returns nil if the picture has so many runs that searching for matches would do better.
// The result is valid until the next call.
func (d *runDeflater) deflate(img *image.Paletted) []byte {
	if !d.findRuns(img) {
		return nil
	}
	zeros := run(img.Rect.Dx()) << 8
	d.chooseCodes(zeros, img.Rect.Dy()-len(d.rows))
	d.out.bytes = append(d.out.bytes[:0], zlibHeader...)
	d.codes.writeHeader(&d.out, true)
	checksum := d.writeRows(zeros)
	d.writeSymbol(endOfBlock)
	d.out.flush()
	d.out.bytes = binary.BigEndian.AppendUint32(d.out.bytes, checksum)
	return d.out.bytes
}

// findRuns fills runs and rows. It gives up, and reports false, once there are too many runs.
func (d *runDeflater) findRuns(img *image.Paletted) bool {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	d.runs, d.rows = d.runs[:0], d.rows[:0]
	for y := range height {
		row := palettedRow(img, y)
		if y > 0 && bytes.Equal(row, palettedRow(img, y-1)) {
			d.rows[len(d.rows)-1].repeats++
			continue
		}
		d.runs = appendRuns(d.runs, row)
		if len(d.runs) > width*height/16 {
			return false
		}
		d.rows = append(d.rows, distinctRow{end: len(d.runs)})
	}
	return true
}

// writeRows returns the checksum of what it writes. zeros is the run of a row that repeats.
func (d *runDeflater) writeRows(zeros run) uint32 {
	sum := adler{a: 1}
	start := 0
	for _, row := range d.rows {
		d.writeSymbol(filterNone)
		sum.addRun(filterNone, 1)
		for _, r := range d.runs[start:row.end] {
			d.writeRun(r)
			sum.addRun(r.index(), r.length())
		}
		for range row.repeats {
			d.writeSymbol(filterUp)
			d.writeRun(zeros)
			sum.addRun(filterUp, 1)
			sum.addRun(0, zeros.length())
			sum.reduce()
		}
		sum.reduce()
		start = row.end
	}
	return sum.value()
}

func (d *runDeflater) chooseCodes(zeros run, repeats int) {
	codes := &d.codes
	codes.symbolCounts[filterNone] = len(d.rows)
	codes.symbolCounts[filterUp] = repeats
	count := func(r run, times int) {
		full, rest := (r.length()-1)/maxMatch, (r.length()-1)%maxMatch
		codes.lengthCounts[maxMatch] += full * times
		codes.lengthCounts[rest] += times
		if rest < minMatch {
			times *= rest + 1
		}
		codes.symbolCounts[r.index()] += times
	}
	count(zeros, repeats)
	for _, r := range d.runs {
		count(r, 1)
	}
	codes.choose()
	for length, c := range codes.lengths {
		d.matches[length] = code{c.bits, c.length + 1} // distance 1 is the first of two codes, and so a 0
	}
}

func (d *runDeflater) writeSymbol(symbol int) { d.out.writeCode(d.codes.symbols[symbol]) }

func (d *runDeflater) writeRun(r run) {
	literal := d.codes.symbols[r.index()]
	rest := r.length() - 1
	d.out.writeCode(literal)
	for ; rest >= minMatch; rest -= maxMatch {
		d.out.writeCode(d.matches[min(rest, maxMatch)])
	}
	for ; rest > 0; rest-- {
		d.out.writeCode(literal)
	}
}
