package stencil

import (
	"image"
	"math"

	"github.com/lifereel/lifereel/life"
)

// A darkness is an [image.Alpha] with a pixel for each cell, from 0 for white to 255 for black.

// Darkness returns how dark a picture is under each cell, or how light if it is inverted. Transparent pixels are
// neither. The threshold and dithering play no part.
func (h Halftone) Darkness(p *Picture) (*image.Alpha, error) {
	picture, size, err := h.source(p)
	if err != nil {
		return nil, err
	}
	darkness := image.NewAlpha(image.Rectangle{Max: size})
	for i := range darkness.Pix {
		darkness.Pix[i] = uint8(meanLevel(picture, size, i%size.X, i/size.X))
	}
	if !h.Invert {
		invert(darkness)
	}
	return darkness, nil
}

// Within returns a halftone that, unless it has a size, is no larger than some room.
func (h Halftone) Within(p *Picture, room image.Point) Halftone {
	size := h.size(p.onWhite.Rect.Size())
	switch {
	case h.Width > 0 || h.Height > 0, size.X <= room.X && size.Y <= room.Y:
	case size.X*room.Y >= size.Y*room.X:
		h.Width = room.X
	default:
		h.Height = room.Y
	}
	return h
}

// DarknessOf returns the cells in a box as black on white.
func DarknessOf(cells life.Snapshot, box life.Rect) *image.Alpha {
	window := box.Window(0)
	darkness := image.NewAlpha(image.Rect(0, 0, window.Width, window.Height))
	for cell := range cells.Samples(window) {
		darkness.Pix[cell.Y*darkness.Stride+cell.X] = math.MaxUint8
	}
	return darkness
}

// DarkCells returns the cells that are at least half dark.
func DarkCells(darkness *image.Alpha) (life.Snapshot, error) {
	var builder life.Builder
	area := darkness.Rect
	row := make([]uint8, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := range row {
			row[x] = darkness.AlphaAt(area.Min.X+x, y).A >> 7
		}
		if err := builder.AddRow(int64(area.Min.X), int64(y), row...); err != nil {
			return life.Snapshot{}, err
		}
	}
	return builder.Snapshot(), nil
}

// Stretched returns a darkness at another size.
func Stretched(darkness *image.Alpha, size image.Point) *image.Alpha {
	stretched := image.NewAlpha(image.Rectangle{Max: size})
	for i := range stretched.Pix {
		stretched.Pix[i] = uint8(meanLevel((*image.Gray)(darkness), size, i%size.X, i/size.X))
	}
	return stretched
}

// Placement is where a darkness goes in some area. It is mirrored first, and then turned.
type Placement struct {
	Mirror   bool // left and right
	Quarters int  // of a turn, clockwise
	Corner   func(size image.Point) image.Point
	Invert   bool // the whole area
}

// In returns a darkness that covers exactly some area, and whether anything dark fell outside it.
func (p Placement) In(area image.Rectangle, darkness *image.Alpha) (placed *image.Alpha, cut bool) {
	t := turnOf(p.Mirror, p.Quarters)
	size := darkness.Rect.Size()
	corner := p.Corner(turn{transpose: t.transpose}.move(size, size))
	placed = image.NewAlpha(area)
	for y := range size.Y {
		for x := range size.X {
			shade := darkness.AlphaAt(x, y)
			to := t.move(image.Pt(x, y), size).Add(corner)
			placed.SetAlpha(to.X, to.Y, shade)
			cut = cut || shade.A > 0 && !to.In(area)
		}
	}
	if p.Invert {
		invert(placed)
	}
	return placed, cut
}

func invert(darkness *image.Alpha) {
	for i, shade := range darkness.Pix {
		darkness.Pix[i] = math.MaxUint8 - shade
	}
}
