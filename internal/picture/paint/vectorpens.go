package paint

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/pen"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// plot is some drawings that are to be shared among pens, by their colours.
type plot struct {
	pens     colorSet
	drawings []surface.Drawing
	offset   surface.Point
}

// layers gives each pen a layer of strokes. name has the pen, counted from 0, and its ink. Whatever has no pen's
// colour takes one more pen, and lies beneath the others.
func (p *plot) layers(name func(pen int, ink string) string) ([]surface.Layer, error) {
	var sketch pen.Sketch
	if err := sketch.Reserve(p.drawings); err != nil {
		return nil, err
	}
	var images []surface.Drawing
	for i := range p.drawings {
		d := &p.drawings[i]
		if d.Image != nil {
			images = append(images, *d)
		} else {
			sketch.Add(1+slices.Index(p.pens, d.Color), d, p.offset)
		}
	}
	p.drawings = nil
	strokes, err := sketch.Plot(1 + len(p.pens))
	if err != nil {
		return nil, err
	}
	var layers []surface.Layer
	if rest := slices.Concat(images, strokes[0]); len(rest) > 0 {
		layers = append(layers, surface.Layer{Name: name(len(p.pens), "grid and notes"), Drawings: rest, Pen: true})
	}
	for i, c := range p.pens {
		layers = append(layers, surface.Layer{Name: name(i, hexOf(c)), Drawings: strokes[1+i], Pen: true})
	}
	return layers, nil
}

func hexOf(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// numbered names a pen's layer as plotters' software expects, with its number first.
func numbered(pen int, ink string) string { return fmt.Sprint(pen+1, " ", ink) }
