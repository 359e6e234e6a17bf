package paint

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Layers returns the page as vectors: one layer, or one for each pen or for each of the scene's. Each further page
// of a dissolve is a group over those.
func (p Page) Layers() ([]surface.Layer, error) { return p.layers(false) }

// PlotterLayers is Layers, except that on a page with pens, all else is also made strokes for them, such as text.
func (p Page) PlotterLayers() ([]surface.Layer, error) { return p.layers(true) }

func (p Page) layers(forPlotter bool) (all []surface.Layer, err error) {
	for i, page := range p.showing(color.NRGBA{}) {
		layers, err := page.ownLayers(forPlotter)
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
func (p *Page) ownLayers(forPlotter bool) ([]surface.Layer, error) {
	if slices.ContainsFunc(p.Frames, func(f Frame) bool { return f.Layer != nil }) {
		return p.sceneLayers(forPlotter)
	}
	var filled []surface.Drawing
	var lines plot
	for i := range p.Frames {
		f := &p.Frames[i]
		own, err := f.vectors(false)
		if err != nil {
			return nil, err
		}
		if f.Look.Pens {
			lines.pens.add(f.Look.pens...)
			lines.drawings = append(lines.drawings, own...)
		} else {
			filled = slices.Concat(filled, p.groundOf(f), own)
		}
	}
	switch {
	case lines.pens == nil:
		return []surface.Layer{{Drawings: append(filled, p.Drawings...)}}, nil
	case forPlotter:
		lines.drawings = slices.Concat(filled, lines.drawings, p.Drawings)
		return lines.layers(numbered)
	}
	layers, err := lines.layers(numbered)
	return slices.Concat([]surface.Layer{{Drawings: filled}}, layers, []surface.Layer{{Drawings: p.Drawings}}), err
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
	if f.Look.Pens {
		return f.penVectors()
	}
	if f.View.Stage != nil {
		return f.solidDrawings(), nil
	}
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
