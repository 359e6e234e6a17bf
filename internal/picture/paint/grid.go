package paint

import (
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// LeastGridPitch is the size of cell, in pixels, below which a grid would hide the cells.
const LeastGridPitch = 4

// The edges of a cell whose centre is the origin.
var (
	squareEdges  = Style{Shape: Square}.outline()
	hexagonEdges = Style{Shape: Hexagon, Honeycomb: true}.outline()
)

// grid returns the lines between the cells of the frame's region.
func (f *Frame) grid() surface.Drawing {
	v := f.View
	drawing := surface.Drawing{Color: f.gridColor(), Clip: v.Area}
	width := v.gridWidth()
	if drawing.Color.A == 0 {
		return surface.Drawing{}
	}
	if !v.Upright() {
		drawing.Stroke = width
		drawing.Shapes = v.cellEdges()
		return drawing
	}
	drawing.Boxes = v.gridLines(width)
	return drawing
}

// penGrid returns the grid as lines that lie exactly on the cells' edges, so that a pen need not draw any twice.
func (f *Frame) penGrid() surface.Drawing {
	v := f.View
	drawing := surface.Drawing{Color: f.gridColor(), Stroke: v.gridWidth()}
	if drawing.Color.A == 0 {
		return drawing
	}
	if v.Honeycomb {
		drawing.Shapes = v.cellEdges()
		return drawing
	}
	var lines surface.Path
	width, height := float64(v.window.Width), float64(v.window.Height)
	for x := 0.0; x <= width; x++ {
		lines = lines.Polyline(v.At(x, 0), v.At(x, height))
	}
	for y := 0.0; y <= height; y++ {
		lines = lines.Polyline(v.At(0, y), v.At(width, y))
	}
	drawing.Shapes = []surface.Shape{surface.Placed(lines)}
	return drawing
}

// gridColor is transparent if no grid shows.
func (f *Frame) gridColor() color.NRGBA {
	v, c := f.View, f.Look.Grid
	if c.A == 0 || v.CellSize() < LeastGridPitch || v.Region.Empty() {
		return color.NRGBA{}
	}
	if v.Moving {
		c.A = uint8(255 * min(v.pitch/LeastGridPitch-1, 1))
	}
	return c
}

func (v *View) gridWidth() float64 { return max(v.pitch/40, 1) }

// gridLines returns the lines between the columns and the rows of an upright view.
func (v *View) gridLines(width float64) (lines []surface.Box) {
	area := surface.BoxOf(v.Area)
	// edge returns where a line starts. A still one lies on whole pixels, and in a cell's gap if that is one pixel.
	edge := func(centre, least, most float64) float64 {
		if v.Moving {
			return centre - width/2
		}
		start := math.Floor(centre+0.5) - math.Ceil(width/2)
		if centre > least-0.5 && centre < most+0.5 {
			start = min(max(start, least), most-width)
		}
		return start
	}
	if !v.Moving {
		width = math.Round(width)
	}
	across := func(x int) float64 { return edge(v.At(float64(x), 0).X, area.Left, area.Right) }
	down := func(y int) float64 { return edge(v.At(0, float64(y)).Y, area.Top, area.Bottom) }
	whole := surface.Box{
		Left: across(0), Top: down(0),
		Right: across(v.window.Width) + width, Bottom: down(v.window.Height) + width,
	}
	for x := range v.window.Width + 1 {
		left := across(x)
		lines = append(lines, surface.Box{Left: left, Top: whole.Top, Right: left + width, Bottom: whole.Bottom})
	}
	for y := range v.window.Height + 1 {
		lines = append(lines, surface.Box{Left: whole.Left, Top: down(y), Right: whole.Right, Bottom: down(y) + width})
	}
	return lines
}

// cellEdges returns the outline of each cell that shows.
func (v *View) cellEdges() (shapes []surface.Shape) {
	edges := squareEdges
	if v.Honeycomb {
		edges = hexagonEdges
	}
	seen := surface.BoxOf(v.Area).Inset(-v.pitch)
	for i := range v.window.Width * v.window.Height {
		at := v.At(float64(i%v.window.Width)+0.5, float64(i/v.window.Width)+0.5)
		if surface.Around(at, 1, 1).Overlaps(seen) {
			shapes = append(shapes, surface.Shape{Outline: edges, At: at, Scale: v.pitch, Angle: v.angle})
		}
	}
	return shapes
}
