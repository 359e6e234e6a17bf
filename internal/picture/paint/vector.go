package paint

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Layers returns the page as vectors: one layer, or one for each pen.
func (p Page) Layers() ([]surface.Layer, error) {
	var drawings []surface.Drawing
	var pens []color.NRGBA
	for _, frame := range p.Frames {
		f := frame.settled()
		cells, err := f.drawings()
		if err != nil {
			return nil, err
		}
		if f.Look.Pens {
			pens = append(pens, f.Look.Colors.Ramp().Colors...)
		} else if f.Look.background.A > 0 && len(p.Frames) > 1 {
			area := surface.BoxOf(f.View.Area)
			drawings = append(drawings, surface.Drawing{Color: f.Look.background, Boxes: []surface.Box{area}})
		}
		var halo glow
		halo.prepare(f, false, new(glowBlur))
		if halo.step > 0 {
			drawings = append(drawings, halo.drawing())
		}
		drawings = append(drawings, cells...)
		if f.Look.Grid.A > 0 {
			drawings = append(drawings, f.grid())
		}
	}
	drawings = append(drawings, p.Drawings...)
	if pens == nil {
		return []surface.Layer{{Drawings: drawings}}, nil
	}
	return penLayers(pens, drawings), nil
}

// penLayers gives each pen a layer, whose name starts with its number as plotters' software expects.
// Whatever has no pen's colour lies beneath them.
func penLayers(colors []color.NRGBA, drawings []surface.Drawing) []surface.Layer {
	var pens colorSet
	pens.add(colors...)
	layers := make([]surface.Layer, len(pens), len(pens)+1)
	for i, c := range pens {
		layers[i].Name = fmt.Sprintf("%d #%02x%02x%02x", i+1, c.R, c.G, c.B)
	}
	for _, f := range drawings {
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
