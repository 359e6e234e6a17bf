package overlay

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// crowding says how many of a view's cells lie in any box.
type crowding struct {
	origin        surface.Point
	tile, cell    float64 // pixels
	columns, rows int
	sums          []int32 // of all the tiles above and to the left of each corner
}

func newCrowding(v *paint.View, cells life.Snapshot) *crowding {
	const mostTiles = 320
	box := surface.BoxOf(v.Box)
	c := &crowding{origin: pt(box.Left, box.Top), cell: v.CellSize()}
	c.tile = max(max(box.Width(), box.Height())/mostTiles, 2)
	c.columns, c.rows = int(box.Width()/c.tile)+2, int(box.Height()/c.tile)+2
	c.sums = make([]int32, c.columns*c.rows)
	for place := range v.Places(cells) {
		x, y := c.cornerAfter(place)
		c.sums[max(y, 1)*c.columns+max(x, 1)]++
	}
	for i := c.columns; i < len(c.sums); i++ {
		if i%c.columns > 0 {
			c.sums[i] += c.sums[i-1] + c.sums[i-c.columns] - c.sums[i-c.columns-1]
		}
	}
	return c
}

func (c *crowding) cornerAfter(p surface.Point) (x, y int) {
	p = p.Minus(c.origin).Times(1 / c.tile)
	clamped := func(at float64, count int) int { return int(min(max(math.Floor(at)+1, 0), float64(count-1))) }
	return clamped(p.X, c.columns), clamped(p.Y, c.rows)
}

// within returns how many cells touch a box.
func (c *crowding) within(b surface.Box) int32 {
	b = b.Inset(-c.cell / 2)
	left, top := c.cornerAfter(pt(b.Left-c.tile, b.Top-c.tile))
	right, bottom := c.cornerAfter(pt(b.Right, b.Bottom))
	row := func(y int) int32 { return c.sums[y*c.columns+right] - c.sums[y*c.columns+left] }
	return row(bottom) - row(top)
}

// along returns how many steps of a line fall on cells.
func (c *crowding) along(from, to surface.Point, step float64) (count float64) {
	const mostSteps = 24
	way := to.Minus(from)
	steps := min(int(way.Length()/step), mostSteps)
	for i := range steps {
		if c.within(surface.Around(from.Plus(way.Times(float64(i)/float64(steps))), 0, 0)) > 0 {
			count++
		}
	}
	return count
}
