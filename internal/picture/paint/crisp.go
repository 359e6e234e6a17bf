package paint

import (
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

// drawCrisp draws square cells snapped to whole pixels, as runs of palette indices, over all of the
// view's area. indices gives each ink's.
func (p *framePainter) drawCrisp(picture *image.Paletted, indices *[256]uint8) {
	v := p.frame.View
	gap := p.frame.pixelGap()
	area := v.Area.Intersect(picture.Rect)
	row := func(y int) []uint8 { return picture.Pix[picture.PixOffset(area.Min.X, y):][:area.Dx()] }
	if area.Empty() {
		return
	}
	p.blank = slices.Grow(p.blank[:0], area.Dx())[:area.Dx()]
	fill(p.blank, indices[0])
	done := area.Min.Y
	repeat := func(pixels []uint8, until int) {
		for ; done < until; done++ {
			copy(row(done), pixels)
		}
	}
	defer repeat(p.blank, area.Max.Y)
	if v.Region.Empty() {
		return
	}
	p.columns = p.columns[:0]
	for x := range v.window.Width {
		span := snapped(v.origin.X, v.pitch, x, gap).within(area.Min.X, area.Max.X)
		p.columns = append(p.columns, pixelSpan{span.first - area.Min.X, span.end - area.Min.X})
	}
	cells := v.samplesIn(surface.BoxOf(area).Inset(-1)).Intersect(v.samples())
	inks := p.frame.inks()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		rows := snapped(v.origin.Y, v.pitch, y, gap).within(area.Min.Y, area.Max.Y)
		if rows.first == rows.end {
			continue
		}
		repeat(p.blank, rows.first+1)
		first := row(rows.first)
		inks.each(image.Rect(0, y, v.window.Width, y+1), func(cell image.Point, ink uint8) {
			fill(first[p.columns[cell.X].first:p.columns[cell.X].end], indices[ink])
		})
		repeat(first, rows.end)
	}
}

func fill(pixels []uint8, index uint8) {
	for i := range pixels {
		pixels[i] = index
	}
}
