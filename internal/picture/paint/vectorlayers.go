package paint

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// sheet is one of a scene's layers, in all the slots that have it.
type sheet struct {
	Layering
	height int // how many layers are beneath it
	slots  []surface.Layer
	pens   colorSet
}

// sceneLayers returns the slots' backgrounds, then a named layer for each of the scene's, and then the overlays.
func (p *Page) sceneLayers(forPlotter bool) ([]surface.Layer, error) {
	layers := make([]surface.Layer, 1)
	for slot := range p.slots() {
		layers[0].Drawings = append(layers[0].Drawings, p.groundOf(&slot[0])...)
	}
	sheets, err := p.sheets()
	if err != nil {
		return nil, err
	}
	plotter := !slices.ContainsFunc(sheets, func(s *sheet) bool { return s.pens == nil })
	layers[0].Pen = plotter
	pens := 0
	for _, s := range sheets {
		own, err := s.layers(pens + 1)
		if err != nil {
			return nil, err
		}
		if s.pens != nil {
			pens += len(own)
		}
		layers = append(layers, own...)
	}
	if plotter && forPlotter {
		overlays := plot{drawings: p.Drawings}
		notes, err := overlays.layers(func(int, string) string { return numbered(pens, "notes") })
		return append(layers, notes...), err
	}
	if len(p.Drawings) > 0 {
		layers = append(layers, surface.Layer{Name: "overlays", Drawings: p.Drawings})
	}
	return layers, nil
}

// sheets returns the layers of all the page's slots, lowest first.
func (p *Page) sheets() (sheets []*sheet, err error) {
	for slot := range p.slots() {
		for height := range slot {
			f := &slot[height]
			layering := *cmp.Or(f.Layer, &Layering{Name: "cells", Opacity: 1})
			i := slices.IndexFunc(sheets, func(s *sheet) bool {
				return s.Layering == layering && s.height == height && (s.pens != nil) == f.Look.Pens
			})
			if i < 0 {
				i = len(sheets)
				sheets = append(sheets, &sheet{Layering: layering, height: height})
			}
			if err := sheets[i].add(f); err != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(sheets, func(a, b *sheet) int { return a.height - b.height })
	return sheets, nil
}

func (s *sheet) add(f *Frame) error {
	s.pens.add(f.Look.pens...)
	if f.hidden() {
		return nil
	}
	onBackground := s.height == 0 && s.Blend == Normal
	drawings, err := f.vectors(!onBackground && f.Look.background.A > 0)
	slot := surface.Layer{Drawings: drawings, Offset: s.Offset}
	if s.Offset != (surface.Point{}) {
		slot.Clip = f.View.Area
	}
	s.slots = append(s.slots, slot)
	return err
}

// layers returns the sheet as one layer, or as one for each pen, whose names start with numbers from the given one.
func (s *sheet) layers(firstPen int) ([]surface.Layer, error) {
	name := cmp.Or(s.Name, fmt.Sprint("layer ", s.height+1))
	if s.pens == nil {
		return []surface.Layer{{Name: name, Layers: s.slots, Blend: s.Blend, Faded: 1 - s.Opacity}}, nil
	}
	lines := plot{pens: s.pens, offset: s.Offset}
	for _, slot := range s.slots {
		lines.drawings = append(lines.drawings, slot.Drawings...)
	}
	layers, err := lines.layers(func(pen int, ink string) string {
		return fmt.Sprint(firstPen+pen, " ", name, " ", ink)
	})
	for i := range layers {
		layers[i].Blend, layers[i].Faded = s.Blend, 1-s.Opacity
	}
	return layers, err
}

// unmatted returns what a layer must draw to have the effect of a colour of which some share is the background's.
// It is opaque if the blend and the glow allow, since cells that touch can then be welded.
func (f *Frame) unmatted(c color.NRGBA, faded float32) color.NRGBA {
	c.A = uint8(255*(1-faded) + 0.5)
	c = surface.Unmatted(c, f.Look.background)
	if f.Look.letsGlowThrough() {
		return c
	}
	switch f.Layer.Blend {
	case Multiply:
		return Normal.Over(c, color.NRGBA{0xff, 0xff, 0xff, 0xff}, 1)
	case Screen, Add:
		return Normal.Over(c, color.NRGBA{A: 0xff}, 1)
	}
	return c
}
