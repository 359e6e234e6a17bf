package paint

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// pixelSpan is the pixels of a cell along one axis.
type pixelSpan struct{ first, end int }

// snapped returns the pixels of cell i along one axis, less the gap.
func snapped(origin, pitch float64, i, gap int) pixelSpan {
	first := surface.Round(origin + float64(pitch*float64(i)))
	end := surface.Round(origin + float64(pitch*float64(i+1)))
	gap = min(gap, end-first-1)
	return pixelSpan{first + gap/2, end - (gap+1)/2}
}

func (s pixelSpan) within(first, end int) pixelSpan {
	return pixelSpan{min(max(s.first, first), end), min(max(s.end, first), end)}
}

func (f *Frame) pixelGap() int { return surface.Round(f.Look.Gap * f.View.pitch) }

// crispPicture is an image.Paletted or an image.NRGBA, and the pixel in it of each of a look's inks.
type crispPicture struct {
	pix           []uint8
	stride, depth int // bytes to a row, and to a pixel
	rect          image.Rectangle
	inks          *[256]uint32
}

// row returns the pixels of a row that are in an area.
func (c *crispPicture) row(y int, area image.Rectangle) []uint8 {
	return c.pix[(y-c.rect.Min.Y)*c.stride+(area.Min.X-c.rect.Min.X)*c.depth:][:area.Dx()*c.depth]
}

func (c *crispPicture) fill(pixels []uint8, ink uint8) {
	pixel := c.inks[ink]
	if c.depth == 1 {
		for i := range pixels {
			pixels[i] = uint8(pixel)
		}
		return
	}
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		binary.LittleEndian.PutUint32(pixels, pixel)
	}
}

// crispInks returns the pixel of each of a frame's inks in a full-colour picture.
func (f *readyFrame) crispInks() *[256]uint32 {
	var inks [256]uint32
	for ink, s := range f.Look.shades {
		inks[ink] = s.light.Pixel()
		if f.matted() {
			inks[ink] = surface.WithShare(inks[ink], 1-s.faded)
		}
	}
	return &inks
}

// findColumns works out the bytes of each column of cells, in a row of an area that has so many to a pixel.
func (p *framePainter) findColumns(f *Frame, area image.Rectangle, depth int) {
	v, gap := f.View, f.pixelGap()
	p.columns = p.columns[:0]
	for x := range v.window.Width {
		span := snapped(v.origin.X, v.pitch, x, gap).within(area.Min.X, area.Max.X)
		first, end := span.first-area.Min.X, span.end-area.Min.X
		p.columns = append(p.columns, pixelSpan{first * depth, end * depth})
	}
}

// drawCrisp draws square cells snapped to whole pixels, as runs of one colour, over all of the view's area.
func (p *framePainter) drawCrisp(picture *crispPicture) {
	v := p.frame.View
	gap := p.frame.pixelGap()
	area := v.Area.Intersect(picture.rect)
	if area.Empty() {
		return
	}
	width := area.Dx() * picture.depth
	p.blank = slices.Grow(p.blank[:0], width)[:width]
	picture.fill(p.blank, 0)
	done := area.Min.Y
	repeat := func(pixels []uint8, until int) {
		for ; done < until; done++ {
			copy(picture.row(done, area), pixels)
		}
	}
	defer repeat(p.blank, area.Max.Y)
	if v.Region.Empty() {
		return
	}
	p.findColumns(p.frame.Frame, area, picture.depth)
	cells := v.windowSamplesIn(surface.BoxOf(area).Inset(-1))
	inks := p.frame.inks()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		rows := snapped(v.origin.Y, v.pitch, y, gap).within(area.Min.Y, area.Max.Y)
		if rows.first == rows.end {
			continue
		}
		repeat(p.blank, rows.first+1)
		first := picture.row(rows.first, area)
		inks.each(image.Rect(0, y, v.window.Width, y+1), func(cell image.Point, ink uint8) {
			picture.fill(first[p.columns[cell.X].first:p.columns[cell.X].end], ink)
		})
		repeat(first, rows.end)
	}
}
