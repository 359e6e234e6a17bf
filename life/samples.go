package life

import (
	"iter"
	"math"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Sample is one square of a [Window] that holds at least one cell.
type Sample struct {
	X, Y int // from the window's top-left sample
	// Density is the share of the square that is occupied: above 0, and at most 1.
	Density float64
	// State is the cell's state at scale 0, and 1 at any other scale.
	State uint8
}

// Samples yields the samples of w that are not empty, in an order that depends only on the cells
// and the window. Its cost follows their number, however many cells each one covers.
func (s Snapshot) Samples(w Window) iter.Seq[Sample] {
	return func(yield func(Sample) bool) {
		if w.Scale >= quadtree.TileLevel {
			for p := range s.tree().Nodes(w.Scale, w.X, w.Y, int64(w.Width), int64(w.Height)) {
				density := min(max(math.Ldexp(p.Leaf.Count, -2*w.Scale), 0x1p-1000), 1)
				if !yield(Sample{int(p.X), int(p.Y), density, 1}) {
					return
				}
			}
			return
		}
		x, y := bigint.Shl(w.X, w.Scale), bigint.Shl(w.Y, w.Scale)
		width, height := int64(w.Width)<<w.Scale, int64(w.Height)<<w.Scale
		for p := range s.tree().LeavesIn(x, y, width, height) {
			if !sampleLeaf(p, width, height, w.Scale, yield) {
				return
			}
		}
	}
}

// sampleLeaf yields the samples of a leaf placed in a window of width×height cells.
func sampleLeaf(p quadtree.Placed, width, height int64, scale int, yield func(Sample) bool) bool {
	side := 1 << scale
	occupied := &p.Leaf.Planes[0]
	columns := quadtree.Span(-p.X, width-p.X)
	unit := math.Ldexp(1, -2*scale)
	for y := int(max(0, -p.Y)); y < int(min(quadtree.TileSide, height-p.Y)); y += side {
		var used uint64
		for _, row := range occupied[y : y+side] {
			used |= row & columns
		}
		for used != 0 {
			x := bits.TrailingZeros64(used) &^ (side - 1)
			square := (uint64(1)<<side - 1) << x
			used &^= square
			sample := Sample{X: (int(p.X) + x) >> scale, Y: (int(p.Y) + y) >> scale, State: 1}
			count := 0
			for _, row := range occupied[y : y+side] {
				count += bits.OnesCount64(row & square)
			}
			sample.Density = float64(count) * unit
			if scale == 0 {
				sample.State = quadtree.StateAt(p.Leaf.Planes, x, y)
			}
			if !yield(sample) {
				return false
			}
		}
	}
	return true
}
