package field

import (
	"image"
	"iter"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life"
)

// heredity records the tint of each cell of a window that is occupied, or lately was. Places are counted from the
// window's corner, which is a tile's.
type heredity struct {
	window life.Window
	now    int32 // generations observed
	tiles  map[image.Point]*heredityTile
}

type heredityTile struct {
	seen            int32 // the last generation at which it had a cell
	alive, occupied quadtree.Tile
	fading          quadtree.Tile // cells that died, perhaps longer ago than the trail
	tints           [TileSide][TileSide]tint
	last            [TileSide][TileSide]int32 // the generation at which a fading cell was last occupied
}

const heredityTileBytes = 21 * TileSide * TileSide

func newHeredity(window life.Window) *heredity {
	return &heredity{window: window, tiles: map[image.Point]*heredityTile{}}
}

func (h *heredity) clone() *heredity {
	clone := new(*h)
	clone.tiles = make(map[image.Point]*heredityTile, len(h.tiles))
	for corner, t := range h.tiles {
		clone.tiles[corner] = new(*t)
	}
	return clone
}

func (h *heredity) observed() int { return int(h.now) }

func (h *heredity) bytes() int64 { return int64(len(h.tiles)) * heredityTileBytes }

// bytesFor returns the memory that some cells would take. It stops counting once that is more than most.
func (h *heredity) bytesFor(cells life.Snapshot, most int64) (bytes int64) {
	for range h.tilesOf(cells) {
		bytes += heredityTileBytes
		if bytes > most {
			break
		}
	}
	return bytes
}

// tilesOf yields the occupied cells of each tile that has any, by its corner.
func (h *heredity) tilesOf(cells life.Snapshot) iter.Seq2[image.Point, *quadtree.Tile] {
	w := h.window
	return func(yield func(image.Point, *quadtree.Tile) bool) {
		for placed := range quadtree.Tree(cells).LeavesIn(w.X, w.Y, int64(w.Width), int64(w.Height)) {
			if !yield(image.Pt(int(placed.X), int(placed.Y)), &placed.Leaf.Planes[0]) {
				return
			}
		}
	}
}

// eachIn yields the places of some cells of a tile, in reading order.
func eachIn(cells *quadtree.Tile) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y, row := range cells {
			for ; row != 0; row &= row - 1 {
				if !yield(bits.TrailingZeros64(row), y) {
					return
				}
			}
		}
	}
}

// observe takes in the next generation. A newborn that has no live neighbour takes the tint of the nearest dye.
func (h *heredity) observe(cells, alive life.Snapshot, around *neighborhood, dyes placedDyes) {
	type arrival struct {
		tile            *heredityTile
		occupied, alive *quadtree.Tile
	}
	var nothing quadtree.Tile
	arrivals := make(map[image.Point]arrival, len(h.tiles))
	for corner, t := range h.tiles {
		if t.seen == h.now-1 {
			arrivals[corner] = arrival{t, &nothing, &nothing}
		}
	}
	for corner, occupied := range h.tilesOf(cells) {
		if h.tiles[corner] == nil {
			h.tiles[corner] = new(heredityTile)
		}
		h.tiles[corner].seen = h.now
		arrivals[corner] = arrival{h.tiles[corner], occupied, &nothing}
	}
	for corner, living := range h.tilesOf(alive) {
		a := arrivals[corner]
		a.alive = living
		arrivals[corner] = a
	}
	// No newborn was alive before, so its tint is never read here, and the order does not matter.
	for corner, a := range arrivals {
		var born quadtree.Tile
		for y := range born {
			born[y] = a.alive[y]&^a.tile.alive[y] | a.occupied[y]&^a.tile.occupied[y]
		}
		for x, y := range eachIn(&born) {
			a.tile.tints[y][x] = h.inherited(a.tile, corner.Add(image.Pt(x, y)), around, dyes)
		}
	}
	for _, a := range arrivals {
		a.tile.update(a.occupied, a.alive, h.now)
	}
	h.now++
}

// inherited returns the tint of a newborn at some place, which is in a tile.
func (h *heredity) inherited(t *heredityTile, p image.Point, around *neighborhood, dyes placedDyes) tint {
	var parents tintSum
	if around.withinTile(p) {
		around.addWithin(&parents, t, p)
	} else {
		around.addAcross(&parents, h.tiles, p)
	}
	switch {
	case parents.count > 0:
		return parents.mean()
	case len(dyes) > 0:
		return dyes.nearest(p).tint(p)
	}
	return tint{}
}

func (t *heredityTile) update(occupied, alive *quadtree.Tile, now int32) {
	for y, row := range occupied {
		died := t.occupied[y] &^ row
		t.fading[y] = t.fading[y]&^row | died
		for ; died != 0; died &= died - 1 {
			t.last[y][bits.TrailingZeros64(died)] = now - 1
		}
	}
	t.occupied = *occupied
	t.alive = *alive
}

// dye gives its tint to each cell of a dye that is occupied.
func (h *heredity) dye(d placedDye) {
	for corner, cells := range h.tilesOf(d.Cells) {
		t := h.tiles[corner]
		if t == nil {
			continue
		}
		for x, y := range eachIn(cells) {
			if t.occupied[y]>>x&1 != 0 {
				t.tints[y][x] = d.tint(corner.Add(image.Pt(x, y)))
			}
		}
	}
}

// forget frees the tiles that have been empty for longer than a trail.
func (h *heredity) forget(trail int) {
	for corner, t := range h.tiles {
		if int(h.now-1-t.seen) > trail {
			delete(h.tiles, corner)
		}
	}
}

// each visits the cells of an area that are occupied or within a trail, in reading order within each tile.
func (h *heredity) each(area image.Rectangle, trail int, visit func(p image.Point, t tint, dead int)) {
	for corner, t := range h.tiles {
		part := area.Sub(corner).Intersect(image.Rect(0, 0, TileSide, TileSide))
		columns := quadtree.Span(int64(part.Min.X), int64(part.Max.X))
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for row := (t.occupied[y] | t.fading[y]) & columns; row != 0; row &= row - 1 {
				x, dead := bits.TrailingZeros64(row), 0
				if t.fading[y]>>x&1 != 0 {
					dead = int(h.now - 1 - t.last[y][x])
				}
				if dead <= trail {
					visit(corner.Add(image.Pt(x, y)), t.tints[y][x], dead)
				}
			}
		}
	}
}
