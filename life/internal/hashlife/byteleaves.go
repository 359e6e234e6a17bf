package hashlife

import (
	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// byteLeaves holds 4×4 cells as a byte each. An automaton is stepped a cell at a time, so it pays to look up even
// small squares.
type byteLeaves struct {
	memo *automaton.Memo
	out  [2]uint64 // two rows to a word, the upper in the low half
}

const (
	byteLeafLevel = 2
	byteLeafSide  = 1 << byteLeafLevel
)

func newByteLeaves(rule *automaton.Automaton) *byteLeaves {
	return &byteLeaves{memo: automaton.NewMemo(rule)}
}

func (b *byteLeaves) shape() leafShape {
	return leafShape{level: byteLeafLevel, words: len(b.out), evolveCost: 400, stepCost: 10_000}
}

func rowOf(cells leaf, y int) uint32 { return uint32(cells[y/2] >> (y % 2 * 32)) }

func (b *byteLeaves) middle(quadrants *[4]leaf, generations, _ int) leaf {
	var rows [2 * byteLeafSide]uint64
	for half := range 2 {
		west, east := quadrants[2*half], quadrants[2*half+1]
		for y := range byteLeafSide {
			rows[half*byteLeafSide+y] = uint64(rowOf(west, y)) | uint64(rowOf(east, y))<<32
		}
	}
	for left := generations - 1; left >= 0; left-- {
		b.step(&rows, byteLeafSide/2-left)
	}
	return b.take(rows[byteLeafSide/2:], byteLeafSide/2)
}

// step advances the cells that are at least margin from the edge of the square, and spoils the others.
func (b *byteLeaves) step(rows *[2 * byteLeafSide]uint64, margin int) {
	above := rows[margin-1]
	for y := margin; y < len(rows)-margin; y++ {
		here, below := rows[y], rows[y+1]
		var next uint64
		for x := margin; x < len(rows)-margin; x++ {
			west := uint(8*(x-1)) & 63
			block := automaton.Rows{Above: uint32(above >> west), Here: uint32(here >> west), Below: uint32(below >> west)}
			next |= uint64(b.memo.Next(block).State()) << 8 << west
		}
		rows[y] = next
		above = here
	}
}

// take returns the leaf that starts at a column of some rows of eight cells.
func (b *byteLeaves) take(rows []uint64, x int) leaf {
	for i := range b.out {
		b.out[i] = uint64(uint32(rows[2*i]>>(8*x))) | rows[2*i+1]>>(8*x)<<32
	}
	return b.out[:]
}

func (b *byteLeaves) cut(planes []quadtree.Tile, x, y int) leaf {
	var rows [byteLeafSide]uint64
	for i := range rows {
		rows[i] = quadtree.EightStates(planes, x, y+i)
	}
	return b.take(rows[:], 0)
}

func (b *byteLeaves) paste(planes []quadtree.Tile, x, y int, cells leaf) {
	for i := range byteLeafSide {
		quadtree.AddEightStates(planes, x, y+i, uint64(rowOf(cells, i)))
	}
}
