package run

import (
	"fmt"
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
)

// hasExactMargin reports whether there is a margin that matters more than whole pixels to a cell.
func (p *Plan) hasExactMargin() bool {
	canvas := p.Scene.Canvas
	vector := p.has(func(o scene.Output) bool { return o.Format.Vector() })
	return canvas.Margin > 0 && (vector || canvas.Millimetres != surface.Point{})
}

// warnOfMargin says what the margin of a picture became, if whole pixels to a cell made it wider. room is
// the most that a stage could have taken.
func (p *Plan) warnOfMargin(size, room image.Point, aims []aim) {
	canvas := p.Scene.Canvas
	if canvas.Margin == 0 || size != canvas.Size || p.hasExactMargin() {
		return
	}
	var largest surface.Point // of the views, in pixels
	right := 0.0
	for i, s := range p.slots {
		a := aims[i*len(aims)/len(p.slots)]
		if s.view == nil || !s.keepsShape(a) {
			return
		}
		across, down := camera.Lens{Honeycomb: s.Style.Honeycomb}.Extent(a.box)
		own := surface.Pt(bigint.Float(across), bigint.Float(down)).Times(s.view.CellSize())
		largest = surface.Pt(max(largest.X, own.X), max(largest.Y, own.Y))
		right = max(right, surface.BoxOf(s.stage.Box).Centre().X+own.X/2)
	}
	spareWidth, spareHeight := float64(room.X)-largest.X, float64(room.Y)-largest.Y
	if min(spareWidth, spareHeight) < 2 {
		return
	}
	became := float64(size.X-canvas.Bleed) - right
	if p.layout.Bare() {
		became = min(became, float64(canvas.Margin)+spareHeight/2)
	} else if spareHeight/largest.Y < spareWidth/largest.X {
		return // the height limits the cells, and what stands above and below them keeps to the margin
	}
	p.options.warn(fmt.Sprintf("the margin is %.0f pixels instead of %d, so that each cell is a whole number "+
		"of pixels; it is exact in an .svg or a .pdf, and on paper", math.Floor(became), canvas.Margin))
}
