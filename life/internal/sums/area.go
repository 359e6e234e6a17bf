package sums

import (
	"iter"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// area is the cells from left, top up to but not including right, bottom.
type area struct{ left, top, right, bottom int64 }

func (a area) empty() bool { return a.left >= a.right || a.top >= a.bottom }

func (a area) grown(by int64) area { return area{a.left - by, a.top - by, a.right + by, a.bottom + by} }

func (a area) moved(dx, dy int64) area {
	return area{a.left + dx, a.top + dy, a.right + dx, a.bottom + dy}
}

func (a area) within(b area) area {
	return area{max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)}
}

func (a area) union(b area) area {
	if a.empty() {
		return b
	}
	return area{min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)}
}

func (a area) width() int { return int(a.right - a.left) }

func (a area) height() int { return int(a.bottom - a.top) }

// inWords returns the area widened to whole rows of tiles.
func (a area) inWords() area {
	const inside = quadtree.TileSide - 1
	return area{a.left &^ inside, a.top, (a.right + inside) &^ inside, a.bottom}
}

// point is the top-left cell of a tile or a block.
type point struct{ x, y int64 }

// squares yields the corner of each aligned square that the area touches, and the part of the area in it.
// The side is a power of two.
func (a area) squares(side int64) iter.Seq2[point, area] {
	return func(yield func(point, area) bool) {
		for y := a.top &^ (side - 1); y < a.bottom; y += side {
			for x := a.left &^ (side - 1); x < a.right; x += side {
				if !yield(point{x, y}, a.within(area{x, y, x + side, y + side})) {
					return
				}
			}
		}
	}
}

// marked returns the box around some columns and rows, each a bit, of the tile at a corner.
func marked(corner point, columns, rows uint64) area {
	box := area{
		left: int64(bits.TrailingZeros64(columns)), right: int64(bits.Len64(columns)),
		top: int64(bits.TrailingZeros64(rows)), bottom: int64(bits.Len64(rows)),
	}
	return box.moved(corner.x, corner.y)
}

// patch is part of a tile: some columns, each a bit, in the rows from top up to bottom.
type patch struct {
	columns     uint64
	top, bottom int
}

// in returns the area as a patch of the tile at a corner, which holds all of it.
func (a area) in(corner point) patch {
	a = a.moved(-corner.x, -corner.y)
	return patch{quadtree.Span(a.left, a.right), int(a.top), int(a.bottom)}
}
