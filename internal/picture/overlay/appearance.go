package overlay

import (
	"cmp"
	"image/color"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// appearance is how an overlay is drawn, with the defaults filled in. Its colours are those of the moment.
type appearance struct {
	lettering
	*theme
	color *color.NRGBA // the overlay's own, or transparent
}

// colorOr returns the overlay's own colour, or a default if it has none.
func (a appearance) colorOr(c color.NRGBA) color.NRGBA { return cmp.Or(*a.color, c) }

// backing draws a plate behind what floats in a box.
func (a appearance) backing(s *drawingList, box surface.Box) {
	s.plate(a.plate, box.Inset(-a.padding()), 1.4*a.padding())
}

func (a appearance) padding() float64 { return 0.3 * a.size }
