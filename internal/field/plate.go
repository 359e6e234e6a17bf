package field

import (
	"image"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/life"
)

// lifetime is the history of a cell that has lived, in generations.
type lifetime struct {
	alive int32 // in all
	first int32 // from the start of the plate
}

// plate records the lifetime of each cell of a window. Each generation costs what changed in it.
type plate struct {
	window life.Window
	now    int32 // generations observed
	tiles  map[image.Point]*plateTile
	last   life.Snapshot // the cells that observeChanges was last given
}

type plateTile struct {
	seen    int32 // the last generation at which it had a live cell
	alive   quadtree.Tile
	touched quadtree.Tile
	// lifetimes of cells that are still alive have had the present generation taken off.
	lifetimes [TileSide][TileSide]lifetime
}

// newPlate returns an empty plate for a window of scale 0.
func newPlate(window life.Window) *plate {
	return &plate{window: window, tiles: map[image.Point]*plateTile{}}
}

// clone returns a plate that can go on apart from this one.
func (p *plate) clone() *plate {
	clone := new(*p)
	clone.tiles = make(map[image.Point]*plateTile, len(p.tiles))
	for corner, t := range p.tiles {
		clone.tiles[corner] = new(*t)
	}
	return clone
}

func (p *plate) observed() int { return int(p.now) }

// bytes returns about how much memory the plate holds.
func (p *plate) bytes() int64 { return int64(len(p.tiles)) * 10 * TileSide * TileSide }

// observe takes in the live cells of the next generation.
func (p *plate) observe(cells life.Snapshot) {
	w := p.window
	for placed := range quadtree.Tree(cells).LeavesIn(w.X, w.Y, int64(w.Width), int64(w.Height)) {
		corner := image.Pt(int(placed.X), int(placed.Y))
		if p.tiles[corner] == nil {
			p.tiles[corner] = &plateTile{}
		}
		p.tiles[corner].update(&placed.Leaf.Planes[0], p.now)
		p.tiles[corner].seen = p.now
	}
	var nothing quadtree.Tile
	for _, t := range p.tiles {
		if t.seen == p.now-1 {
			t.update(&nothing, p.now)
		}
	}
	p.now++
}

// observeChanges takes in the next generation, in which a cell counts as alive if it has just changed state.
func (p *plate) observeChanges(cells life.Snapshot) {
	cells = cells.Crop(p.window.Rect())
	p.observe(states.Differing(p.last, cells))
	p.last = cells
}

func (t *plateTile) update(alive *quadtree.Tile, now int32) {
	for y, row := range alive {
		for changed := row ^ t.alive[y]; changed != 0; changed &= changed - 1 {
			x := bits.TrailingZeros64(changed)
			cell := &t.lifetimes[y][x]
			if row>>x&1 == 0 {
				cell.alive += now
				continue
			}
			cell.alive -= now
			if t.touched[y]>>x&1 == 0 {
				t.touched[y] |= 1 << x
				cell.first = now
			}
		}
	}
	t.alive = *alive
}

// each visits every cell of the window that has ever lived, in reading order within each tile.
func (p *plate) each(visit func(x, y int, l lifetime)) {
	for corner, t := range p.tiles {
		columns := quadtree.Span(int64(-corner.X), int64(p.window.Width-corner.X))
		for y := max(-corner.Y, 0); y < min(p.window.Height-corner.Y, TileSide); y++ {
			for row := t.touched[y] & columns; row != 0; row &= row - 1 {
				x := bits.TrailingZeros64(row)
				l := t.lifetimes[y][x]
				l.alive += p.now * int32(t.alive[y]>>x&1)
				visit(corner.X+x, corner.Y+y, l)
			}
		}
	}
}
