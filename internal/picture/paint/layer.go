package paint

import (
	"encoding/binary"
	"image"
	"iter"
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Blend is how a layer's colours meet those beneath it.
type Blend = surface.Blend

// The blends.
const (
	Normal   = surface.Normal
	Multiply = surface.Multiply
	Screen   = surface.Screen
	Add      = surface.Add
)

// Layering makes a frame one of the layers of a slot. Consecutive frames with a Layering and the same View.Area
// are one slot's, lowest first, and their looks must have the same background.
//
// A layer's glow, cells and grid are blended as one picture. Where its colours fade toward the background, it
// becomes see-through.
type Layering struct {
	Name    string
	Blend   Blend
	Opacity float64 // from 0 to 1
	// Offset moves the layer's picture by some pixels. What leaves the slot's area is cut off.
	Offset surface.Point
}

// slots yields the frames of each slot.
func (p *Page) slots() iter.Seq[[]Frame] {
	return func(yield func([]Frame) bool) {
		for rest := p.Frames; len(rest) > 0; {
			end := 1
			for end < len(rest) && rest[end].liesOn(&rest[end-1]) {
				end++
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func (f *Frame) liesOn(lower *Frame) bool {
	return f.Layer != nil && lower.Layer != nil && f.View.Area == lower.View.Area
}

// hidden reports whether the frame is a layer that does not show.
func (f *Frame) hidden() bool { return f.Layer != nil && f.Layer.Opacity <= 0 }

// plain reports whether the frame, as the lowest of its slot, looks as it would if it were no layer.
func (f *Frame) plain() bool {
	l := f.Layer
	return l == nil || l.Blend == Normal && l.Opacity >= 1 && l.Offset == surface.Point{}
}

// fadedShare returns the share of a trail's colour that is the background's. Trails fade in OkLab, so no share is
// exact: this one leaves the rest as near to the unfaded colour as it can.
func fadedShare(c, unfaded, background light.Color, strength float64) float32 {
	switch {
	case strength == 0:
		return 1
	case c == unfaded || background.A == 0:
		return 0
	}
	mix, ground := c.Pixel(), background.Pixel()
	return 1 - max(light.Share(ground, unfaded.Pixel(), mix, float32(strength)), light.LeastShare(ground, mix))
}

// layOver draws a layer by itself, a strip at a time, and lays it over the part of its slot that is in a picture.
func (p *Painter) layOver(picture *image.NRGBA, f *readyFrame) {
	const rows = stripBands*bandRows - 1 // the source has one more
	layer := f.Layer
	area := f.View.Area.Intersect(picture.Rect)
	for top := area.Min.Y; top < area.Max.Y; top += rows {
		strip := image.Rect(area.Min.X, top, area.Max.X, min(top+rows, area.Max.Y))
		source := surface.SourceOf(strip, layer.Offset)
		alone := &surface.Matted{NRGBA: *p.layerPixels.picture(source), Matte: f.Look.background}
		fillAround(&alone.NRGBA, f.View.Area, alone.Blank())
		p.drawFrame(&alone.NRGBA, f)
		p.drawLines(alone, f)
		alone.LayOver(picture, strip, layer.Offset, layer.Blend, min(layer.Opacity, 1))
	}
}

// writeMattedBand is writeBand for a layer that is drawn by itself, as a [surface.Matted].
func (p *framePainter) writeMattedBand(picture *image.NRGBA, inked bool) {
	b, f := &p.band, p.frame
	blank := surface.WithShare(light.Of(f.Look.background).Pixel(), 0)
	deepen := f.deepens()
	// A trail that would hide its own glow cannot do so in vectors, if it must let other layers through.
	glowShows := f.glow.step > 0 && !f.Look.letsGlowThrough() && !f.lowest && f.Layer.Blend == Normal
	for y := b.area.Min.Y; y < b.area.Max.Y; y++ {
		row, out := b.row(y), picture.Pix[picture.PixOffset(b.area.Min.X, y):][:4*b.area.Dx()]
		if f.glow.step > 0 {
			f.glow.writeRow(y, out)
		} else {
			fillPixels(out, blank)
		}
		fading := p.fading.row(y)
		var last light.Color
		var ink uint32
		var part float32
		for x := 0; x < len(row) && inked; x++ {
			c := row[x]
			if c.A == 0 {
				continue
			}
			if c != last {
				last, part = c, c.A
				ink = surface.WithShare(c.Times(1/c.A).Pixel(), 1-fading[x].A/c.A)
				if deepen {
					part = float32(math.Sqrt(float64(part)))
				}
			}
			row[x], fading[x].A = light.Color{}, 0
			under, pixel := binary.LittleEndian.Uint32(out[4*x:]), ink
			if glowShows && ink>>24 != 0xff {
				pixel = surface.Through(ink, under, blank)
			}
			if part < 1 {
				pixel = surface.Covered(under, pixel, part)
			}
			binary.LittleEndian.PutUint32(out[4*x:], pixel)
		}
	}
}
