package quadtree

import (
	"encoding/binary"
	"math/bits"
)

const (
	// TileLevel is the level of a leaf: a node of level k is 2^k cells a side.
	TileLevel = 6
	// TileSide is the side of a leaf in cells.
	TileSide = 1 << TileLevel
)

// Tile holds one bit for each of 64×64 cells: bit x of word y is the cell (x, y).
//
// A stack of tiles, called planes, holds states. Plane 0 marks the cells whose state is not 0, and
// the planes after it spell state − 1 in binary, lowest bit first. Planes left off are all zero.
type Tile [TileSide]uint64

// mostPlanes is how many hold every state that there can be.
const mostPlanes = 9

// PlanesFor returns how many planes hold every state below states.
func PlanesFor(states int) int { return 1 + bits.Len(uint(states-2)) }

// Count returns the number of set bits.
func (t *Tile) Count() int {
	n := 0
	for _, row := range t {
		n += bits.OnesCount64(row)
	}
	return n
}

// Empty reports whether no bit is set.
func (t *Tile) Empty() bool { return *t == Tile{} }

// Columns returns the union of all rows.
func (t *Tile) Columns() uint64 {
	var union uint64
	for _, row := range t {
		union |= row
	}
	return union
}

// Rows returns a word whose bit y is set if row y holds anything.
func (t *Tile) Rows() uint64 {
	var used uint64
	for y, row := range t {
		used |= (row | -row) >> 63 << y
	}
	return used
}

// Span returns a word with the bits from first up to end set. Both are clamped to the word.
func Span(first, end int64) uint64 {
	first, end = max(first, 0), min(end, TileSide)
	if first >= end {
		return 0
	}
	return ^uint64(0) >> (TileSide - (end - first)) << first
}

// StateAt returns the state of one cell of a stack of planes.
func StateAt(planes []Tile, x, y int) uint8 {
	state := uint8(planes[0][y] >> x & 1)
	for p := 1; p < len(planes); p++ {
		state += uint8(planes[p][y]>>x&1) << (p - 1)
	}
	return state
}

// EightStates returns the states of the cells from x, y rightward, the first in the lowest byte.
func EightStates(planes []Tile, x, y int) uint64 {
	states := bitsToBytes[uint8(planes[0][y]>>x)]
	for p := 1; p < len(planes); p++ {
		states += bitsToBytes[uint8(planes[p][y]>>x)] << (p - 1)
	}
	return states
}

// AddEightStates is the reverse of [EightStates], for cells that are empty. The planes must be enough for the states.
func AddEightStates(planes []Tile, x, y int, states uint64) {
	occupied := occupiedBytes(states)
	planes[0][y] |= bytesToBits(occupied) << x
	for p := 1; p < len(planes); p++ {
		planes[p][y] |= bytesToBits((states-occupied)>>(p-1)) << x
	}
}

const everyByte = 0x0101010101010101

// occupiedBytes has 1 in each byte that is not 0.
func occupiedBytes(states uint64) uint64 {
	const lowBits = everyByte * 0x7f
	return ((states&lowBits + lowBits) | states) >> 7 & everyByte
}

// bytesToBits gathers the lowest bit of each byte.
func bytesToBits(bytes uint64) uint64 { return bytes & everyByte * 0x0102040810204080 >> 56 }

// bitsToBytes has each bit of its index as a byte of 0 or 1.
var bitsToBytes = func() (table [256]uint64) {
	for index := range table {
		for bit := range 8 {
			table[index] |= uint64(index>>bit&1) << (8 * bit)
		}
	}
	return table
}()

// FirstState returns the cells of row y that are in state 1.
func FirstState(planes []Tile, y int) uint64 {
	row := planes[0][y]
	for p := 1; p < len(planes); p++ {
		row &^= planes[p][y]
	}
	return row
}

// packRow returns the planes' words for up to 64 states, and how many of them are needed.
func packRow(states []uint8) (words [mostPlanes]uint64, planes int) {
	var padded [TileSide]uint8
	copy(padded[:], states)
	planes = 1
	for x := 0; x < len(states); x += 8 {
		eight := binary.LittleEndian.Uint64(padded[x:])
		occupied := occupiedBytes(eight)
		words[0] |= bytesToBits(occupied) << x
		rest := eight - occupied // each state less 1, whose bits go to the planes after the first
		for p := 1; rest != 0; p++ {
			words[p] |= bytesToBits(rest) << x
			planes = max(planes, p+1)
			rest = rest >> 1 & (everyByte * 0x7f)
		}
	}
	return words, planes
}

// transposed returns t mirrored in its main diagonal.
func (t Tile) transposed() Tile {
	mask := uint64(1<<32 - 1)
	for half := 32; half > 0; half /= 2 {
		for y := 0; y < TileSide; y = (y + half + 1) &^ half {
			swap := (t[y]>>half ^ t[y+half]) & mask
			t[y] ^= swap << half
			t[y+half] ^= swap
		}
		mask ^= mask << (half / 2)
	}
	return t
}

// mirrored returns t with left and right exchanged.
func (t Tile) mirrored() Tile {
	for y, row := range t {
		t[y] = bits.Reverse64(row)
	}
	return t
}
