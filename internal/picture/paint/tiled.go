package paint

import (
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// isTiled reports whether every cell of an ink has the same pixels, within a square that no other light falls on.
func (f *readyFrame) isTiled() bool {
	const mostPitch = 64 // which bounds the memory of the tiles
	l, v := f.Look, f.View
	isWhole := func(pixels float64) bool { return pixels == math.Floor(pixels) }
	fitsPixels := isWhole(v.pitch) && isWhole(v.origin.X) && isWhole(v.origin.Y)
	isStamped := !l.boxy(v) && !l.abuts() && !l.Pens && !l.Fates && !l.Tween && l.uniform()
	isOnPlainGround := l.Glow == 0 && l.background.A == 0xff && !f.alone
	return v.still() && !v.Shaded() && !v.Region.Empty() && v.pitch <= mostPitch &&
		fitsPixels && isStamped && isOnPlainGround
}

// cellTiles keeps the pixels of a cell in each ink, so that a tiled frame is only copied together. They are those that
// [framePainter.drawSmooth] gives.
type cellTiles struct {
	look   *Look
	pitch  int
	pixels [256][]uint8 // empty until an ink is met
}

// draw draws the part of a tiled frame that lies in a picture.
func (t *cellTiles) draw(picture *image.NRGBA, f *Frame, stamper *surface.Stamper) {
	v := f.View
	t.suit(f.Look, int(v.pitch))
	area := v.Area.Intersect(picture.Rect)
	fillArea(picture, area, light.Of(f.Look.background).Pixel())
	origin := image.Pt(int(v.origin.X), int(v.origin.Y))
	cells := v.windowSamplesIn(surface.BoxOf(area))
	f.inks().each(cells, func(cell image.Point, ink uint8) {
		if len(t.pixels[ink]) == 0 {
			t.paint(ink, stamper)
		}
		corner := origin.Add(cell.Mul(t.pitch))
		seen := image.Rect(0, 0, t.pitch, t.pitch).Add(corner).Intersect(area)
		from := 4 * ((seen.Min.Y-corner.Y)*t.pitch + seen.Min.X - corner.X)
		to := picture.PixOffset(seen.Min.X, seen.Min.Y)
		for range seen.Dy() {
			copy(picture.Pix[to:to+4*seen.Dx()], t.pixels[ink][from:])
			from += 4 * t.pitch
			to += picture.Stride
		}
	})
}

func (t *cellTiles) suit(look *Look, pitch int) {
	if look == t.look && pitch == t.pitch {
		return
	}
	t.look, t.pitch = look, pitch
	for ink, pixels := range t.pixels {
		t.pixels[ink] = pixels[:0]
	}
}

func (t *cellTiles) paint(ink uint8, stamper *surface.Stamper) {
	l, pitch := t.look, float64(t.pitch)
	shade := &l.shades[ink]
	bytes := 4 * t.pitch * t.pitch
	pixels := slices.Grow(t.pixels[ink], bytes)[:bytes]
	t.pixels[ink] = pixels
	fillPixels(pixels, light.Of(l.background).Pixel())
	if shade.size <= 0 {
		return
	}
	shape := surface.Shape{Outline: l.outlines[0], At: pt(pitch/2, pitch/2), Scale: max(pitch*(1-l.Gap), 1)}
	if shade.size < 1 {
		shape.Scale = l.recurring(shape.Scale * shade.size)
	}
	mask, corner := stamper.Mask(shape, 0)
	row := make([]light.Color, t.pitch)
	for y := max(corner.Y, 0); y < min(corner.Y+mask.Size.Y, t.pitch); y++ {
		light.AddSpans(row, mask.Row(y-corner.Y), corner.X, shade.light)
		light.Flatten(pixels[4*y*t.pitch:][:4*t.pitch], row)
	}
}
