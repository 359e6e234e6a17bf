package contour

import (
	"image/color"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// AddTint gives a colour to cells that are added at a place, in a terrain that is tinted.
func (t *Terrain) AddTint(at surface.Point, weight float32, c color.NRGBA) {
	for i, channel := range [...]uint8{c.R, c.G, c.B} {
		t.tints[i].add(at, weight*float32(channel)/0xff)
	}
}

// settleTints makes each the mean around its sample. The weights must not have been blurred yet.
func (t *Terrain) settleTints() {
	softness := beyondSpline(t.Softness)
	t.cover.copyFrom(&t.weight)
	t.cover.blur(softness, &t.room)
	for i := range t.tints {
		tint := &t.tints[i]
		tint.blur(softness, &t.room)
		for j, cover := range t.cover.values {
			tint.values[j] /= cover + trace
		}
	}
}

// tintAt returns the colour of a place.
func (t *Terrain) tintAt(p surface.Point) tones {
	channel := func(i int) float64 { return float64(t.tints[i].at(p)) }
	return tonesOf(colorful.Color{R: channel(0), G: channel(1), B: channel(2)}.Clamped())
}
