package sums

import (
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// window is a bit for each cell that a step of some area looks at, with any torus unrolled.
type window struct {
	area
	// words holds the rows. Each starts with a spare word and ends with one, for tiles that overhang.
	words       []uint64
	wordsPerRow int
}

// widthStep divides the width of every window, so that its rows are whole vectors.
const widthStep = 16

// windowAround returns the area of the window for a step of some cells. It has an extra column on the
// left, since the sum of a run is a difference from the sum before it.
func windowAround(cells area, reach int) area {
	a := cells.inWords().grown(int64(reach))
	a.left--
	a.right += int64(-a.width() & (widthStep - 1))
	return a
}

// cover makes the window ready for a step of some cells. Its words must then be cleared.
func (w *window) cover(cells area, reach int) {
	w.area = windowAround(cells, reach)
	w.wordsPerRow = (w.width()+quadtree.TileSide-1)/quadtree.TileSide + 2
	w.words = resized(w.words, w.wordsPerRow*w.height())
}

// place returns the number of a cell, counting row by row from the window's corner.
func (w *window) place(x, y int64) int { return int(y-w.top)*w.width() + int(x-w.left) }

// paste adds a patch of a plane, whose corner is given. The patch lies inside the window.
func (w *window) paste(plane *quadtree.Tile, corner point, p patch) {
	x := int(corner.x-w.left) + quadtree.TileSide
	y := int(corner.y-w.top) + p.top
	words, stride := w.words, w.wordsPerRow
	at := y*stride + x/quadtree.TileSide
	shift := x % quadtree.TileSide
	stays := ^uint64(0) << shift // the bits that the shift leaves in the first word
	for _, row := range plane[p.top:p.bottom] {
		turned := bits.RotateLeft64(row&p.columns, shift)
		words[at] |= turned & stays
		words[at+1] |= turned &^ stays
		at += stride
	}
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
