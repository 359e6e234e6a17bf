package lenia

import (
	"image"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// Enlarged returns a creature that was made for one radius, at the size for another. Both grids start at the origin.
// Each value lies between the four nearest, in whole numbers.
func Enlarged(values quadtree.ValueGrid, from, to int) quadtree.ValueGrid {
	size := values.Rect.Size().Mul(to).Add(image.Pt(from-1, from-1)).Div(from)
	enlarged := quadtree.NewValueGrid(image.Rectangle{Max: size})
	unit := 2 * to
	// between returns the old cell whose middle is before that of a new one, and by how many parts of a unit.
	between := func(cell int) (before, past int) {
		place := (2*cell+1)*from + to
		return place/unit - 1, place % unit
	}
	at := func(x, y int) int {
		if !image.Pt(x, y).In(values.Rect) {
			return 0
		}
		return int(values.Row(y)[x])
	}
	for i := range enlarged.Values {
		x, right := between(i % size.X)
		y, down := between(i / size.X)
		upper := at(x, y)*(unit-right) + at(x+1, y)*right
		lower := at(x, y+1)*(unit-right) + at(x+1, y+1)*right
		enlarged.Values[i] = uint16((upper*(unit-down) + lower*down + unit*unit/2) / (unit * unit))
	}
	return enlarged
}
