package surface

import (
	"image"
	"iter"
)

// Fade makes some drawings, such as those of one overlay, fade as a group: they are drawn as usual, and the result
// shows by 1 − faded, so that nothing is darker where they overlap. They must stay next to each other, in order.
func Fade(drawings []Drawing, faded float64) {
	for i := range drawings {
		drawings[i].Faded = faded
		drawings[i].WithLast = i > 0
	}
}

// groups yields the drawings that fade together, and how faded they are. It leaves out those that are invisible.
func groups(drawings []Drawing) iter.Seq2[[]Drawing, float64] {
	return func(yield func([]Drawing, float64) bool) {
		for len(drawings) > 0 {
			end := 1
			for end < len(drawings) && drawings[end].WithLast {
				end++
			}
			if faded := drawings[0].Faded; faded < 1 && !yield(drawings[:end], faded) {
				return
			}
			drawings = drawings[end:]
		}
	}
}

// DrawAll lays drawings over a picture, in order. If any is partly faded, the picture must be an *image.NRGBA.
func (r *Raster) DrawAll(picture image.Image, drawings []Drawing) {
	for group, faded := range groups(drawings) {
		if faded > 0 {
			r.drawFaded(picture.(*image.NRGBA), group, faded)
			continue
		}
		for i := range group {
			r.Draw(picture, &group[i])
		}
	}
}

// drawFaded keeps each row before the group first touches it, and in the end dissolves back toward it.
func (r *Raster) drawFaded(picture *image.NRGBA, group []Drawing, faded float64) {
	width := 4 * picture.Rect.Dx()
	row := func(y int) []uint8 { return picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):][:width] }
	kept := make([]bool, picture.Rect.Dy())
	var rows []int
	r.kept = r.kept[:0]
	keep := func(y int) {
		if !kept[y-picture.Rect.Min.Y] {
			kept[y-picture.Rect.Min.Y] = true
			rows = append(rows, y)
			r.kept = append(r.kept, row(y)...)
		}
	}
	for i := range group {
		r.drawImage(picture, &group[i], keep)
		paint := trueColorPainter(picture, group[i].Color)
		r.spansOf(&group[i], picture.Rect, func(y, first, end int, coverage float32) {
			keep(y)
			paint(y, first, end, coverage)
		})
	}
	for i, y := range rows {
		Dissolve(row(y), r.kept[i*width:][:width], faded)
	}
}
