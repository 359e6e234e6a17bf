// Package topology says how big a world is and what lies beyond its edges.
package topology

// Kind is the way a grid's edges are joined. Its value is the letter of Golly's rule suffix.
type Kind byte

// The kinds of grid.
const (
	Infinite Kind = 0
	Plane    Kind = 'P'
	Torus    Kind = 'T'
	Klein    Kind = 'K'
	Cross    Kind = 'C'
	Sphere   Kind = 'S'
)

// MaxSide is the longest side of a bounded grid, as in Golly.
const MaxSide = 2_000_000_000

// Grid is a world. The zero Grid is the infinite plane.
type Grid struct {
	Kind          Kind
	Width, Height int64 // 0 is endless
	// ShiftX moves x on crossing the top or bottom, and ShiftY moves y on crossing a side.
	ShiftX, ShiftY int64
	// TwistX says that a Klein bottle mirrors x across its top and bottom, not y across its sides.
	TwistX bool
}

// endless stands in for half the length of an axis that has no edges.
const endless = 1 << 61

// Columns returns the first x inside the grid and the first one past it.
func (g Grid) Columns() (first, end int64) { return span(g.Width) }

// Rows returns the first y inside the grid and the first one past it.
func (g Grid) Rows() (first, end int64) { return span(g.Height) }

func span(size int64) (first, end int64) {
	if size == 0 {
		return -endless, endless
	}
	return -(size / 2), size - size/2
}

// Finite reports whether the grid has an end on both axes.
func (g Grid) Finite() bool { return g.Width > 0 && g.Height > 0 }

// Contains reports whether a cell is inside the grid.
func (g Grid) Contains(x, y int64) bool {
	left, right := g.Columns()
	top, bottom := g.Rows()
	return x >= left && x < right && y >= top && y < bottom
}

// Source returns the cell that is read in place of x, y, which lies inside the grid or one cell
// outside it. It returns false where the outside is dead.
func (g Grid) Source(x, y int64) (int64, int64, bool) {
	if g.Contains(x, y) {
		return x, y, true
	}
	if g.Kind == Plane || g.Kind == Infinite {
		return 0, 0, false
	}
	left, right := g.Columns()
	top, bottom := g.Rows()
	w, h := right-left, bottom-top
	x, y = x-left, y-top
	crossX, crossY := crossing(x, w), crossing(y, h)
	switch {
	case g.Kind == Torus:
		x, y = x+crossY*g.ShiftX, y+crossX*g.ShiftY
	case g.Kind == Klein && g.TwistX && crossY != 0:
		x = w - 1 - g.ShiftX - x
	case g.Kind == Klein && !g.TwistX && crossX != 0:
		y = h - 1 - g.ShiftY - y
	case g.Kind == Klein:
	case crossX != 0 && crossY != 0:
		x, y = x-crossX, y-crossY
	case g.Kind == Sphere:
		x, y = y-crossY, x-crossX
	case crossY != 0:
		x = w - 1 - x
	default:
		y = h - 1 - y
	}
	return left + (x%w+w)%w, top + (y%h+h)%h, true
}

// crossing returns −1 before the start of an axis, 1 past its end, and otherwise 0.
func crossing(position, size int64) int64 {
	switch {
	case position < 0:
		return -1
	case position >= size:
		return 1
	}
	return 0
}
