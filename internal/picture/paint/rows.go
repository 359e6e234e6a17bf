package paint

import (
	"image"
	"math"
	"sync"
)

// drawnRows is the top of the picture of a growing field, which the rows still to come cannot change. It serves
// the first view and look that ask, and may be shared between goroutines.
type drawnRows struct {
	lock   sync.Mutex
	view   *View
	look   *Look
	pixels []uint8 // it is only added to
}

type drawnRowsKey struct{}

// drawnRows returns what has been kept of the frame's growing field.
func (f *Frame) drawnRows() *drawnRows {
	kept, _ := f.Field.Growth.Memo.LoadOrStore(drawnRowsKey{}, new(drawnRows))
	return kept.(*drawnRows)
}

// finalRows returns how many rows of an area of pixels are the same in every frame that has at least
// this one's rows of levels. It is 0 unless the frame is worth keeping: shaded, and drawn whole.
func (f *Frame) finalRows(area image.Rectangle) int {
	const reach = 3 // pixels
	v := f.View
	grows := f.Field != nil && f.Field.Growth != nil
	if !grows || area != v.Area || !v.still() || !v.Shaded() || v.Region.Empty() || f.Look.Glow > 0 {
		return 0
	}
	end := math.Ldexp(float64(f.Field.Growth.End-f.inks().offset.Y), -v.window.Scale)
	return int(min(max(v.At(0, end).Y-reach-float64(area.Min.Y), 0), float64(area.Dy())))
}

func rowOf(picture *image.NRGBA, area image.Rectangle, row int) []uint8 {
	return picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y+row):][:4*area.Dx()]
}

func (d *drawnRows) serves(f *Frame) bool { return d.view == f.View && d.look == f.Look }

// restore copies at most so many rows of a frame into a picture, and returns how many it had.
func (d *drawnRows) restore(picture *image.NRGBA, f *Frame, most int) int {
	v := f.View
	d.lock.Lock()
	serves, pixels := d.serves(f), d.pixels
	d.lock.Unlock()
	if !serves {
		return 0
	}
	stride := 4 * v.Area.Dx()
	rows := min(len(pixels)/stride, most)
	for row := range rows {
		copy(rowOf(picture, v.Area, row), pixels[row*stride:])
	}
	return rows
}

// keep remembers the first rows of a frame in a picture.
func (d *drawnRows) keep(picture *image.NRGBA, f *Frame, rows int) {
	v := f.View
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.view == nil {
		d.view, d.look = v, f.Look
	}
	for row := len(d.pixels) / (4 * v.Area.Dx()); row < rows && d.serves(f); row++ {
		d.pixels = append(d.pixels, rowOf(picture, v.Area, row)...)
	}
}
