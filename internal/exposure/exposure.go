// Package exposure gathers a whole run into one picture.
package exposure

import (
	"image"
	"maps"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life"
)

const side = quadtree.TileSide

// Plate records, for each cell of a window, how long it has been alive in all and when it first was.
// Each generation costs what changed in it.
type Plate struct {
	window life.Window
	now    int32 // generations observed
	tiles  map[image.Point]*tile
}

type tile struct {
	corner  image.Point
	seen    int32
	alive   quadtree.Tile
	touched quadtree.Tile
	// heat is the generations spent alive, less now for a cell that still is.
	heat, born [side][side]int32
}

// NewPlate returns an empty plate for a window of scale 0.
func NewPlate(window life.Window) *Plate {
	return &Plate{window: window, tiles: map[image.Point]*tile{}}
}

// Clone returns a plate that can go on apart from this one.
func (p *Plate) Clone() *Plate {
	clone := &Plate{window: p.window, now: p.now, tiles: make(map[image.Point]*tile, len(p.tiles))}
	for corner, t := range p.tiles {
		clone.tiles[corner] = new(*t)
	}
	return clone
}

// Generations returns how many have been observed.
func (p *Plate) Generations() int { return int(p.now) }

// Bytes returns about how much memory the plate holds.
func (p *Plate) Bytes() int64 { return int64(len(p.tiles)) * 10 * side * side }

// Observe takes in the live cells of the next generation.
func (p *Plate) Observe(cells life.Snapshot) {
	w := p.window
	for placed := range quadtree.Tree(cells).LeavesIn(w.X, w.Y, int64(w.Width), int64(w.Height)) {
		corner := image.Pt(int(placed.X), int(placed.Y))
		if p.tiles[corner] == nil {
			p.tiles[corner] = &tile{corner: corner}
		}
		p.tiles[corner].update(&placed.Leaf.Planes[0], p.now)
	}
	var nothing quadtree.Tile
	for _, t := range p.tiles {
		if t.seen == p.now-1 {
			t.update(&nothing, p.now)
			t.seen = -2
		}
	}
	p.now++
}

func (t *tile) update(alive *quadtree.Tile, now int32) {
	for y, row := range alive {
		for changed := row ^ t.alive[y]; changed != 0; changed &= changed - 1 {
			x := bits.TrailingZeros64(changed)
			if row>>x&1 == 0 {
				t.heat[y][x] += now
				continue
			}
			if t.heat[y][x] -= now; t.touched[y]>>x&1 == 0 {
				t.touched[y], t.born[y][x] = t.touched[y]|1<<x, now
			}
		}
	}
	t.alive, t.seen = *alive, now
}

// each visits every cell of the window that has ever lived.
func (p *Plate) each(visit func(x, y int, heat, born int32)) {
	for _, t := range p.tiles {
		columns := quadtree.Span(int64(-t.corner.X), int64(p.window.Width-t.corner.X))
		for y := max(-t.corner.Y, 0); y < min(p.window.Height-t.corner.Y, side); y++ {
			for row := t.touched[y] & columns; row != 0; row &= row - 1 {
				x := bits.TrailingZeros64(row)
				visit(t.corner.X+x, t.corner.Y+y, t.heat[y][x]+p.now*int32(t.alive[y]>>x&1), t.born[y][x])
			}
		}
	}
}

// Heat gives each cell that has lived a level from 0 to top, by the share of the others that lived less.
// A scale of generations would be nearly all one colour, since a few still lifes outlast the rest many times over.
func (p *Plate) Heat(top int, visit func(x, y, level int)) {
	below := map[int32]int{}
	p.each(func(_, _ int, heat, _ int32) { below[heat]++ })
	total, coolerThanHottest := 0, 0
	for _, heat := range slices.Sorted(maps.Keys(below)) {
		coolerThanHottest = total
		below[heat], total = total, total+below[heat]
	}
	p.each(func(x, y int, heat, _ int32) {
		level := top // cells that are all alike are all the hottest
		if coolerThanHottest > 0 {
			level = (below[heat]*top + coolerThanHottest/2) / coolerThanHottest
		}
		visit(x, y, level)
	})
}

// Born gives each cell that has lived a level from 0 to top, by when it first did in a run of so many generations.
func (p *Plate) Born(generations, top int, visit func(x, y, level int)) {
	last := max(generations-1, 1)
	p.each(func(x, y int, _, born int32) { visit(x, y, min((int(born)*top+last/2)/last, top)) })
}
