package paint

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/light"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/surface"
)

// maxVectorCells keeps a file to a size that other programs can open.
const maxVectorCells = 2_000_000

// Layers returns the page as vectors: one layer, or one for each pen.
func (p Page) Layers() ([]surface.Layer, error) {
	var figures []surface.Figure
	var pens []color.NRGBA
	for _, frame := range p.Frames {
		f := frame.settled()
		cells, err := f.figures()
		if err != nil {
			return nil, err
		}
		if f.Look.Pens {
			pens = append(pens, f.Look.Colors.Ramp().Colors...)
		} else if f.Look.background.A > 0 && len(p.Frames) > 1 {
			figures = append(figures, surface.Figure{Color: f.Look.background, Boxes: []surface.Box{surface.BoxOf(f.View.Area)}})
		}
		var halo glow
		if halo.prepare(f); halo.step > 0 {
			figures = append(figures, halo.figure())
		}
		if figures = append(figures, cells...); f.Look.Grid.A > 0 {
			figures = append(figures, f.grid())
		}
	}
	if figures = append(figures, p.Figures...); pens == nil {
		return []surface.Layer{{Figures: figures}}, nil
	}
	return penLayers(pens, figures), nil
}

// penLayers gives each pen a layer, whose name starts with its number as plotters' software expects.
// Whatever has no pen's colour lies beneath them.
func penLayers(colors []color.NRGBA, figures []surface.Figure) []surface.Layer {
	var pens colorSet
	pens.add(colors...)
	layers := make([]surface.Layer, len(pens), len(pens)+1)
	for i, c := range pens {
		layers[i].Name = fmt.Sprintf("%d #%02x%02x%02x", i+1, c.R, c.G, c.B)
	}
	for _, f := range figures {
		i := slices.Index(pens, f.Color)
		if i < 0 {
			if i = len(pens); len(layers) == i {
				layers = append(layers, surface.Layer{Name: fmt.Sprint(i+1, " grid and notes")})
			}
		}
		layers[i].Figures = append(layers[i].Figures, f)
	}
	return slices.Concat(layers[len(pens):], layers[:len(pens)])
}

// figures returns the frame's cells, as a figure for each colour.
func (f *Frame) figures() ([]surface.Figure, error) {
	l, v := f.Look, f.View
	var figures []surface.Figure
	var joined []image.Point
	byColor, owners, count := map[color.NRGBA]int{}, map[image.Point]int{}, 0
	stage := surface.BoxOf(v.Area)
	f.spots(stage, 0, func(s *spot, side float64) {
		if count++; count > maxVectorCells || !surface.Around(s.at, v.pitch, v.pitch).Overlaps(stage) {
			return
		}
		c, outline := s.color.NRGBA(), l.outlines[s.variant]
		if v.Shaded() {
			c, outline = f.flatShade(s.color), squareEdges
		}
		owner, ok := byColor[c]
		if !ok {
			owner, byColor[c] = len(figures), len(figures)
			figures = append(figures, surface.Figure{Color: c, Clip: v.Area, Stroke: l.stroke(v)})
		}
		figures[owner].Shapes = append(figures[owner].Shapes, surface.Shape{Outline: outline, At: s.at, Scale: side * s.size, Angle: v.angle})
		if l.abuts() && !v.Shaded() && s.size == 1 && c.A == 0xff && (l.Shape != Blob || s.variant != 0) {
			owners[s.sample], joined = owner, append(joined, s.sample)
		}
	})
	if count > maxVectorCells {
		return nil, mistake.Newf("the picture has %d cells, and a vector file can have %d", count, maxVectorCells).Try("show fewer, or write a .png")
	}
	f.weld(figures, joined, owners)
	return figures, nil
}

// flatShade returns the colour of a square of cells that are smaller than pixels, rounded so that there are few.
func (f *Frame) flatShade(c light.Color) color.NRGBA {
	const levels = 16
	if f.Look.Pens {
		return c.Times(1 / c.A).NRGBA()
	}
	return c.Times(float32(math.Ceil(float64(min(c.A, 1))*levels)) / levels / c.A).Over(light.Of(f.Look.background)).NRGBA()
}

// weld runs each cell a little way under every neighbour that is drawn after it. Otherwise the
// background would show as a hairline where two colours meet.
func (f *Frame) weld(figures []surface.Figure, cells []image.Point, owners map[image.Point]int) {
	v, half := f.View, (1-f.Look.Gap)/2
	neighbours := []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	if v.Honeycomb {
		neighbours, half = append(neighbours, image.Pt(1, 1), image.Pt(-1, -1)), 0.5/math.Sqrt(3)
	}
	if f.Look.Fates {
		return // a weld would show through a mark
	}
	link := surface.Path{}.Polygon(pt(0.2, 0), pt(0.5, -half), pt(0.8, 0), pt(0.5, half))
	for _, cell := range cells {
		for _, offset := range neighbours {
			if other, ok := owners[cell.Add(offset)]; ok && other > owners[cell] {
				way, figure := v.At(float64(offset.X), float64(offset.Y)).Minus(v.origin), &figures[owners[cell]]
				figure.Shapes = append(figure.Shapes, surface.Shape{
					Outline: link, At: v.At(float64(cell.X)+0.5, float64(cell.Y)+0.5), Scale: v.pitch, Angle: math.Atan2(way.Y, way.X) * 180 / math.Pi,
				})
			}
		}
	}
}
