package paint

import (
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// Frame is the cells of one moment, in a view. It never changes.
type Frame struct {
	Look *Look
	View *View
	// Field has the levels of the view's region. If it is nil, Cells are shaded by their density.
	Field *field.Field
	// Next, if it is set, is what the frame has gone the fraction Blend of the way toward.
	Next  *field.Field
	Blend float64
	// Sizes and NextSizes go with Field and Next, in a look that sizes cells by their levels.
	Sizes, NextSizes *field.Field
	Cells            life.Snapshot
	// Peak is the density that gets full colour where cells are smaller than pixels. 0 means the
	// [View.Peak] of Cells; an animation is steadier with one that changes smoothly.
	Peak float64
	// Layer is nil in a scene without layers.
	Layer *Layering
}

// spot is one cell as it is drawn, or one square of cells that are smaller than pixels.
type spot struct {
	sample  image.Point
	at      surface.Point
	size    float64 // as a share of a live cell's
	color   light.Color
	faded   float32 // the share of the colour that is the background's
	variant uint8
}

// spots visits whatever may show within a box on the canvas. Where cells are smaller than pixels,
// they are gathered into squares 2^coarser times as wide as the view's samples.
// side is a full-sized spot's, in pixels. A blob has its variant only from [Frame.shapedSpots].
func (f *Frame) spots(box surface.Box, coarser int, visit func(s *spot, side float64)) {
	switch v := f.View; {
	case v.Region.Empty():
	case v.Shaded():
		f.shade(box, coarser, visit)
	default:
		f.cells(v.windowSamplesIn(box.Inset(-2)), visit)
	}
}

func (f *Frame) cells(area image.Rectangle, visit func(s *spot, side float64)) {
	l, v := f.Look, f.View
	now, next := f.inks(), f.nextInks()
	side := max(v.pitch*(1-l.Gap), 1)
	if l.Shape == Blob && !l.Fates && v.pitch >= leastShapedPitch {
		side = v.pitch
	}
	own, nextOwn := f.Material(), f.NextMaterial()
	s := new(spot)
	draw := func(p image.Point, from, to *shade) {
		*s = spot{sample: p, at: v.At(float64(p.X)+0.5, float64(p.Y)+0.5), size: from.size, color: from.light}
		s.faded = from.faded
		if l.Tween {
			s.size, s.color, s.faded = f.tweened(from, to)
		}
		if l.Fates {
			s.variant = uint8(from.fate)
		}
		if s.size > 0 {
			visit(s, side)
		}
	}
	now.each(area, func(p image.Point, ink uint8) {
		from := own.shade(p, ink)
		if f.Next == nil {
			draw(p, from, from)
		} else {
			draw(p, from, nextOwn.shade(p, next.at(p)))
		}
	})
	if l.Fates {
		return // the next generation's marks would be read as this one's
	}
	next.each(area, func(p image.Point, ink uint8) {
		if now.at(p) == 0 {
			draw(p, &l.shades[0], nextOwn.shade(p, ink))
		}
	})
}

// tweened returns the size and the colour of a cell on its way from one shade to the next, and how faded it is.
func (f *Frame) tweened(from, to *shade) (size float64, c light.Color, faded float32) {
	l := f.Look
	if l.Fates && to.fate == field.ToBeBorn && from.fate != field.ToBeBorn {
		to = &l.shades[0] // a cell that is still to be born is empty
	}
	size = from.size + (to.size-from.size)*f.Blend
	c, faded = from.light, from.faded
	switch {
	case from == to:
	case from.Strength == 0 && l.Fates:
		return 0, c, faded
	case from.Strength == 0:
		c, faded = to.light, to.faded
	case to.Strength > 0 && !l.Unfading && !l.Fates:
		c = from.light.Toward(to.light, float32(f.Blend))
		faded += (to.faded - faded) * float32(f.Blend)
	}
	// A cell that would be too small to hold its count fades instead.
	if least := l.leastNumberedSize(); l.Numbered && !l.Unfading && size > 0 && size < least {
		share := float32(size / least)
		return least, light.Even(light.Of(l.background), c, share), 1 - (1-faded)*share
	}
	return size, c, faded
}

// coarseEnough returns how many times the view's samples can double in width, and stay within some pixels.
func (v *View) coarseEnough(pixels float64) int {
	return max(surface.Floor(math.Log2(pixels/v.pitch)), 0)
}

// covered returns the side of a square with as much ink as a spot.
func (f *Frame) covered(s *spot, side float64) float64 {
	if f.View.Shaded() || f.View.pitch < leastShapedPitch && !f.View.Moving {
		return side * s.size
	}
	return max(side*math.Sqrt(f.Look.area()), 1) * s.size
}
