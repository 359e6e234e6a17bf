package encode

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
)

const (
	filterNone = 0
	filterUp   = 2

	endOfBlock  = 256
	symbolCount = 286
	minMatch    = 3
	maxMatch    = 258
	adlerBase   = 65521
)

// runDeflater makes the zlib stream of a paletted PNG straight from its runs, with no searching.
//
// A run is a literal and then matches at distance 1. A row that repeats the one above takes the Up
// filter, which makes it one run of zeros. The whole picture is one block with one Huffman table.
type runDeflater struct {
	runs   []run
	rows   []distinctRow
	counts [symbolCount]int
	codes  [symbolCount]code
	// matches holds, for each length, its code, its extra bits and the code of distance 1.
	matches [maxMatch + 1]code
	out     bitWriter
}

// distinctRow is a row that differs from the one above, and the copies of it that follow.
type distinctRow struct{ end, repeats int }

// deflate returns nil if the picture has so many runs that a general compressor would do better.
// The result is valid until the next call.
func (d *runDeflater) deflate(img *image.Paletted) []byte {
	if !d.findRuns(img) {
		return nil
	}
	zeros := run(img.Rect.Dx()) << 8
	d.chooseCodes(zeros, img.Rect.Dy()-len(d.rows))
	d.writeHeader()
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
		sum.add(filterNone, 1)
		for _, r := range d.runs[start:row.end] {
			d.writeRun(r)
			sum.add(r.index(), r.length())
		}
		for range row.repeats {
			d.writeSymbol(filterUp)
			d.writeRun(zeros)
			sum.add(filterUp, 1)
			sum.add(0, zeros.length())
			sum.reduce()
		}
		sum.reduce()
		start = row.end
	}
	return uint32(sum.b<<16 | sum.a)
}

// lengthSymbol returns the deflate symbol of a match length, and how many extra bits follow it.
func lengthSymbol(length int) (symbol, extraBits int) {
	if length == maxMatch {
		return symbolCount - 1, 0
	}
	extraBits = max(bits.Len(uint(length-minMatch))-3, 0)
	return endOfBlock + 1 + 4*extraBits + (length-minMatch)>>extraBits, extraBits
}

func (d *runDeflater) chooseCodes(zeros run, repeats int) {
	clear(d.counts[:])
	d.counts[filterNone] = len(d.rows)
	d.counts[filterUp] = repeats
	d.counts[endOfBlock] = 1
	var lengths [maxMatch + 1]int
	count := func(r run, times int) {
		full, rest := (r.length()-1)/maxMatch, (r.length()-1)%maxMatch
		lengths[maxMatch] += full * times
		lengths[rest] += times
		if rest < minMatch {
			times *= rest + 1
		}
		d.counts[r.index()] += times
	}
	count(zeros, repeats)
	for _, r := range d.runs {
		count(r, 1)
	}
	for length := minMatch; length <= maxMatch; length++ {
		symbol, _ := lengthSymbol(length)
		d.counts[symbol] += lengths[length]
	}
	huffman(d.codes[:], d.counts[:])
	for length := minMatch; length <= maxMatch; length++ {
		symbol, extraBits := lengthSymbol(length)
		c := d.codes[symbol]
		extra := uint32(length-minMatch) & (1<<extraBits - 1)
		d.matches[length] = code{c.bits | extra<<c.length, c.length + uint32(extraBits) + 1}
	}
}

// writeHeader starts the stream and its one block. Every code length is spelled in four bits, and
// there are two distance codes of one bit, since some decoders refuse a single one.
func (d *runDeflater) writeHeader() {
	d.out.bytes = append(d.out.bytes[:0], 0x78, 0x01)
	d.out.write(0b101, 3) // the last block, with its own codes
	d.out.write(symbolCount-257, 5)
	d.out.write(2-1, 5)
	d.out.write(19-4, 4)
	d.out.write(0, 3*3) // the three repeat symbols are not used
	for range 16 {
		d.out.write(4, 3)
	}
	spell := func(length uint32) { d.out.write(bits.Reverse32(length)>>28, 4) }
	for _, c := range d.codes {
		spell(c.length)
	}
	spell(1)
	spell(1)
}

func (d *runDeflater) writeSymbol(symbol int) {
	d.out.write(d.codes[symbol].bits, uint(d.codes[symbol].length))
}

func (d *runDeflater) writeRun(r run) {
	literal := d.codes[r.index()]
	rest := r.length() - 1
	d.out.write(literal.bits, uint(literal.length))
	for ; rest >= minMatch; rest -= maxMatch {
		match := d.matches[min(rest, maxMatch)]
		d.out.write(match.bits, uint(match.length))
	}
	for ; rest > 0; rest-- {
		d.out.write(literal.bits, uint(literal.length))
	}
}

// adler is an Adler-32 checksum that takes a run at a time. It must be reduced after each row.
type adler struct{ a, b uint64 }

func (s *adler) add(value uint8, length int) {
	v, n := uint64(value), uint64(length)
	s.b += n*s.a + v*(n*(n+1)/2)
	s.a += n * v
}

func (s *adler) reduce() { s.a, s.b = s.a%adlerBase, s.b%adlerBase }
