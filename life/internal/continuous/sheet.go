package continuous

import (
	"image"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// sheet is the values of a world, with a margin of the radius on the left and the right of each row, and after that
// some room for vector code to overrun.
type sheet struct {
	quadtree.ValueGrid
	padded []uint16
	radius int
	wraps  bool
	zeros  []uint16 // a padded row
}

func newSheet(world image.Rectangle, radius int, wraps bool) *sheet {
	stride := world.Dx() + 2*radius + 2*groupWidth
	s := &sheet{padded: make([]uint16, stride*world.Dy()), radius: radius, wraps: wraps, zeros: make([]uint16, stride)}
	s.ValueGrid = quadtree.ValueGrid{Rect: world, Stride: stride, Values: s.padded[radius:]}
	return s
}

// joinSides fills the margins with what lies beyond the sides.
func (s *sheet) joinSides() {
	width := s.Rect.Dx()
	for row := range slices.Chunk(s.padded, s.Stride) {
		if s.wraps {
			copy(row[:s.radius], row[width:])
			copy(row[width+s.radius:], row[s.radius:2*s.radius])
		} else {
			clear(row[width+s.radius:])
		}
	}
}

// from returns the values from a cell rightward, to the end of the padding. The cell may be beyond the world: by any
// number of rows, and by up to the radius in columns.
func (s *sheet) from(x, y int) []uint16 {
	x += s.radius - s.Rect.Min.X
	y -= s.Rect.Min.Y
	if height := s.Rect.Dy(); y < 0 || y >= height {
		if !s.wraps {
			return s.zeros[x:]
		}
		y = (y%height + height) % height
	}
	return s.padded[y*s.Stride:][x:s.Stride]
}

// emptyIn reports whether every value in an area is 0.
func (s *sheet) emptyIn(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if !loops.allZero(s.from(area.Min.X, y)[:roundUp(area.Dx(), stripWidth)]) {
			return false
		}
	}
	return true
}
