package encode

import (
	"encoding/binary"
	"io"
	"math/bits"
	"slices"
)

const (
	hashBits       = 14
	tokensInABlock = 1 << 16
	// slideAt is the length at which the window drops what is out of reach. It keeps the window in the cache.
	slideAt = 8 * maxDistance
	// spareBytes follow each row, so that a word or a vector can be read or written at its end.
	spareBytes = 8
)

// token is a literal byte, or a match: its distance shifted left 16 bits, plus its length.
type token uint32

// pixelDeflater makes the zlib stream of a PNG's rows, for a writer that keeps its own errors.
//
// It looks for matches only where a pixel starts, and only two: the pixel before, and the last place where the next
// six bytes were seen. That finds the runs and the stamped cells of which a picture is made.
type pixelDeflater struct {
	w          io.Writer
	pixelBytes int
	window     []byte
	dropped    uint32 // the bytes that came before the window, modulo 2^32
	// seen has places in the stream, modulo 2^32. A match is checked, so a wrong one does no harm.
	seen     [1 << hashBits]uint32
	tokens   []token
	codes    blockCodes
	checksum adler
	out      bitWriter
}

func (d *pixelDeflater) start(w io.Writer, pixelBytes int) {
	d.w = w
	d.pixelBytes = pixelBytes
	d.window = d.window[:0]
	d.dropped = 0
	clear(d.seen[:])
	d.tokens = d.tokens[:0]
	d.codes.forgetCounts()
	d.checksum = adler{a: 1}
	d.out = bitWriter{bytes: append(d.out.bytes[:0], zlibHeader...)}
}

// addRow has fill write a row of some bytes, which are followed by spareBytes of capacity.
func (d *pixelDeflater) addRow(filter byte, length int, fill func(row []byte)) {
	if len(d.tokens) >= tokensInABlock {
		d.writeBlock(false)
	}
	if len(d.window) > slideAt {
		d.dropped += uint32(len(d.window) - maxDistance)
		d.window = append(d.window[:0], d.window[len(d.window)-maxDistance:]...)
	}
	start := len(d.window)
	end := start + 1 + length
	d.window = slices.Grow(d.window, 1+length+spareBytes)[:end]
	d.window[start] = filter
	fill(d.window[start+1:])
	clear(d.window[end : end+spareBytes]) // so that no earlier picture has a say
	d.checksum.addBytes(d.window[start:])
	d.addLiterals(d.window[start : start+1])
	d.match(start + 1)
}

// match makes tokens of the window from some place on.
func (d *pixelDeflater) match(at int) {
	const golden = 0x9e3779b97f4a7c15
	end, pixel := len(d.window), d.pixelBytes
	window := d.window[:end+spareBytes]
	for at < end {
		next := binary.LittleEndian.Uint64(window[at:])
		distance := pixel
		if at < pixel || binary.LittleEndian.Uint32(window[at-pixel:]) != uint32(next) {
			slot := &d.seen[next<<16*golden>>(64-hashBits)]
			place := d.dropped + uint32(at)
			distance = int(place - *slot)
			*slot = place
		}
		length := 0
		if distance > 0 && distance <= min(at, maxDistance) {
			length = min(sharedLength(window[at:], window[at-distance:]), end-at)
			length -= int(uint32(length) % uint32(pixel))
		}
		if length <= minMatch {
			d.addLiterals(window[at : at+pixel])
			at += pixel
			continue
		}
		d.addMatch(length, distance)
		at += length
	}
}

// sharedLength returns how many bytes two slices start with in common, but may miss the last seven of a.
func sharedLength(a, b []byte) (length int) {
	b = b[:len(a)]
	for ; length+8 <= len(a); length += 8 {
		difference := binary.LittleEndian.Uint64(a[length:length+8]) ^ binary.LittleEndian.Uint64(b[length:length+8])
		if difference != 0 {
			return length + bits.TrailingZeros64(difference)/8
		}
	}
	return length
}

func (d *pixelDeflater) addLiterals(literals []byte) {
	for _, literal := range literals {
		d.codes.symbolCounts[literal]++
		d.tokens = append(d.tokens, token(literal))
	}
}

func (d *pixelDeflater) addMatch(length, distance int) {
	symbol, _ := distanceSymbol(uint32(distance))
	for length > 0 {
		part := min(length, maxMatch)
		if rest := length - part; rest > 0 && rest < minMatch {
			part -= minMatch
		}
		d.codes.lengthCounts[part]++
		d.codes.distanceCounts[symbol]++
		d.tokens = append(d.tokens, token(distance<<16|part))
		length -= part
	}
}

func (d *pixelDeflater) writeBlock(isLast bool) {
	codes, out := &d.codes, &d.out
	codes.choose()
	codes.writeHeader(out, isLast)
	for _, t := range d.tokens {
		distance := uint32(t >> 16)
		if distance == 0 {
			out.writeCode(codes.symbols[uint8(t)])
			continue
		}
		symbol, extraBits := distanceSymbol(distance)
		c := codes.distances[symbol]
		extra := (distance - 1) & (1<<(extraBits&31) - 1)
		out.writeBoth(codes.lengths[uint16(t)], code{c.bits | extra<<(c.length&31), c.length + extraBits})
	}
	out.writeCode(codes.symbols[endOfBlock])
	if isLast {
		out.flush()
		out.bytes = binary.BigEndian.AppendUint32(out.bytes, d.checksum.value())
	}
	_, _ = d.w.Write(out.bytes)
	out.bytes = out.bytes[:0]
	d.tokens = d.tokens[:0]
}

// finish ends a stream that has at least one row.
func (d *pixelDeflater) finish() { d.writeBlock(true) }
