package quadtree

import (
	"math/big"
	"math/bits"
	"slices"
)

// EachState splits row y of a stack of planes by state. It visits each state above 0 that some of the given
// columns have, with those columns.
func EachState(planes []Tile, y int, columns uint64, visit func(state uint8, columns uint64)) {
	for left := planes[0][y] & columns; left != 0; {
		x := bits.TrailingZeros64(left)
		alike := left
		state := uint8(1)
		for p := 1; p < len(planes); p++ {
			bit := planes[p][y] >> x & 1
			alike &^= planes[p][y] ^ -bit
			state += uint8(bit) << (p - 1)
		}
		visit(state, alike)
		left &^= alike
	}
}

// Populations returns the exact number of cells in each state, with 0 for state 0. No cell may be in a state
// past those asked for.
func (t Tree) Populations(states int) []*big.Int {
	small := remembered(func(n *Node, recurse func(*Node) []int64) []int64 {
		counts := make([]int64, states)
		if n.Level == TileLevel {
			add := func(state uint8, columns uint64) { counts[state] += int64(bits.OnesCount64(columns)) }
			for y := range TileSide {
				EachState(n.Planes, y, ^uint64(0), add)
			}
		}
		for _, kid := range n.Kids {
			for state, count := range recurse(kid) {
				counts[state] += count
			}
		}
		return counts
	})
	counts := remembered(func(n *Node, recurse func(*Node) []*big.Int) []*big.Int {
		counts := zeros(states)
		if n.Count < 1<<53 {
			for state, count := range small(n) {
				counts[state].SetInt64(count)
			}
			return counts
		}
		for _, kid := range n.Kids {
			for state, count := range recurse(kid) {
				counts[state].Add(counts[state], count)
			}
		}
		return counts
	})(t.root)
	if counts == nil {
		return zeros(states)
	}
	return counts
}

func zeros(count int) []*big.Int {
	numbers := make([]*big.Int, count)
	for i := range numbers {
		numbers[i] = new(big.Int)
	}
	return numbers
}

// InStates returns the cells that are in any of some states above 0, all put in state 1.
func (t Tree) InStates(states []uint8) Tree {
	return t.mapLeaves(func(leaf *Node) *Node {
		planes := make([]Tile, 1)
		for y := range TileSide {
			EachState(leaf.Planes, y, ^uint64(0), func(state uint8, columns uint64) {
				if slices.Contains(states, state) {
					planes[0][y] |= columns
				}
			})
		}
		return Leaf(planes)
	})
}

// InFirstState returns the cells that are in state 1.
func (t Tree) InFirstState() Tree {
	return t.mapLeaves(func(leaf *Node) *Node {
		planes := make([]Tile, 1)
		for y := range TileSide {
			planes[0][y] = FirstState(leaf.Planes, y)
		}
		return Leaf(planes)
	})
}

// Painted returns the same cells, all in one state, which must not be 0.
func (t Tree) Painted(state uint8) Tree {
	return t.mapLeaves(func(leaf *Node) *Node {
		planes := make([]Tile, PlanesFor(int(state)+1))
		for p := range planes {
			if (int(state-1)<<1|1)>>p&1 != 0 {
				planes[p] = leaf.Planes[0]
			}
		}
		return Leaf(planes)
	})
}
