// Package terrain says where in a world cells may change, and from when.
//
// A [Mask] keeps some cells empty for good, and a [Thaw] keeps each cell as it is until its turn. To an engine the two
// are alike: it works out a step as usual, and then puts back the cells that are not [Terrain.Free].
package terrain

import (
	"iter"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// MaxSide is the longest side of a world that has a mask or a thaw.
const MaxSide = 8192

// Terrain is a grid, with any mask and thaw. A life.World converts to one, and back. It never changes.
type Terrain struct {
	grid topology.Grid
	mask *Mask
	thaw *Thaw
	// start is the generation from which the thaw's turns count.
	start int64
	// carried says that the thaw goes on from the run before, rather than starting when the terrain takes over.
	carried bool
}

// Of returns a grid in which every cell is free.
func Of(grid topology.Grid) Terrain { return Terrain{grid: grid} }

// Grid returns the terrain's size and edges.
func (t Terrain) Grid() topology.Grid { return t.grid }

// Plain reports whether there is neither a mask nor a thaw.
func (t Terrain) Plain() bool { return t.mask == nil && t.thaw == nil }

// WithMask returns the terrain with another mask, or with none. Its grid must be finite.
func (t Terrain) WithMask(mask *Mask) Terrain {
	t.mask = mask
	return t
}

// WithThaw returns the terrain with another thaw, which was made for its grid, or with none.
func (t Terrain) WithThaw(thaw *Thaw) Terrain { return Terrain{grid: t.grid, mask: t.mask, thaw: thaw} }

// Carried returns the terrain with a thaw that goes on from the run before. See [Terrain.After].
func (t Terrain) Carried() Terrain {
	t.carried = t.thaw != nil
	return t
}

// After returns the terrain as it takes over from another at some generation, from which its thaw then counts
// unless it is carried.
func (t Terrain) After(before Terrain, generation *big.Int) Terrain {
	switch {
	case t.carried:
		t.start = before.start
	case t.thaw != nil:
		t.start = Clamp(generation)
	}
	t.carried = false
	return t
}

// Clamp returns a generation as a terrain counts it. Those past 2^61 are all alike.
func Clamp(generation *big.Int) int64 { return bigint.Min(generation, bigint.Pow2(61)).Int64() }

// Equal reports whether cells evolve alike in two terrains.
func (t Terrain) Equal(other Terrain) bool {
	sameStart := t.start == other.start && t.carried == other.carried
	return t.grid == other.grid && sameStart && t.mask.equal(other.mask) && t.thaw.equal(other.thaw)
}

// Crop returns the cells that the mask allows.
func (t Terrain) Crop(cells quadtree.Tree) quadtree.Tree {
	if t.mask == nil {
		return cells
	}
	return cells.Without(cells.Without(t.mask.cells))
}

// Frozen reports whether the thaw holds any cell back in the step from a generation.
func (t Terrain) Frozen(generation int64) bool {
	return t.thaw != nil && generation-t.start < t.thaw.last
}

// Free marks the cells of a tile that may change in the step from a generation. If all may, and all could in the step
// before, it only reports so.
func (t Terrain) Free(free *quadtree.Tile, at Place, generation int64) (all bool) {
	frozen := t.Frozen(generation-1) && t.thaw.mark(free, at, generation-t.start)
	if t.mask == nil {
		return !frozen
	}
	open, all := t.mask.tile(at)
	switch {
	case frozen:
		for y := range free {
			free[y] &= open[y]
		}
	case !all:
		*free = *open
	}
	return all && !frozen
}

// Thawing yields the tiles whose step from a generation may differ from that of two generations before, though their
// cells do not. An engine must wake them.
func (t Terrain) Thawing(generation int64) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		if !t.Frozen(generation - 2) {
			return
		}
		turn := generation - t.start
		for i := range t.thaw.tiles {
			tile := &t.thaw.tiles[i]
			if turn >= tile.first && turn <= tile.last+1 && !yield(tile.at) {
				return
			}
		}
	}
}

// Place is the position of a tile, counted in tiles.
type Place struct{ X, Y int64 }

// Hold puts back in next the cells of now that are not free.
func Hold(next, now []quadtree.Tile, free *quadtree.Tile) {
	for p := range next {
		to, from := &next[p], &now[p]
		for y, row := range free {
			to[y] = to[y]&row | from[y]&^row
		}
	}
}
