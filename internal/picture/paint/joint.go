package paint

import (
	"sync"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Cells that share an edge must share out the pixels along it exactly: too little leaves a seam between
// them, and too much leaves a tick where the joint meets their outer edge.
const (
	// jointSteps is how many places within a pixel an upright joint can have. Half of one such step must
	// be a position that a stamp can have.
	jointSteps = 4
	// A pixel counts as full at this coverage, which allows for rounding in the masks of upright cells, and
	// in the positions of the others.
	fullUpright, fullTurned = 0.97, 0.82
)

// joins reports whether a spot of full size may share an edge with another.
func (l *Look) joins(s *spot) bool {
	return l.abuts() && (l.Shape != Blob || !l.Fates && s.variant != 0)
}

// joined returns the shape and the colour to stamp for a cell that shares edges. An upright one is
// stretched, by a fraction of a pixel, to end just where its neighbours start.
func (f *Frame) joined(s *spot, shape surface.Shape) (surface.Shape, light.Color) {
	v := f.View
	full := float32(fullTurned)
	if v.Upright() {
		across := snapped(jointSteps*v.origin.X, jointSteps*v.pitch, s.sample.X, 0)
		down := snapped(jointSteps*v.origin.Y, jointSteps*v.pitch, s.sample.Y, 0)
		width, height := across.end-across.first, down.end-down.first
		shape.At = pt(float64(across.first+across.end), float64(down.first+down.end)).Times(0.5 / jointSteps)
		shape.Scale = float64(width) / jointSteps
		if width != height {
			shape.Outline = f.Look.stretched.get(s.variant, shape.Outline, float64(height)/float64(width))
		}
		full = fullUpright
	}
	if s.color.A < 1 {
		return shape, s.color
	}
	return shape, s.color.Times(1 / full)
}

// stretchedOutlines keeps outlines whose height is not their width, since a stamper knows an outline
// by its address. It may be shared between goroutines.
type stretchedOutlines struct {
	paths sync.Map // by stretch
	count atomic.Int32
}

type stretch struct {
	variant uint8
	height  float64
}

// get returns the outline of a variant, one unit wide and of some height.
func (o *stretchedOutlines) get(variant uint8, outline surface.Path, height float64) surface.Path {
	const mostKept = 4096 // a camera that zooms keeps asking for new ones
	key := stretch{variant, height}
	path, known := o.paths.Load(key)
	if !known {
		if o.count.Add(1)%mostKept == 0 {
			o.paths.Clear()
		}
		path = outline.Mapped(func(p surface.Point) surface.Point { return pt(p.X, p.Y*height) })
		o.paths.Store(key, path)
	}
	return path.(surface.Path)
}
