package overlay

import (
	"image/color"
	"slices"
)

// Colors returns those that drawings may have, other than the cells' own.
func (l *Layout) Colors() (colors []color.NRGBA) {
	add := func(more ...color.NRGBA) {
		for _, c := range more {
			if c.A > 0 && !slices.Contains(colors, c) {
				colors = append(colors, c)
			}
		}
	}
	if !l.Bare() {
		add(l.theme.ink, l.theme.soft, l.theme.faint)
	}
	for _, s := range l.slots {
		if s.Compared != nil {
			add(s.onCells.accent, s.onCells.dim)
		}
		for _, o := range s.items {
			t := s.onCells
			if !o.Place.floats() {
				t = l.theme
			}
			add(o.Color)
			add(t.colorsOf(o.Overlay)...)
			if o.Kind == Legend {
				add(stateColors(s.Key)...)
			}
		}
	}
	return colors
}

// colorsOf returns the colours that an overlay takes from a theme.
func (t *theme) colorsOf(o Overlay) []color.NRGBA {
	switch o.Kind {
	case Mark, Focus, Inset:
		return []color.NRGBA{t.accent}
	case Notes:
		colors := append([]color.NRGBA{t.soft}, o.TrackColors...)
		for number := range o.TrackCount {
			colors = append(colors, t.trackColor(number))
		}
		return colors
	case Counts:
		return []color.NRGBA{nearBlack, white, t.soft}
	case Plot:
		colors := []color.NRGBA{t.soft, t.faint}
		for _, figure := range o.Series {
			colors = append(colors, t.curveColor(&o, figure))
		}
		return colors
	}
	return []color.NRGBA{t.ink}
}

// stateColors returns those of a short legend of states, whose swatches then get clean edges from a palette.
func stateColors(entries []Entry) (colors []color.NRGBA) {
	for _, e := range entries {
		if e.OfStates && len(entries) <= mostInRows {
			colors = append(colors, e.Swatches[0].Color)
		}
	}
	return colors
}
