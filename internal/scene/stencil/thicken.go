package stencil

import (
	"image"
	"math"
)

// The lengths of a step to the next cell, straight and diagonally. Their ratio is near that of a square's diagonal.
const (
	straightStep = 3
	diagonalStep = 4
)

// Thicken blackens the cells that lie within some reach of a black one. The darkness keeps its size.
func Thicken(darkness *image.Alpha, reach int) {
	width := darkness.Rect.Dx()
	// Each cell holds how far the black can still spread from it. It has a border, to save tests at the edges.
	stride := width + 2
	spread := make([]int16, stride*(darkness.Rect.Dy()+2))
	placeOf := func(cell int) int { return (cell/width+1)*stride + cell%width + 1 }
	for cell, shade := range darkness.Pix {
		if shade == math.MaxUint8 {
			spread[placeOf(cell)] = int16(reach*straightStep + 1)
		}
	}
	takeFrom := func(place, side int) {
		row := place + side*stride
		straight := max(spread[place+side], spread[row]) - straightStep
		diagonal := max(spread[row-1], spread[row+1]) - diagonalStep
		spread[place] = max(spread[place], straight, diagonal)
	}
	for cell := range darkness.Pix {
		takeFrom(placeOf(cell), -1)
	}
	for cell := len(darkness.Pix) - 1; cell >= 0; cell-- {
		takeFrom(placeOf(cell), 1)
		if spread[placeOf(cell)] > 0 {
			darkness.Pix[cell] = math.MaxUint8
		}
	}
}
