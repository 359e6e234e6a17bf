package terrain

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

const side = quadtree.TileSide

// Thaw gives each cell of a world a turn: the last generation in which it is still as it began. It never changes.
type Thaw struct {
	corner image.Point // the first tile
	across int
	tiles  []tileTurns // row by row
	last   int64
}

// tileTurns is the turns of a tile's cells.
type tileTurns struct {
	at          Place
	first, last int64
	// later spells in binary how far each cell's turn is after the first, lowest bit first.
	later []quadtree.Tile
}

// NewThaw returns the thaw that takes the cells of a world in some order. The first have turn 0 and the last have turn
// over. The turn of any other is in proportion to the number of cells before it, rounded down.
func NewThaw(world image.Rectangle, order Order, over int) *Thaw {
	turns := turnsOf(world, order, over)
	first := image.Pt(world.Min.X>>quadtree.TileLevel, world.Min.Y>>quadtree.TileLevel)
	last := image.Pt((world.Max.X-1)>>quadtree.TileLevel, (world.Max.Y-1)>>quadtree.TileLevel)
	t := &Thaw{corner: first, across: last.X - first.X + 1}
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			cells := image.Rect(x*side, y*side, (x+1)*side, (y+1)*side).Intersect(world)
			tile := newTileTurns(cells, func(x, y int) int64 { return turns[order(x, y)] })
			tile.at = Place{int64(x), int64(y)}
			t.tiles = append(t.tiles, tile)
			t.last = max(t.last, tile.last)
		}
	}
	return t
}

// turnsOf returns the turn for each rank of an order.
func turnsOf(world image.Rectangle, order Order, over int) []int64 {
	counts := make([]int64, math.MaxUint16+1)
	var highest uint16
	for y := world.Min.Y; y < world.Max.Y; y++ {
		for x := world.Min.X; x < world.Max.X; x++ {
			rank := order(x, y)
			counts[rank]++
			highest = max(highest, rank)
		}
	}
	beforeLast := int64(world.Dx()*world.Dy()) - counts[highest]
	turns := make([]int64, int(highest)+1)
	var before int64
	for rank := range int(highest) {
		turns[rank] = int64(over) * before / max(beforeLast, 1)
		before += counts[rank]
	}
	turns[highest] = int64(over)
	return turns
}

func newTileTurns(cells image.Rectangle, turnAt func(x, y int) int64) tileTurns {
	var turns [side][side]int64
	t := tileTurns{first: math.MaxInt64}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			turn := turnAt(x, y)
			turns[y&(side-1)][x&(side-1)] = turn
			t.first = min(t.first, turn)
			t.last = max(t.last, turn)
		}
	}
	t.later = make([]quadtree.Tile, bits.Len64(uint64(t.last-t.first)))
	for y := range turns {
		for x, turn := range &turns[y] {
			for set := uint64(max(turn-t.first, 0)); set != 0; set &= set - 1 {
				t.later[bits.TrailingZeros64(set)][y] |= 1 << x
			}
		}
	}
	return t
}

// mark marks the cells of a tile whose turn has come, unless the last one's is past. It reports whether it did.
func (t *Thaw) mark(thawed *quadtree.Tile, at Place, turn int64) bool {
	tile := &t.tiles[(int(at.Y)-t.corner.Y)*t.across+int(at.X)-t.corner.X]
	switch {
	case turn > tile.last:
		return false
	case turn < tile.first:
		*thawed = quadtree.Tile{}
		return true
	}
	passed := uint64(turn - tile.first)
	for y := range thawed {
		var waiting uint64 // the cells whose number is above passed, as far as its low bits tell
		for bit := range tile.later {
			if passed>>bit&1 == 0 {
				waiting |= tile.later[bit][y]
			} else {
				waiting &= tile.later[bit][y]
			}
		}
		thawed[y] = ^waiting
	}
	return true
}

func (t *Thaw) equal(other *Thaw) bool {
	same := func(a, b tileTurns) bool { return a.first == b.first && slices.Equal(a.later, b.later) }
	return t == other || t != nil && other != nil && slices.EqualFunc(t.tiles, other.tiles, same)
}
