package surface

import (
	"image"
	"image/color"
	"slices"
)

// Layer is a part of a vector picture: a background, drawings over that, and further layers over those.
type Layer struct {
	// Name is for editors and plotters' software to show. A layer without one is only a group.
	Name string
	// Background fills the paper, unless it is transparent. The first layer's takes the place of the paper's own.
	Background color.NRGBA
	Drawings   []Drawing
	Layers     []Layer
	Pen        bool // it is for a plotter, so in SVG nothing in it is filled or clipped

	// The layer is drawn by itself, moved by Offset, cut to Clip unless that is empty, and then blended with what is
	// beneath it. Faded is from 0 to 1, at which it does not show.
	Offset Point
	Clip   image.Rectangle
	Blend  Blend
	Faded  float64
	// Replaces, if it is set, is what fades out as the layer fades in, even where the layer is transparent.
	Replaces []Layer
}

// isolated reports whether the layer must be drawn by itself before it is laid on the paper.
func (l *Layer) isolated() bool { return l.Blend != Normal || l.Faded > 0 }

// underLayers returns the paper with the background that the first of some layers gives it, and the layers without.
func (p Paper) underLayers(layers []Layer) (Paper, []Layer) {
	if len(layers) == 0 || layers[0].Background.A == 0 {
		return p, layers
	}
	p.Background = layers[0].Background
	layers = slices.Clone(layers)
	layers[0].Background = color.NRGBA{}
	return p, layers
}
