package life

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Ages follows how long cells have been alive or dead, from one snapshot to the next.
//
// A cell first seen has age 0. So to know ages up to span and trails up to trail at some
// generation, it is enough to observe from span + trail generations before it, or from generation 0.
// Each observation costs what changed in it, whatever the span and trail.
type Ages struct {
	trail uint32
	now   uint32 // counts observations
	// tiles is keyed by the low bits of a tile's position: tiles that share them are too far apart
	// to be in one window.
	tiles map[[2]uint64]*ageTile
}

const tileCells = quadtree.TileSide * quadtree.TileSide

type ageTile struct {
	leaf    *quadtree.Node // the cells at the last observation
	seen    uint32         // when the tile last held a cell
	fading  quadtree.Tile  // cells that died, perhaps longer ago than the trail
	changed [tileCells]uint32
	last    *[tileCells]lastLife // nil until a cell leaves a trail
}

type lastLife struct {
	age   uint16
	state uint8
}

// AgedCell is a cell that is occupied, or was a short while ago.
type AgedCell struct {
	X, Y int // from the window's top-left cell
	// Age is how many generations the cell had been occupied before now or, if it is dead, before
	// its last occupied one. It stops at 65,535.
	Age int
	// Dead is 0 for an occupied cell, and otherwise how many generations it has been empty.
	Dead int
	// State is the cell's state, or its last one if it is dead.
	State uint8
}

// NewAges returns an Ages that remembers dead cells for trail generations.
func NewAges(trail int) *Ages {
	return &Ages{trail: uint32(max(trail, 0)), tiles: map[[2]uint64]*ageTile{}}
}

// Observe takes in the generation after the one last observed. Only cells in w, whose scale must be
// 0, are followed. The window may differ from one call to the next.
func (a *Ages) Observe(s Snapshot, w Window) {
	a.now++
	firstX, firstY := firstTile(w)
	for p := range s.tree().LeavesIn(w.X, w.Y, int64(w.Width), int64(w.Height)) {
		const roundUp = quadtree.TileSide - 1
		at := [2]uint64{
			firstX + uint64(p.X+roundUp)/quadtree.TileSide,
			firstY + uint64(p.Y+roundUp)/quadtree.TileSide,
		}
		if a.tiles[at] == nil {
			a.tiles[at] = new(ageTile)
		}
		a.update(a.tiles[at], p.Leaf)
		a.tiles[at].seen = a.now
	}
	for at, t := range a.tiles {
		if a.now-t.seen > a.trail {
			delete(a.tiles, at)
		} else if t.seen != a.now {
			a.update(t, nil)
		}
	}
}

func firstTile(w Window) (x, y uint64) {
	return bigint.Low(bigint.Shr(w.X, quadtree.TileLevel)), bigint.Low(bigint.Shr(w.Y, quadtree.TileLevel))
}

var emptyTile quadtree.Tile

func occupied(leaf *quadtree.Node) *quadtree.Tile {
	if leaf == nil {
		return &emptyTile
	}
	return &leaf.Planes[0]
}

func (a *Ages) update(t *ageTile, leaf *quadtree.Node) {
	if t.leaf == leaf {
		return
	}
	before, after := occupied(t.leaf), occupied(leaf)
	for y := range quadtree.TileSide {
		changed := t.changed[y*quadtree.TileSide:][:quadtree.TileSide]
		for born := after[y] &^ before[y]; born != 0; born &= born - 1 {
			changed[bits.TrailingZeros64(born)] = a.now
		}
		died := before[y] &^ after[y]
		if a.trail == 0 || died == 0 {
			continue
		}
		if t.last == nil {
			t.last = new([tileCells]lastLife)
		}
		t.fading[y] |= died
		for ; died != 0; died &= died - 1 {
			x := bits.TrailingZeros64(died)
			age := uint16(min(a.now-1-changed[x], math.MaxUint16))
			t.last[y*quadtree.TileSide+x] = lastLife{age, quadtree.StateAt(t.leaf.Planes, x, y)}
			changed[x] = a.now
		}
	}
	t.leaf = leaf
}

// Cells yields the occupied and recently dead cells of w, whose scale must be 0, as of the last
// observation. Their order depends only on where they are.
func (a *Ages) Cells(w Window) iter.Seq[AgedCell] {
	return func(yield func(AgedCell) bool) {
		for _, p := range a.tilesInOrder(w) {
			if !a.yieldTile(p.tile, p.left, p.top, w, yield) {
				return
			}
		}
	}
}

// placedAgeTile is a tile and the position of its top-left cell from a window's.
type placedAgeTile struct {
	left, top int64
	tile      *ageTile
}

// tilesInOrder returns every tile, row by row from the top left.
func (a *Ages) tilesInOrder(w Window) []placedAgeTile {
	firstX, firstY := firstTile(w)
	dx, dy := int64(bigint.Low(w.X)%quadtree.TileSide), int64(bigint.Low(w.Y)%quadtree.TileSide)
	tiles := make([]placedAgeTile, 0, len(a.tiles))
	for at, t := range a.tiles {
		left := int64(at[0]-firstX)*quadtree.TileSide - dx
		top := int64(at[1]-firstY)*quadtree.TileSide - dy
		tiles = append(tiles, placedAgeTile{left, top, t})
	}
	slices.SortFunc(tiles, func(p, q placedAgeTile) int {
		return cmp.Or(cmp.Compare(p.top, q.top), cmp.Compare(p.left, q.left))
	})
	return tiles
}

func (a *Ages) yieldTile(t *ageTile, left, top int64, w Window, yield func(AgedCell) bool) bool {
	columns := quadtree.Span(-left, int64(w.Width)-left)
	present := occupied(t.leaf)
	for y := int(max(0, -top)); y < int(min(quadtree.TileSide, int64(w.Height)-top)); y++ {
		for row := (present[y] | t.fading[y]) & columns; row != 0; row &= row - 1 {
			x := bits.TrailingZeros64(row)
			since := a.now - t.changed[y*quadtree.TileSide+x]
			cell := AgedCell{X: int(left) + x, Y: int(top) + y}
			switch {
			case present[y]>>x&1 != 0:
				cell.Age = int(min(since, math.MaxUint16))
				cell.State = quadtree.StateAt(t.leaf.Planes, x, y)
			case since < a.trail:
				last := t.last[y*quadtree.TileSide+x]
				cell.Age = int(last.age)
				cell.Dead = int(since) + 1
				cell.State = last.state
			default:
				t.fading[y] &^= 1 << x
				continue
			}
			if !yield(cell) {
				return false
			}
		}
	}
	return true
}
