package hashlife

import (
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/kernel"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// bitLeaves holds 32×32 cells as bit planes. The vector kernel runs four of them for 16 generations in less time
// than smaller squares would take to look up.
type bitLeaves struct {
	stepper *kernel.Stepper
	tile    []quadtree.Tile
	out     leaf
}

const (
	bitLeafLevel = quadtree.TileLevel - 1
	bitLeafSide  = 1 << bitLeafLevel
	// Word y of a plane has row y in its low half, and row y + planeWords in its high half.
	planeWords = bitLeafSide / 2
	lowHalf    = 1<<bitLeafSide - 1
)

func newBitLeaves(rule *rules.Rule) *bitLeaves {
	depth := quadtree.PlanesFor(rule.States)
	return &bitLeaves{stepper: kernel.New(rule), tile: make([]quadtree.Tile, depth), out: make(leaf, depth*planeWords)}
}

func (b *bitLeaves) shape() leafShape {
	return leafShape{level: bitLeafLevel, words: len(b.out), evolveCost: 960, stepCost: 60}
}

func (b *bitLeaves) middle(quadrants *[4]leaf, generations, phase int) leaf {
	for p := range b.tile {
		for half := range 2 {
			west := (*[planeWords]uint64)(quadrants[2*half][p*planeWords:])
			east := (*[planeWords]uint64)(quadrants[2*half+1][p*planeWords:])
			rows := (*[bitLeafSide]uint64)(b.tile[p][half*bitLeafSide:])
			for y := range planeWords {
				rows[y] = west[y]&lowHalf | east[y]<<bitLeafSide
				rows[y+planeWords] = west[y]>>bitLeafSide | east[y]&^lowHalf
			}
		}
	}
	if generations > 0 {
		b.stepper.Evolve(b.tile, generations, phase)
	}
	return b.cut(b.tile, bitLeafSide/2, bitLeafSide/2)
}

func (b *bitLeaves) cut(planes []quadtree.Tile, x, y int) leaf {
	clear(b.out[len(planes)*planeWords:])
	for p := range planes {
		rows := (*[bitLeafSide]uint64)(planes[p][y:])
		words := (*[planeWords]uint64)(b.out[p*planeWords:])
		for i := range words {
			words[i] = rows[i]>>(x&63)&lowHalf | rows[i+planeWords]>>(x&63)<<bitLeafSide
		}
	}
	return b.out
}

func (b *bitLeaves) paste(planes []quadtree.Tile, x, y int, cells leaf) {
	for p := range planes {
		rows := (*[bitLeafSide]uint64)(planes[p][y:])
		for i, word := range (*[planeWords]uint64)(cells[p*planeWords:]) {
			rows[i] |= word & lowHalf << (x & 63)
			rows[i+planeWords] |= word >> bitLeafSide << (x & 63)
		}
	}
}
