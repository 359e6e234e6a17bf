package continuous

import (
	"image"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
)

// Confine keeps the steps to the cells that a terrain leaves free, from a generation on.
func (e *Engine) Confine(land terrain.Terrain, generation int64) {
	e.land = land
	e.sinceStart = generation
}

// holdBack gives the cells that are not free the values that they had.
func (e *Engine) holdBack() {
	if e.land.Plain() {
		return
	}
	if e.land.Frozen(e.sinceStart) {
		e.heldBack++
	}
	const side = quadtree.TileSide
	world := e.now.Rect
	for top := world.Min.Y &^ (side - 1); top < world.Max.Y; top += side {
		for left := world.Min.X &^ (side - 1); left < world.Max.X; left += side {
			var free quadtree.Tile
			if !e.land.Free(&free, terrain.Place{X: int64(left / side), Y: int64(top / side)}, e.sinceStart) {
				e.holdTile(image.Pt(left, top), &free)
			}
		}
	}
}

func (e *Engine) holdTile(corner image.Point, free *quadtree.Tile) {
	world := e.now.Rect.Sub(corner)
	columns := quadtree.Span(int64(world.Min.X), int64(world.Max.X))
	for y := max(world.Min.Y, 0); y < min(world.Max.Y, quadtree.TileSide); y++ {
		now, next := e.now.Row(corner.Y+y), e.next.Row(corner.Y+y)
		for held := columns &^ free[y]; held != 0; held &= held - 1 {
			x := bits.TrailingZeros64(held) - world.Min.X
			next[x] = now[x]
		}
	}
}
