package paint

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Layers returns the page as vectors: one layer, or one for each pen or for each of the scene's. Each further page
// of a dissolve is a group over those.
func (p Page) Layers() (all []surface.Layer, err error) {
	for i, page := range p.showing(color.NRGBA{}) {
		layers, err := page.ownLayers()
		if err != nil {
			return nil, err
		}
		layers[0].Background = page.Background
		group := surface.Layer{Layers: layers, Faded: 1 - page.Opacity}
		switch {
		case i == 0:
			all = layers
		case page.Background.A > 0:
			all = append(all, group)
		default:
			group.Replaces = all
			all = []surface.Layer{group}
		}
	}
	return all, nil
}

// ownLayers returns at least one layer, without the page's background or what is beneath it.
func (p *Page) ownLayers() ([]surface.Layer, error) {
	if slices.ContainsFunc(p.Frames, func(f Frame) bool { return f.Layer != nil }) {
		return p.sceneLayers()
	}
	var drawings []surface.Drawing
	var pens []color.NRGBA
	for i := range p.Frames {
		f := &p.Frames[i]
		own, err := f.vectors(false)
		if err != nil {
			return nil, err
		}
		pens = append(pens, f.pens()...)
		drawings = append(drawings, p.groundOf(f)...)
		drawings = append(drawings, own...)
	}
	drawings = append(drawings, p.Drawings...)
	if pens == nil {
		return []surface.Layer{{Drawings: drawings}}, nil
	}
	return penLayers(pens, drawings), nil
}

// groundOf returns the background of a frame's slot, if it needs one of its own.
func (p *Page) groundOf(f *Frame) []surface.Drawing {
	ground := f.Look.background
	shared := len(p.Frames) == 1 || f.Layer != nil
	if f.Look.Pens || ground.A == 0 || shared && ground == cmp.Or(p.Background, ground) {
		return nil
	}
	return []surface.Drawing{{Color: ground, Boxes: []surface.Box{surface.BoxOf(f.View.Area)}}}
}

// vectors returns the frame's glow, cells and grid. If it is matted, they have none of the background in them.
func (f *Frame) vectors(matted bool) (drawings []surface.Drawing, err error) {
	f = f.settled()
	cells, err := f.drawings(matted)
	if err != nil {
		return nil, err
	}
	var halo glow
	halo.prepare(f, matted, new(glowBlur))
	if halo.step > 0 {
		drawing := halo.drawing()
		if matted {
			(&surface.Matted{NRGBA: *drawing.Image, Matte: f.Look.background}).Unmatte()
		}
		drawings = append(drawings, drawing)
	}
	drawings = append(drawings, cells...)
	if f.Look.Grid.A > 0 {
		drawings = append(drawings, f.grid())
	}
	return drawings, nil
}

// pens returns the colours of the frame's pens, if it has any.
func (f *Frame) pens() []color.NRGBA {
	if !f.Look.Pens {
		return nil
	}
	return f.Look.Colors.Ramp().Colors
}

// penLayers gives each pen a layer, whose name starts with its number as plotters' software expects.
// Whatever has no pen's colour lies beneath them.
func penLayers(colors []color.NRGBA, drawings []surface.Drawing) []surface.Layer {
	return namedPenLayers(colors, drawings, func(pen int, ink string) string { return fmt.Sprint(pen+1, " ", ink) })
}

// namedPenLayers is penLayers with other names. Pens are counted from 0.
func namedPenLayers(colors []color.NRGBA, drawings []surface.Drawing, name func(int, string) string) []surface.Layer {
	var pens colorSet
	pens.add(colors...)
	layers := make([]surface.Layer, len(pens), len(pens)+1)
	for i, c := range pens {
		layers[i] = surface.Layer{Name: name(i, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)), Pen: true}
	}
	for _, f := range drawings {
		i := slices.Index(pens, f.Color)
		if i < 0 {
			i = len(pens)
			if len(layers) == i {
				layers = append(layers, surface.Layer{Name: name(i, "grid and notes"), Pen: true})
			}
		}
		// A group may be shared among pens, and must not join another.
		last := len(layers[i].Drawings) - 1
		f.WithLast = f.WithLast && last >= 0 && layers[i].Drawings[last].Faded == f.Faded
		layers[i].Drawings = append(layers[i].Drawings, f)
	}
	return slices.Concat(layers[len(pens):], layers[:len(pens)])
}
