package sums

import (
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
)

// Confine keeps the steps to the cells that a terrain leaves free. It comes before the first, whose generation it
// is told.
func (e *Engine) Confine(land terrain.Terrain, generation int64) {
	e.land = land
	e.sinceStart = generation
}

// thaw makes due the cells whose turn may have come.
func (e *Engine) thaw() {
	if e.land.Frozen(e.sinceStart) && (e.rule.FillsSpace() || e.Population() > 0) {
		e.heldBack++
	}
	const side = quadtree.TileSide
	for at := range e.land.Thawing(e.sinceStart) {
		e.wake(area{right: side, bottom: side}.moved(at.X*side, at.Y*side).within(e.world))
	}
}

// hold puts back in the result the cells that may not change, of the tile at a corner.
func (w *worker) hold(now []quadtree.Tile, corner point) {
	at := terrain.Place{X: corner.x >> quadtree.TileLevel, Y: corner.y >> quadtree.TileLevel}
	if !w.land.Free(&w.free, at, w.sinceStart) {
		terrain.Hold(w.result, now, &w.free)
	}
}
