package contour

import (
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

// Three channels of sRGB share a word, so that one multiplication blends them all. Each has 8 bits, then
// fineBits more, and room to be multiplied by whole.
const (
	laneBits   = 21
	fineBits   = 4
	weightBits = 8
	whole      = 1 << weightBits
	eachLane   = 1 | 1<<laneBits | 1<<(2*laneBits)
	fineLanes  = (1<<(8+fineBits) - 1) * eachLane
	// belowPixel is how many bits of a blend are finer than a pixel can show.
	belowPixel = fineBits + weightBits
)

func packed(c colorful.Color) uint64 {
	lane := func(channel float64) uint64 { return uint64(math.Round(channel * (255 << fineBits))) }
	return lane(c.R) | lane(c.G)<<laneBits | lane(c.B)<<(2*laneBits)
}

// blend returns a colour so many parts of whole of the way to another, times whole.
func blend(from, to, share uint64) uint64 { return from*(whole-share) + to*share }

// pixelOf rounds a blend to an opaque pixel. grain is below 1 << belowPixel, and decides which way.
func pixelOf(blended uint64, grain uint16) uint32 {
	c := (blended + uint64(grain)*eachLane) >> belowPixel
	return uint32(c&0xff|c>>(laneBits-8)&0xff00|c>>(2*laneBits-16)&0xff0000) | 0xff<<24
}

// tones is a colour in an even light, in the deepest shadow and in the brightest light.
type tones struct{ even, shadow, lit uint64 }

// tonesOf keeps shadows rich and a little cool, and light a little warm, where black and white would dull both.
func tonesOf(c colorful.Color) tones {
	shade := func(channel, share float64) float64 { return share * channel * (0.55 + 0.45*channel) }
	lighten := func(channel, share float64) float64 { return channel + (1-channel)*(share+0.45*channel) }
	return tones{
		even:   packed(c),
		shadow: packed(colorful.Color{R: shade(c.R, 0.25), G: shade(c.G, 0.23), B: shade(c.B, 0.29)}),
		lit:    packed(colorful.Color{R: lighten(c.R, 0.5), G: lighten(c.G, 0.48), B: lighten(c.B, 0.43)}),
	}
}

func (t tones) toward(other tones, share uint64) tones {
	mix := func(from, to uint64) uint64 { return blend(from, to, share) >> weightBits & fineLanes }
	return tones{mix(t.even, other.even), mix(t.shadow, other.shadow), mix(t.lit, other.lit)}
}

// in returns the colour as a blend, in a light that runs from −whole for shadow to whole for the brightest.
func (t *tones) in(light int) uint64 {
	extreme := t.lit
	if light < 0 {
		extreme = t.shadow
	}
	return blend(t.even, extreme, uint64(min(max(light, -light), whole)))
}

// grainSide is the width and height of the dither's pattern.
const grainSide = 64

// grain is a dither that is fixed to the canvas. Its values follow a sequence of low discrepancy, so any small
// patch has a fair share of each.
var grain = func() (pattern [grainSide][grainSide]uint16) {
	const across, down = 0.7548776662466927, 0.5698402909980532 // the plastic number's inverse, and its square
	for y := range pattern {
		for x := range pattern[y] {
			_, fraction := math.Modf(float64(across*float64(x)) + float64(down*float64(y)))
			pattern[y][x] = uint16(fraction * (1 << belowPixel))
		}
	}
	return pattern
}()
