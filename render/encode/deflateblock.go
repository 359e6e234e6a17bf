package encode

import "math/bits"

const (
	endOfBlock    = 256
	symbolCount   = 286
	distanceCount = 30
	minMatch      = 3
	maxMatch      = 258
	maxDistance   = 1 << 15

	zlibHeader = "\x78\x01"
)

// blockCodes are the Huffman codes of one block of deflate, and the counts that they are chosen by.
type blockCodes struct {
	symbolCounts   [symbolCount]int // of literals; choose adds the others
	lengthCounts   [maxMatch + 1]int
	distanceCounts [distanceCount]int

	symbols   [symbolCount]code
	lengths   [maxMatch + 1]code // each with its extra bits
	distances [distanceCount]code
}

// lengthSymbol returns the symbol of a match's length, and how many extra bits follow it.
func lengthSymbol(length int) (symbol, extraBits int) {
	if length == maxMatch {
		return symbolCount - 1, 0
	}
	extraBits = max(bits.Len(uint(length-minMatch))-3, 0)
	return endOfBlock + 1 + 4*extraBits + (length-minMatch)>>extraBits, extraBits
}

// distanceSymbol returns the symbol of a match's distance, and how many extra bits follow it.
func distanceSymbol(distance uint32) (symbol, extraBits uint32) {
	extraBits = uint32(bits.Len32((distance-1)|2) - 2)
	return 2*extraBits + (distance-1)>>(extraBits&31), extraBits
}

// choose makes the codes, and empties the counts. At least one literal must have been counted.
func (b *blockCodes) choose() {
	b.symbolCounts[endOfBlock] = 1
	for length := minMatch; length <= maxMatch; length++ {
		symbol, _ := lengthSymbol(length)
		b.symbolCounts[symbol] += b.lengthCounts[length]
	}
	b.distanceCounts[0]++ // some decoders refuse a single code
	b.distanceCounts[1]++
	huffman(b.symbols[:], b.symbolCounts[:])
	huffman(b.distances[:], b.distanceCounts[:])
	for length := minMatch; length <= maxMatch; length++ {
		symbol, extraBits := lengthSymbol(length)
		c := b.symbols[symbol]
		extra := uint32(length-minMatch) & (1<<extraBits - 1)
		b.lengths[length] = code{c.bits | extra<<c.length, c.length + uint32(extraBits)}
	}
	b.forgetCounts()
}

func (b *blockCodes) forgetCounts() {
	clear(b.symbolCounts[:])
	clear(b.lengthCounts[:])
	clear(b.distanceCounts[:])
}

// writeHeader starts the block. Every code's length is spelled in four bits.
func (b *blockCodes) writeHeader(out *bitWriter, isLast bool) {
	const last, ownCodes = 0b001, 0b100
	if isLast {
		out.write(ownCodes|last, 3)
	} else {
		out.write(ownCodes, 3)
	}
	out.write(symbolCount-257, 5)
	out.write(distanceCount-1, 5)
	out.write(19-4, 4)
	out.write(0, 3*3) // the three repeat symbols are not used
	for range 16 {
		out.write(4, 3)
	}
	for _, codes := range [][]code{b.symbols[:], b.distances[:]} {
		for _, c := range codes {
			out.write(uint64(bits.Reverse32(c.length)>>28), 4)
		}
	}
}
