package paint

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/life"
)

// InkRows is inks that grow downward, a row at a time. The [Inks] that it hands out share all but their
// lowest tiles, so a frame costs what is new in it. Only one goroutine may use it.
type InkRows struct {
	writer *inkWriter
	drawn  *drawnRows
}

// NewInkRows returns empty rows, whose cells are counted from the corner of a window of scale 0.
func NewInkRows(w life.Window) *InkRows { return &InkRows{newInkWriter(w), new(drawnRows)} }

// Add sets the inks of a row, by column. It must lie below those that have been added or handed out.
func (r *InkRows) Add(y int, inks map[int]uint8) {
	w := r.writer
	known := len(w.tiles)
	for x, ink := range inks {
		w.set(x, y, ink)
	}
	if len(w.tiles) == known {
		return
	}
	for _, t := range w.tiles[known:] {
		t.sums = new(tileSums)
	}
	// The tiles above this row's are in order, and come before all of them.
	sortTiles(w.tiles[r.firstTile((y+w.offset.Y)&^(tileSide-1)):])
}

// firstTile returns how many tiles start above a row, in the tiles' coordinates.
func (r *InkRows) firstTile(y int) int {
	i, _ := slices.BinarySearchFunc(r.writer.tiles, image.Pt(math.MinInt, y), (*inkTile).compare)
	return i
}

// Above returns the inks of the rows above one.
func (r *InkRows) Above(y int) *Inks {
	y += r.writer.offset.Y
	inks := r.writer.Inks
	inks.drawn, inks.end = r.drawn, y
	inks.tiles = slices.Clone(inks.tiles[:r.firstTile(y)])
	for i := r.firstTile(y &^ (tileSide - 1)); i < len(inks.tiles); i++ {
		whole := inks.tiles[i]
		part, rows := &inkTile{corner: whole.corner}, y-whole.corner.Y
		copy(part.used[:rows], whole.used[:])
		copy(part.inks[:rows], whole.inks[:])
		inks.tiles[i] = part
	}
	return &inks
}

// Bytes returns about how much memory the rows hold.
func (r *InkRows) Bytes() int64 { return int64(len(r.writer.tiles)) * tileSide * (tileSide + 12) }

// drawnRows is the top of a picture of InkRows, which the rows still to come cannot change. It serves
// the first view that asks, and may be shared between goroutines.
type drawnRows struct {
	lock   sync.Mutex
	view   *View
	pixels []uint8 // it is only added to
}

// finalRows returns how many rows of an area of pixels are the same in every frame that has at least
// this one's rows of inks. It is 0 unless the frame is worth keeping: shaded, and drawn whole.
func (f *Frame) finalRows(area image.Rectangle) int {
	const reach = 3 // pixels
	v := f.View
	if f.Inks == nil || f.Inks.drawn == nil || area != v.Area || !v.still() || !v.Shaded() || v.Region.Empty() ||
		f.Look.Glow > 0 {
		return 0
	}
	end := math.Ldexp(float64(f.Inks.end-f.Inks.reader(v.window).offset.Y), -v.window.Scale)
	return int(min(max(v.At(0, end).Y-reach-float64(area.Min.Y), 0), float64(area.Dy())))
}

func rowOf(picture *image.NRGBA, area image.Rectangle, row int) []uint8 {
	return picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y+row):][:4*area.Dx()]
}

// restore copies at most so many rows of a view into a picture, and returns how many it had.
func (d *drawnRows) restore(picture *image.NRGBA, v *View, most int) int {
	d.lock.Lock()
	view, pixels := d.view, d.pixels
	d.lock.Unlock()
	if view != v {
		return 0
	}
	stride := 4 * v.Area.Dx()
	rows := min(len(pixels)/stride, most)
	for row := range rows {
		copy(rowOf(picture, v.Area, row), pixels[row*stride:])
	}
	return rows
}

// keep remembers the first rows of a view in a picture.
func (d *drawnRows) keep(picture *image.NRGBA, v *View, rows int) {
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.view == nil {
		d.view = v
	}
	for row := len(d.pixels) / (4 * v.Area.Dx()); row < rows && d.view == v; row++ {
		d.pixels = append(d.pixels, rowOf(picture, v.Area, row)...)
	}
}
