package plan

import (
	"cmp"
	"fmt"
	"image"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
)

// columns returns how many slots go in a row: what the scene says, or else whatever gives a view the most room. A
// panel's generations stay in one row.
func (p *planner) columns(contents overlay.Contents) int {
	const emptySlotCost, widestTried = 0.08, 64
	count, together := p.slotCount(), 1
	if len(p.panels) > 1 {
		together = len(p.slotGenerations())
	}
	switch given := p.shot.Sheet.Columns; {
	case given > 0:
		return min(given, count)
	case count == 1 || together > 1 && (!p.piece.CellsFirst || together > widestTried):
		return together
	}
	size := cmp.Or(p.piece.Canvas.Size, largestSpread)
	best, bestWidth := count, 0.0
	for columns := min(count, widestTried) / together * together; columns > 0; columns -= together {
		contents.Columns = columns
		emptySlots := (columns - count%columns) % columns
		width := p.viewWidth(contents, size, p.textUnit(contents, size))
		width *= 1 - min(emptySlotCost*float64(emptySlots), 0.5)
		if width > bestWidth {
			best, bestWidth = columns, width
		}
	}
	return best
}

// tallness returns the first view's height over its width.
func (p *planner) tallness() float64 {
	first := p.panels[0]
	if first.aim.bounds.Empty() {
		return 1
	}
	across, down := first.extent()
	return bigint.Float(bigint.Quotient(down, across))
}

// viewWidth returns that of the cells in a slot, on a page whose ordinary text has some size.
func (p *planner) viewWidth(contents overlay.Contents, size image.Point, unit float64) float64 {
	area := image.Rectangle{Max: size}.Inset(p.piece.Canvas.Bleed + p.piece.Canvas.Margin)
	room := overlay.NewLayout(contents, unit, 1).Room(area)
	return min(float64(room.X), float64(room.Y)/p.tallness())
}

// textUnit returns the size of ordinary text on a page. Where cells come first, it is made smaller until they have a
// third of the page, or nearly all that they could.
func (p *planner) textUnit(contents overlay.Contents, size image.Point) float64 {
	const least, enough, nearly = 0.55, 1.0 / 3, 0.85
	usual := overlay.Unit(size)
	if !p.piece.CellsFirst {
		return usual
	}
	most := p.viewWidth(contents, size, least*usual)
	for _, share := range []float64{1, 0.85, 0.7} {
		width := max(p.viewWidth(contents, size, share*usual), 0)
		area := width * width * p.tallness() * float64(p.slotCount())
		if area >= enough*float64(size.X)*float64(size.Y) || width >= nearly*most {
			return share * usual
		}
	}
	return least * usual
}

// warnOfSmallViews says so if a page's text and slots leave each view too little to be read.
func (p *planner) warnOfSmallViews(page image.Point) {
	const leastShare, leastSideShare = 0.1, 6
	view := p.pictures.Slots[0].Viewport.Box.Size()
	share := float64(view.X) * float64(view.Y) * float64(p.slotCount()) / (float64(page.X) * float64(page.Y))
	if share < leastShare && leastSideShare*min(view.X, view.Y) < min(page.X, page.Y) && p.tallness() > 0.2 {
		const format = "the cells have only %.0f%% of the page, in views of %dx%d pixels; " +
			"use fewer slots or overlays, other sheet.columns, or a canvas of another shape"
		p.warn(fmt.Sprintf(format, 100*share, view.X, view.Y))
	}
}
