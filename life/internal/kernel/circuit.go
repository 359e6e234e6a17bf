package kernel

import (
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// circuit runs any rule of range 1 on whole tiles.
//
// The rule's table is reduced to a binary decision diagram: a list of gates, each of which picks
// one of two earlier results according to one of the nine cells. A gate is three bitwise operations
// on 64 words. A birth and survival rule needs about 25 gates, and no rule more than about 150.
type circuit struct {
	gates  []gate
	result uint32
	words  []uint64
}

// gate writes high where choice is set and low elsewhere. Its fields index the circuit's words.
type gate struct{ out, choice, low, high uint32 }

// The layout of a circuit's words. Three columns come first, holding each cell's west neighbour,
// itself and its east neighbour. Each has one more row above and below, and padding that keeps
// row 0 aligned for vector loads.
const (
	columnWords = side + 8
	firstRow    = 8
	allZeros    = firstRow + 3*columnWords
	allOnes     = allZeros + side
	firstGate   = allOnes + side
)

func compile(table *rules.Table) *circuit {
	c := &circuit{}
	known := map[gate]uint32{}
	var decide func(outcomes []bool, cell int) uint32
	decide = func(outcomes []bool, cell int) uint32 {
		if len(outcomes) == 1 {
			if outcomes[0] {
				return allOnes
			}
			return allZeros
		}
		half := len(outcomes) / 2
		g := gate{
			choice: uint32(firstRow + cell%3*columnWords + cell/3 - 1),
			low:    decide(outcomes[:half], cell+1), high: decide(outcomes[half:], cell+1),
		}
		switch {
		case g.low == g.high:
			return g.low
		case g.low == allZeros && g.high == allOnes:
			return g.choice
		case known[g] == 0:
			known[g] = uint32(firstGate + len(c.gates)*side)
			c.gates = append(c.gates, gate{known[g], g.choice, g.low, g.high})
		}
		return known[g]
	}
	c.result = decide(table[:], 0)
	c.words = make([]uint64, firstGate+len(c.gates)*side)
	for y := range side {
		c.words[allOnes+y] = ^uint64(0)
	}
	return c
}

// run returns the next generation of the middle tile, valid until the next call.
func (c *circuit) run(in *Around) *quadtree.Tile {
	cols := (*columns)(c.words)
	cols.set(-1, in[0][0][last], in[1][0][last], in[2][0][last])
	spread(cols, &in[3][0], &in[Self][0], &in[5][0])
	cols.set(side, in[6][0][0], in[7][0][0], in[8][0][0])
	runGates(c.words, c.gates)
	return (*quadtree.Tile)(c.words[c.result:])
}

// columns is the start of a circuit's words.
type columns [allZeros]uint64

func (c *columns) set(y int, west, row, east uint64) {
	c[firstRow+y] = row<<1 | west>>last
	c[firstRow+columnWords+y] = row
	c[firstRow+2*columnWords+y] = row>>1 | east<<last
}

func spreadPortable(c *columns, west, middle, east *quadtree.Tile) {
	for y := range side {
		c.set(y, west[y], middle[y], east[y])
	}
}

func runGatesPortable(words []uint64, gates []gate) {
	for _, g := range gates {
		out, choice := (*quadtree.Tile)(words[g.out:]), (*quadtree.Tile)(words[g.choice:])
		low, high := (*quadtree.Tile)(words[g.low:]), (*quadtree.Tile)(words[g.high:])
		for y := range side {
			out[y] = low[y] ^ (low[y]^high[y])&choice[y]
		}
	}
}
