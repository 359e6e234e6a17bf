package stencil

import (
	"image"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// longestDefault is the most cells on a side of a picture that is given no size.
const longestDefault = 512

// Halftone says how a picture becomes cells. Dark pixels are alive, and transparent ones never are.
type Halftone struct {
	Width, Height int // in cells; one that is 0 keeps the picture's shape
	Threshold     int // the level, from 0 to 256, below which a pixel is dark
	Dither        bool
	Invert        bool
}

func (h Halftone) size(picture image.Point) image.Point {
	switch {
	case h.Width > 0 && h.Height > 0:
		return image.Pt(h.Width, h.Height)
	case h.Width > 0:
		return image.Pt(h.Width, max((h.Width*picture.Y+picture.X/2)/picture.X, 1))
	case h.Height > 0:
		return image.Pt(max((h.Height*picture.X+picture.Y/2)/picture.Y, 1), h.Height)
	case picture.X >= picture.Y:
		return Halftone{Width: min(picture.X, longestDefault)}.size(picture)
	}
	return Halftone{Height: min(picture.Y, longestDefault)}.size(picture)
}

// source returns the pixels that cells are made from, and how many cells they make.
func (h Halftone) source(p *Picture) (*image.Gray, image.Point, error) {
	picture := p.onWhite
	if h.Invert {
		picture = p.onBlack
	}
	size := h.size(picture.Rect.Size())
	if size.X*size.Y > maxCells {
		return nil, size, mistake.Newf("the picture would be %dx%d cells", size.X, size.Y).
			Try("give it a smaller width or height")
	}
	return picture, size, nil
}

// Cells returns the cells of a picture, from the origin, and the size of their box. Dithering is
// Floyd and Steinberg's, in whole numbers, so that it is the same everywhere.
func (h Halftone) Cells(p *Picture) (life.Snapshot, image.Point, error) {
	picture, size, err := h.source(p)
	if err != nil {
		return life.Snapshot{}, size, err
	}
	var builder life.Builder
	row := make([]uint8, size.X)
	// The errors that this row and the next have been passed, in sixteenths. Cell x is at x + 1.
	carried, carriedBelow := make([]int, size.X+2), make([]int, size.X+2)
	for y := range size.Y {
		for x := range row {
			level := meanLevel(picture, size, x, y) + carried[x+1]/16
			state, miss := h.cell(level)
			row[x] = state
			if h.Dither {
				carried[x+2] += 7 * miss
				carriedBelow[x] += 3 * miss
				carriedBelow[x+1] += 5 * miss
				carriedBelow[x+2] += miss
			}
		}
		clear(carried)
		carried, carriedBelow = carriedBelow, carried
		if err := builder.AddRow(0, int64(y), row...); err != nil {
			return life.Snapshot{}, size, err
		}
	}
	return builder.Snapshot(), size, nil
}

// cell returns the state for a level, and how far the level is above the black or white that it becomes.
func (h Halftone) cell(level int) (state uint8, miss int) {
	dark := level < h.Threshold
	if dark != h.Invert {
		state = 1
	}
	if dark {
		return state, level
	}
	return state, level - 255
}

// meanLevel returns the mean of the pixels under one cell.
func meanLevel(picture *image.Gray, cells image.Point, x, y int) int {
	area := under(picture.Rect.Size(), cells, x, y)
	sum := 0
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for _, level := range picture.Pix[row*picture.Stride:][area.Min.X:area.Max.X] {
			sum += int(level)
		}
	}
	return sum / (area.Dx() * area.Dy())
}

// under returns the pixels under one cell, which are at least one.
func under(pixels, cells image.Point, x, y int) image.Rectangle {
	left, top := x*pixels.X/cells.X, y*pixels.Y/cells.Y
	return image.Rect(left, top, max((x+1)*pixels.X/cells.X, left+1), max((y+1)*pixels.Y/cells.Y, top+1))
}
