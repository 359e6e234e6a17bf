package sums

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// block is a square of tiles. One worker steps it, and shares its running sums among them.
type block struct {
	corner point
	across int       // tiles in a row
	tiles  [2][]tile // by the parity of the generation, row by row
	// due holds every cell that the next step may change, and changed every cell that the last one did.
	due, changed area
}

// tile is one generation of 64×64 cells.
type tile struct {
	// planes is a stack, as [states] lays it out. It is nil until a cell is occupied.
	planes []quadtree.Tile
	// What is known of the cells, until they change.
	leaf    *quadtree.Node
	count   int32
	counted bool
}

func newBlock(corner point, side int64) *block {
	across := int(side / quadtree.TileSide)
	both := make([]tile, 2*across*across)
	return &block{corner: corner, across: across, tiles: [2][]tile{both[:len(both)/2], both[len(both)/2:]}}
}

// tileAt returns the block's tile that has a given corner.
func (b *block) tileAt(corner point, parity int) *tile {
	x := int(corner.x-b.corner.x) >> quadtree.TileLevel
	y := int(corner.y-b.corner.y) >> quadtree.TileLevel
	return &b.tiles[parity][y*b.across+x]
}

// release frees the planes of the block's empty tiles, and returns how many others it has.
func (b *block) release() (held int) {
	for _, tiles := range b.tiles {
		for i := range tiles {
			if tiles[i].population() == 0 {
				tiles[i].planes = nil
			} else {
				held++
			}
		}
	}
	return held
}

// appendLeaves appends the occupied tiles of one generation, whose states take so many planes.
func (b *block) appendLeaves(leaves []quadtree.Placed, parity, depth int) []quadtree.Placed {
	for i := range b.tiles[parity] {
		t := &b.tiles[parity][i]
		if t.population() == 0 {
			continue
		}
		if t.leaf == nil {
			t.leaf = quadtree.Leaf(slices.Clone(t.planes[:depth]))
		}
		x := b.corner.x>>quadtree.TileLevel + int64(i%b.across)
		y := b.corner.y>>quadtree.TileLevel + int64(i/b.across)
		leaves = append(leaves, quadtree.Placed{X: x, Y: y, Leaf: t.leaf})
	}
	return leaves
}

func (t *tile) population() int64 {
	if !t.counted && t.planes != nil {
		t.count = int32(t.planes[0].Count())
		t.counted = true
	}
	return int64(t.count)
}

// overwrite copies a patch of some planes into the tile, and returns the columns and rows that this changed.
func (t *tile) overwrite(from []quadtree.Tile, p patch) (columns, rows uint64) {
	for plane := range from {
		dst := t.planes[plane][p.top:p.bottom]
		src := from[plane][p.top:p.bottom]
		row := uint64(1) << p.top
		for y, old := range dst {
			change := (old ^ src[y]) & p.columns
			dst[y] = old ^ change
			columns |= change
			if change != 0 {
				rows |= row
			}
			row <<= 1
		}
	}
	if rows != 0 {
		*t = tile{planes: t.planes}
	}
	return columns, rows
}

// occupies reports whether a plane has any bit set in the patch.
func (p patch) occupies(plane *quadtree.Tile) bool {
	return slices.ContainsFunc(plane[p.top:p.bottom], func(row uint64) bool { return row&p.columns != 0 })
}
