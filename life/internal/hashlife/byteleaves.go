package hashlife

import (
	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// byteLeaves holds 2×2 cells as a byte each. An automaton is stepped a cell at a time, so it pays to look up even
// the smallest squares.
type byteLeaves struct {
	memo *automaton.Memo
	out  [1]uint64 // the upper row in the low half
}

func newByteLeaves(rule *automaton.Automaton) *byteLeaves {
	return &byteLeaves{memo: automaton.NewMemo(rule)}
}

func (b *byteLeaves) shape() leafShape {
	return leafShape{level: 1, words: len(b.out), evolveCost: 100, stepCost: 10_000}
}

// leafOf returns the leaf of the first two cells of two rows.
func (b *byteLeaves) leafOf(upper, lower uint64) leaf {
	b.out[0] = upper&0xffff | lower&0xffff<<32
	return b.out[:]
}

func (b *byteLeaves) middle(quadrants *[4]leaf, generations, _ int) leaf {
	north := quadrants[0][0] | quadrants[1][0]<<16
	south := quadrants[2][0] | quadrants[3][0]<<16
	rows := [4]uint32{uint32(north), uint32(north >> 32), uint32(south), uint32(south >> 32)}
	if generations == 0 {
		return b.leafOf(uint64(rows[1]>>8), uint64(rows[2]>>8))
	}
	return b.leafOf(b.nextPair(rows[0], rows[1], rows[2]), b.nextPair(rows[1], rows[2], rows[3]))
}

// nextPair returns what the middle two cells of a row of four become.
func (b *byteLeaves) nextPair(above, here, below uint32) uint64 {
	west := b.memo.Next(automaton.Rows{Above: above, Here: here, Below: below})
	east := b.memo.Next(automaton.Rows{Above: above >> 8, Here: here >> 8, Below: below >> 8})
	return uint64(west.State()) | uint64(east.State())<<8
}

func (b *byteLeaves) cut(planes []quadtree.Tile, x, y int) leaf {
	return b.leafOf(quadtree.EightStates(planes, x, y), quadtree.EightStates(planes, x, y+1))
}

func (b *byteLeaves) paste(planes []quadtree.Tile, x, y int, cells leaf) {
	quadtree.AddEightStates(planes, x, y, cells[0]&0xffff)
	quadtree.AddEightStates(planes, x, y+1, cells[0]>>32)
}
