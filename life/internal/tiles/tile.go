package tiles

import (
	"cmp"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/kernel"
)

// key is a position in tiles.
type key struct{ x, y int64 }

func keyOf(x, y int64) key { return key{x >> quadtree.TileLevel, y >> quadtree.TileLevel} }

// beside returns the position at index i of a kernel.Around.
func (k key) beside(i int) key { return key{k.x + int64(i%3-1), k.y + int64(i/3-1)} }

type tile struct {
	around [2]kernel.Around // by parity; a missing neighbour is the engine's blank
	border *border          // nil unless the tile touches an edge of the world
	near   [9]*tile
	at     key
	due    int64 // the last step for which the tile was queued
	// busy marks the tile itself and its neighbours, if they changed when they were last stepped. Those
	// stay awake without being woken.
	busy    kernel.Reach
	gambled bool // its last step left some cell to chance
	// What is known of each parity's cells, until they change.
	known  [2]knowledge
	counts [2]int32
	leaves [2]*quadtree.Node
}

type knowledge uint8

const (
	countKnown knowledge = 1 << iota
	leafKnown
)

func (t *tile) planes(parity int) []quadtree.Tile { return t.around[parity][kernel.Self] }

func (t *tile) moment(generation uint64) kernel.Moment {
	return kernel.Moment{X: t.at.x, Y: t.at.y, Generation: generation}
}

// toggleBusy records that t has started or stopped changing.
func (t *tile) toggleBusy() {
	for i, other := range t.near {
		if other != nil {
			other.busy ^= 1 << (len(t.near) - 1 - i)
		}
	}
}

func (t *tile) count(parity int) int32 {
	if t.known[parity]&countKnown == 0 {
		t.counts[parity] = int32(t.planes(parity)[0].Count())
		t.known[parity] |= countKnown
	}
	return t.counts[parity]
}

func readingOrder(a, b *tile) int {
	if a.at.y != b.at.y {
		return cmp.Compare(a.at.y, b.at.y)
	}
	return cmp.Compare(a.at.x, b.at.x)
}
