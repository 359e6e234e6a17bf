package kernel

import (
	"encoding/binary"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// cellwise runs an automaton one cell at a time, and only at the cells that could change.
type cellwise struct {
	memo *automaton.Memo
	dice *automaton.Dice
	// fills and random say that a cell may change though nothing is near it, or though nothing near it has changed.
	fills, random bool
	// states holds a byte for each cell of the tile and of the ring around it, wherever a block needs it.
	states [side + 2][rowBytes]uint8
}

// A row of states has room for a word to be read or written at either end.
const (
	firstByte = 8
	rowBytes  = firstByte + side + 8
)

func newCellwise(rule *automaton.Automaton) *cellwise {
	return &cellwise{
		memo: automaton.NewMemo(rule), dice: automaton.NewDice(rule),
		fills: rule.FillsSpace(), random: rule.Random(),
	}
}

// step writes the generation after the middle tile of in to next. before is the generation before it, or blank.
// Only the wanted cells change, unless that is nil. It returns how many it looked at, and whether it left any to
// chance.
func (c *cellwise) step(
	next, before []quadtree.Tile, in *Around, at Moment, wanted *quadtree.Tile,
) (cells int, gambled bool) {
	copy(next, in[Self])
	stirred := c.stirred(before, in)
	if wanted != nil {
		for y, row := range wanted {
			stirred[y] &= row
		}
	}
	c.unpack(in, &stirred)
	for y, row := range stirred {
		cells += bits.OnesCount64(row)
		above, here, below := &c.states[y], &c.states[y+1], &c.states[y+2]
		for ; row != 0; row &= row - 1 {
			x := bits.TrailingZeros64(row) & last
			outcome := c.memo.Next(automaton.Rows{Above: three(above, x), Here: three(here, x), Below: three(below, x)})
			was := here[firstByte+x]
			now := outcome.State()
			if !outcome.Certain() {
				now = c.dice.Roll(outcome, was, at.Generation, at.X*side+int64(x), at.Y*side+int64(y))
				gambled = true
			}
			for flips := planeBits(was) ^ planeBits(now); flips != 0; flips &= flips - 1 {
				next[bits.TrailingZeros(flips)][y] ^= 1 << x
			}
		}
	}
	return cells, gambled
}

// three returns the states of a cell of a row and of those on each side.
func three(row *[rowBytes]uint8, x int) uint32 {
	return binary.LittleEndian.Uint32(row[firstByte-1+x:])
}

// planeBits returns a bit for each plane in which a state's cells are set.
func planeBits(state uint8) uint { return uint(max(2*int(state)-1, 0)) }

// stirred returns the cells that could change. Inside the tile those are the ones whose block has just changed.
// Along its edges that cannot be known, so they are the ones whose block is not empty.
func (c *cellwise) stirred(before []quadtree.Tile, in *Around) quadtree.Tile {
	var stirred quadtree.Tile
	if c.fills {
		for y := range stirred {
			stirred[y] = ^uint64(0)
		}
		return stirred
	}
	stirred = nearOccupied(in)
	if c.random {
		return stirred
	}
	var changed quadtree.Tile
	for p := range before {
		now := &in[Self][p]
		for y, row := range &before[p] {
			changed[y] |= row ^ now[y]
		}
	}
	const edges = 1 | 1<<last
	for y := 1; y < last; y++ {
		stirred[y] &= edges | widened(changed[y-1]|changed[y]|changed[y+1])
	}
	return stirred
}

func widened(row uint64) uint64 { return row<<1 | row | row>>1 }

// nearOccupied returns the cells of the middle tile whose block is not empty.
func nearOccupied(in *Around) (near quadtree.Tile) {
	across := func(first, y int) uint64 {
		return in[first][0][y]>>last | widened(in[first+1][0][y]) | in[first+2][0][y]<<last
	}
	above, here := across(0, last), across(3, 0)
	for y := range last {
		below := across(3, y+1)
		near[y] = above | here | below
		above, here = here, below
	}
	near[last] = above | here | across(6, 0)
	return near
}

// unpack fills in the states that the blocks of some cells need.
func (c *cellwise) unpack(in *Around, cells *quadtree.Tile) {
	for y := -1; y <= side; y++ {
		var columns uint64
		for _, row := range cells[max(y-1, 0):min(y+2, side)] {
			columns |= row
		}
		if columns == 0 {
			continue
		}
		tiles := in[(y+side)/side*3:]
		states := &c.states[y+1]
		if columns&1 != 0 {
			states[firstByte-1] = quadtree.StateAt(tiles[0], last, y&last)
		}
		if columns>>last != 0 {
			states[firstByte+side] = quadtree.StateAt(tiles[2], 0, y&last)
		}
		for needed := widened(columns); needed != 0; {
			x := bits.TrailingZeros64(needed) & (side - 8)
			needed &^= 0xff << x
			binary.LittleEndian.PutUint64(states[firstByte+x:], quadtree.EightStates(tiles[1], x, y&last))
		}
	}
}
