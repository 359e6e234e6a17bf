package render

import (
	"math"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/life"
)

// leastInk is the share of one pixel's full colour that even a lone cell gets, so that it never vanishes.
const leastInk = 0.12

// Peak returns about how dense the densest pixel of the view is, from 0 to 1. It is 1 where cells
// are not smaller than pixels.
func (v View) Peak(cells life.Snapshot) float64 {
	if !v.Shaded() {
		return 1
	}
	cells = cells.Crop(v.region)
	densest := func(scale int) float64 {
		peak := 0.0
		for sample := range cells.Samples(v.region.Window(scale)) {
			peak = max(peak, sample.Density)
		}
		return peak
	}
	// A pixel lies between two scales. Blending them keeps a zoom from jumping as it crosses one.
	coarseness := -math.Log2(v.pitch)
	return math.Pow(densest(v.window.Scale), 1-coarseness) * math.Pow(densest(v.window.Scale+1), coarseness)
}

// shade returns the marks of a view whose cells are smaller than pixels.
func (s Style) shade(v View, m Moment) []mark {
	peak := m.Peak
	if peak <= 0 {
		peak = v.Peak(m.Cells)
	}
	if peak <= 0 {
		peak = 1 // only trails are left
	}
	least := leastInk / (v.pitch * v.pitch)
	var marks []mark
	add := func(x, y int, position, density, strongest float64) {
		weight := min(max(density/peak, least*strongest), 4)
		marks = append(marks, mark{int32(x), int32(y), uint8(round(255 * position)), float32(weight)})
	}
	if !v.Aged() {
		for sample := range m.Cells.Crop(v.region).Samples(v.window) {
			add(sample.X, sample.Y, min(sample.Density/peak, 1), sample.Density, 1)
		}
		return marks
	}
	type sum struct{ strength, position, strongest float32 }
	sums, shades := make([]sum, v.window.Width*v.window.Height), s.Colors.Shades()
	cells, scale := v.region.Window(0), v.window.Scale
	dx, dy := int(bigint.Low(cells.X)%(1<<scale)), int(bigint.Low(cells.Y)%(1<<scale))
	for cell := range m.Ages.Cells(cells) {
		shade, total := shades[s.ink(cell)], &sums[(cell.Y+dy)>>scale*v.window.Width+(cell.X+dx)>>scale]
		// A fade is even to the eye, which is about the square of even in light.
		strength := float32(shade.Strength * shade.Strength)
		*total = sum{total.strength + strength, total.position + strength*float32(shade.Position), max(total.strongest, strength)}
	}
	for i, total := range sums {
		if total.strength > 0 {
			density := math.Ldexp(float64(total.strength), -2*scale)
			add(i%v.window.Width, i/v.window.Width, float64(total.position/total.strength), density, float64(total.strongest))
		}
	}
	return marks
}
