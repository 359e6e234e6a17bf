package contour

import (
	"cmp"
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifereel/lifereel/palette"
)

// Scale gives levels their colours. It may be shared between goroutines.
//
// A level becomes a height, whose whole part is its band. A band is one flat step or, without steps, one turn
// through the palette. Colours are smooth within a band, and jump from one to the next.
type Scale struct {
	steps []color.NRGBA // nil for a gradient
	// A height is level × gain + offset, and lies from lowest to highest.
	gain, offset, lowest, highest float32
	tones                         []tones // of each band of steps, or of each stop along a gradient
	straight                      float32 // a stretch of a gradient that is as good as straight
}

// gradientStops is enough that colours may be blended straight from one to the next.
const gradientStops = 256

// NewScale returns that of a ramp's colours.
func NewScale(ramp palette.Ramp) *Scale {
	// withinBand keeps the highest level out of a band of its own. It also lifts level ground that lies on the very
	// edge of a band, which rounding would break into specks.
	const withinBand = 1e-3
	s := &Scale{}
	bands := 1.0
	if ramp.Flat {
		s.steps = ramp.Colors
		bands = float64(len(s.steps))
	}
	s.gain = float32(cmp.Or(ramp.Repeat, 1) * bands)
	start := float32((ramp.Shift - math.Floor(ramp.Shift)) * bands)
	s.offset = start + withinBand
	s.lowest = s.offset
	s.highest = max(start+s.gain-withinBand, s.lowest)
	if !ramp.Flat {
		s.tones = gradientTones(ramp.Colors)
		s.straight = 0.5 / float32(len(ramp.Colors))
		return s
	}
	for band := 0; band <= int(s.highest); band++ {
		s.tones = append(s.tones, tonesOf(asColorful(s.Color(band))))
	}
	return s
}

// Stepped reports whether the scale has flat colours.
func (s *Scale) Stepped() bool { return s.steps != nil }

// Bands returns how many flat steps the levels are cut into, or 0.
func (s *Scale) Bands() float64 {
	if !s.Stepped() {
		return 0
	}
	return float64(s.gain)
}

// Color returns that of a band of a stepped scale.
func (s *Scale) Color(band int) color.NRGBA { return s.steps[band%len(s.steps)] }

func (s *Scale) height(level float32) float32 { return level*s.gain + s.offset }

// within returns the nearest height that the scale has.
func (s *Scale) within(height float32) float32 {
	if height < s.lowest {
		return s.lowest
	}
	if height > s.highest {
		return s.highest
	}
	return height
}

func asColorful(c color.NRGBA) colorful.Color {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
}

// along returns the tones of a gradient at a position from 0 to 1.
func (s *Scale) along(position float32) tones {
	fine := min(max(int(position*(gradientStops*whole)), 0), gradientStops*whole-1)
	stop := fine >> weightBits
	return s.tones[stop].toward(s.tones[stop+1], uint64(fine&(whole-1)))
}

// gradientTones blends colours as a [palette.Ramp] does, but finer than eight bits.
func gradientTones(colors []color.NRGBA) []tones {
	all := make([]tones, gradientStops+1)
	for i := range all {
		along := float64(i*(len(colors)-1)) / gradientStops
		c := asColorful(colors[int(along)])
		if past := along - math.Floor(along); past > 0 {
			c = c.BlendOkLab(asColorful(colors[int(along)+1]), past).Clamped()
		}
		all[i] = tonesOf(c)
	}
	return all
}
