package paint

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/runs"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// DrawRuns returns the picture that [Painter.Draw] would, if that is only square cells that are large enough to make
// long runs, and otherwise nil. It is valid until the next call.
func (p *Painter) DrawRuns(page Page) *runs.Image {
	const leastPitch = 6
	if p.book.indices == nil || page.Beneath != nil || len(page.Frames) != 1 || len(page.Drawings) > 0 {
		return nil
	}
	f, whole := &page.Frames[0], image.Rectangle{Max: p.book.Size}
	if !whole.In(f.View.Area) || f.View.pitch < leastPitch || f.View.Region.Empty() || f.gridColor().A > 0 {
		return nil
	}
	p.runs.Reset(whole.Dx(), p.book.Palette)
	p.addRuns(f, whole)
	return &p.runs
}

func (p *Painter) addRuns(f *Frame, area image.Rectangle) {
	v, gap, indices := f.View, f.pixelGap(), p.book.indices[f.Look]
	background := uint8(indices[0])
	blankUntil := func(y int) {
		if missing := y - p.runs.Bounds().Dy(); missing > 0 {
			p.runs.Add(background, area.Dx())
			p.runs.EndRow()
			p.runs.Repeat(missing - 1)
		}
	}
	p.findColumns(f, area, 1)
	cells := v.windowSamplesIn(surface.BoxOf(area).Inset(-1))
	inks := f.inks()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		rows := snapped(v.origin.Y, v.pitch, y, gap).within(area.Min.Y, area.Max.Y)
		if rows.first == rows.end {
			continue
		}
		blankUntil(rows.first)
		done := 0
		inks.each(image.Rect(0, y, v.window.Width, y+1), func(cell image.Point, ink uint8) {
			column := p.columns[cell.X]
			p.runs.Add(background, column.first-done)
			p.runs.Add(uint8(indices[ink]), column.end-column.first)
			done = column.end
		})
		p.runs.Add(background, area.Dx()-done)
		p.runs.EndRow()
		p.runs.Repeat(rows.end - rows.first - 1)
	}
	blankUntil(area.Max.Y)
}
