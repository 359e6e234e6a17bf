package paint

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Layers returns the page as vectors: one layer, or one for each pen.
func (p Page) Layers() ([]surface.Layer, error) {
	var figures []surface.Drawing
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
			area := surface.BoxOf(f.View.Area)
			figures = append(figures, surface.Drawing{Color: f.Look.background, Boxes: []surface.Box{area}})
		}
		var halo glow
		halo.prepare(f)
		if halo.step > 0 {
			figures = append(figures, halo.figure())
		}
		figures = append(figures, cells...)
		if f.Look.Grid.A > 0 {
			figures = append(figures, f.grid())
		}
	}
	figures = append(figures, p.Drawings...)
	if pens == nil {
		return []surface.Layer{{Drawings: figures}}, nil
	}
	return penLayers(pens, figures), nil
}

// penLayers gives each pen a layer, whose name starts with its number as plotters' software expects.
// Whatever has no pen's colour lies beneath them.
func penLayers(colors []color.NRGBA, figures []surface.Drawing) []surface.Layer {
	var pens colorSet
	pens.add(colors...)
	layers := make([]surface.Layer, len(pens), len(pens)+1)
	for i, c := range pens {
		layers[i].Name = fmt.Sprintf("%d #%02x%02x%02x", i+1, c.R, c.G, c.B)
	}
	for _, f := range figures {
		i := slices.Index(pens, f.Color)
		if i < 0 {
			i = len(pens)
			if len(layers) == i {
				layers = append(layers, surface.Layer{Name: fmt.Sprint(i+1, " grid and notes")})
			}
		}
		layers[i].Drawings = append(layers[i].Drawings, f)
	}
	return slices.Concat(layers[len(pens):], layers[:len(pens)])
}
