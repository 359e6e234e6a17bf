package encode

import "github.com/lifereel/lifereel/internal/picture/runs"

const (
	codeBits = 12
	lastCode = 1<<codeBits - 1

	// A full table is kept while runs take no more codes than this for as many as filled it. It allows a tenth more
	// than starting again would cost.
	codesAllowed = 4200
	// patience is how many codes over that allowance, or under it, are remembered.
	patience = 300
)

// runLZW is the LZW of GIF, fed runs.
//
// For each code and colour it keeps the chain of codes that extend the code by one, two, three …
// pixels of that colour. Matching a run is then one jump along a chain, whatever its length.
//
// A table that is full stays in use for as long as it suits the picture, which GIF89a calls a deferred clear. Since
// it then no longer changes, a row that repeats has the same codes as before, and need not be matched again.
type runLZW struct {
	out      bitWriter
	rootBits uint
	// chains says where each chain is in links, by colour<<12 | code. 0 is an empty one.
	chains []uint16
	// links has, for each chain, its length and then its codes. A chain has room for one less than a
	// power of two, and at least 7, so every code takes at most 8 places.
	links    [1 << 16]uint16
	free     uint16
	used     [lastCode + 1]uint32 // the chain that each code went into, to be emptied on a reset
	width    uint
	newest   uint32 // the highest code given out
	match    uint32 // the code of the pixels matched but not yet written
	matching bool

	runsLearnt int      // the runs that filled the table, or have been seen so far
	credit     int      // the codes that a full table may yet waste, times runsLearnt
	recent     []uint16 // the codes of the latest runs, if the table is full
	row        matchedRow
}

// matchedRow is what a full table made of some runs.
type matchedRow struct {
	runs          []runs.Run // nil if there is none
	before, after uint32     // the match
	codes         []uint16
}

func (z *runLZW) clearCode() uint32 { return 1 << z.rootBits }

func (z *runLZW) write(code uint32) { z.out.write(uint64(code), z.width) }

func (z *runLZW) isFull() bool { return z.newest == lastCode }

// start begins a picture whose indices are below 1<<rootBits.
func (z *runLZW) start(rootBits uint) {
	if z.rootBits != rootBits {
		*z = runLZW{rootBits: rootBits, chains: make([]uint16, (lastCode+1)<<rootBits)}
	}
	z.out.bytes = z.out.bytes[:0]
	z.matching = false
	z.width = rootBits + 1
	z.reset()
}

func (z *runLZW) reset() {
	z.write(z.clearCode())
	for _, slot := range z.used[:z.newest+1] {
		z.chains[slot] = 0
	}
	z.free = 1
	z.width = z.rootBits + 1
	z.newest = z.clearCode() + 1
	z.runsLearnt = 1 // the one under way
	z.row.runs = nil
}

// addRow is add for runs that may come again, as the same slice. They must not change until the picture ends.
func (z *runLZW) addRow(next []runs.Run) {
	row := &z.row
	isKnown := len(next) > 0 && len(next) == len(row.runs) && &next[0] == &row.runs[0] && z.match == row.before
	if isKnown && z.credit+len(next)*codesAllowed > len(row.codes)*z.runsLearnt {
		z.credit += len(next)*codesAllowed - len(row.codes)*z.runsLearnt
		z.out.writeCodes(row.codes)
		z.match = row.after
		return
	}
	row.runs = nil
	if z.isFull() {
		row.runs = next // unless a reset takes them away
	}
	row.before = z.match
	z.add(next)
	row.after = z.match
	row.codes, z.recent = z.recent, row.codes
}

// add takes the next runs. Each must differ in colour from the one before.
func (z *runLZW) add(next []runs.Run) {
	z.recent = z.recent[:0]
	z.credit = min(z.credit, 2*patience*z.runsLearnt)
	match := z.match
	for _, r := range next {
		colour, length := uint32(r.Index()), r.Length()
		if !z.matching {
			match = colour
			length--
			z.matching = true
		}
		if z.isFull() {
			z.credit += codesAllowed
		} else {
			z.runsLearnt++
		}
		for length > 0 {
			slot := colour<<codeBits | match
			at := z.chains[slot]
			known := z.links[at]
			if length <= int(known) {
				match = uint32(z.links[at+uint16(length)])
				break
			}
			if known > 0 {
				match = uint32(z.links[at+known])
			}
			z.write(match)
			if z.isFull() {
				z.charge(match)
			} else {
				z.lengthen(slot, at, known)
			}
			match = colour
			length -= int(known) + 1
		}
	}
	z.match = match
}

// charge notes a code that was written with a full table, and clears the table if it no longer pays.
func (z *runLZW) charge(code uint32) {
	z.recent = append(z.recent, uint16(code))
	z.credit -= z.runsLearnt
	if z.credit < 0 {
		z.reset()
	}
}

// lengthen gives out a code, for one more pixel on a chain of a known length.
func (z *runLZW) lengthen(slot uint32, at, known uint16) {
	z.newest++
	if z.newest == 1<<(z.width&15) {
		z.width++
	}
	switch {
	case known == 0:
		at = z.free
		z.free += 8
	case known >= 7 && known&(known+1) == 0: // it is full, and moves to the end
		copy(z.links[z.free:], z.links[at:at+known+1])
		at = z.free
		z.free += 2 * (known + 1)
	}
	z.chains[slot] = at
	z.used[z.newest&lastCode] = slot
	z.links[at] = known + 1
	z.links[at+known+1] = uint16(z.newest)
	z.credit = patience * z.runsLearnt
}

// finish returns the picture's codes, valid until the next start.
func (z *runLZW) finish() []byte {
	z.write(z.match)
	if z.newest+1 == 1<<z.width && !z.isFull() {
		z.width++
	}
	z.write(z.clearCode() + 1)
	z.out.flush()
	return z.out.bytes
}

// writeCodes appends codes of the greatest width.
func (w *bitWriter) writeCodes(codes []uint16) {
	for ; len(codes) >= 4; codes = codes[4:] {
		first := uint64(codes[0]) | uint64(codes[1])<<codeBits
		second := uint64(codes[2]) | uint64(codes[3])<<codeBits
		w.write(first|second<<(2*codeBits), 4*codeBits)
	}
	for _, code := range codes {
		w.write(uint64(code), codeBits)
	}
}
