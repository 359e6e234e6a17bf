package render

import (
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/life"
)

// maxAgedCells is the most cells smaller than pixels whose ages are followed.
const maxAgedCells = 1 << 24

// View places a region of the world on a canvas. It is a big origin with small offsets, so drawing
// never needs big numbers.
type View struct {
	size   image.Point
	region life.Rect
	// window covers the region in samples: cells if they are at least half a pixel, and otherwise
	// squares of cells that are from half a pixel to a pixel wide.
	window    life.Window
	left, top float64 // where the window starts on the canvas
	pitch     float64 // pixels from one sample to the next
}

// NewView centres a region on a canvas, at scale pixels to a cell, or as large as fits if scale is
// nil. Nothing outside the region is drawn. The region and the canvas must not be empty.
func NewView(canvas image.Point, region life.Rect, scale *big.Rat) View {
	if scale == nil {
		scale = FitScale(canvas, region)
	}
	// 2^level is the largest power of two that is at most the cells to a pixel.
	level := max(bigint.Div(scale.Denom(), scale.Num()).BitLen()-1, 0)
	v := View{size: canvas, region: region, window: region.Window(level)}
	v.pitch = bigint.Float(bigint.Product(scale, bigint.Rat(bigint.Pow2(level))))
	start := func(pixels int, first, cells, firstSample *big.Int) float64 {
		spare := new(big.Rat).Sub(big.NewRat(int64(pixels), 1), bigint.Product(scale, bigint.Rat(cells)))
		margin := bigint.Product(spare, big.NewRat(1, 2))
		if scale.IsInt() {
			margin = bigint.Rat(bigint.Floor(margin))
		}
		return bigint.Float(bigint.Sum(margin, bigint.Product(scale, bigint.Rat(bigint.Sub(bigint.Shl(firstSample, level), first)))))
	}
	v.left = start(canvas.X, region.X, region.Width, v.window.X)
	v.top = start(canvas.Y, region.Y, region.Height, v.window.Y)
	return v
}

// FitScale returns the most pixels to a cell at which a region fits a canvas.
func FitScale(canvas image.Point, region life.Rect) *big.Rat {
	across := new(big.Rat).SetFrac(bigint.Of(canvas.X), region.Width)
	down := new(big.Rat).SetFrac(bigint.Of(canvas.Y), region.Height)
	if across.Cmp(down) < 0 {
		return across
	}
	return down
}

// Size returns the size of the canvas in pixels.
func (v View) Size() image.Point { return v.size }

// Region returns the cells that are drawn.
func (v View) Region() life.Rect { return v.region }

// Aged reports whether cells are coloured by age, so that [Style.Capture] needs ages for the view's
// region. In a view of more than 2^24 cells that are smaller than pixels, density picks the colour.
func (v View) Aged() bool {
	return !v.Shaded() || !bigint.Above(bigint.Mul(v.region.Width, v.region.Height), maxAgedCells)
}

// Shaded reports whether cells are smaller than pixels.
func (v View) Shaded() bool { return v.pitch < 1 || v.window.Scale > 0 }
