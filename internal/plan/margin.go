package plan

import (
	"fmt"
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// hasExactMargin reports whether there is a margin that matters more than whole pixels to a cell.
func (p *planner) hasExactMargin() bool {
	vector := p.has(func(o output.Output) bool { return o.Format.Vector })
	return p.piece.Canvas.Margin > 0 && (vector || p.piece.Canvas.OnPaper())
}

// warnOfMargin says what the margin of a picture became, if whole pixels to a cell made it wider. room is
// the most that a view could have taken.
func (p *planner) warnOfMargin(pictures *Pictures, size, room image.Point) {
	canvas := p.piece.Canvas
	if canvas.Margin == 0 || size != canvas.Size || p.hasExactMargin() {
		return
	}
	var largest surface.Point // of the views, in pixels
	right := 0.0
	for _, slot := range pictures.Slots {
		panel := p.panels[slot.Panel]
		if slot.Fixed == nil || !panel.keepsShape() {
			return
		}
		across, down := panel.extent()
		own := surface.Pt(bigint.Float(across), bigint.Float(down)).Times(slot.Fixed.CellSize())
		largest = surface.Pt(max(largest.X, own.X), max(largest.Y, own.Y))
		right = max(right, surface.BoxOf(slot.Viewport.Box).Centre().X+own.X/2)
	}
	spareWidth, spareHeight := float64(room.X)-largest.X, float64(room.Y)-largest.Y
	if min(spareWidth, spareHeight) < 2 {
		return
	}
	became := float64(size.X-canvas.Bleed) - right
	if pictures.Layout.Bare() {
		became = min(became, float64(canvas.Margin)+spareHeight/2)
	} else if spareHeight/largest.Y < spareWidth/largest.X {
		return // the height limits the cells, and what stands above and below them keeps to the margin
	}
	p.warn(fmt.Sprintf("the margin is %.0f pixels instead of %d, so that each cell is a whole number "+
		"of pixels; it is exact in an .svg or a .pdf, and on paper", math.Floor(became), canvas.Margin))
}
