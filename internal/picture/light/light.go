// Package light is colour in linear light, where mixing two colours is adding them.
package light

import (
	"image/color"
	"math"
)

// Color is multiplied by A, the share of a pixel that it covers.
type Color struct{ R, G, B, A float32 }

// Times returns c at k times its coverage. The conversions keep a compiler from fusing it with a sum, which would
// change the last bit.
func (c Color) Times(k float32) Color {
	return Color{float32(c.R * k), float32(c.G * k), float32(c.B * k), float32(c.A * k)}
}

// Plus returns the sum of two colours.
func (c Color) Plus(d Color) Color { return Color{c.R + d.R, c.G + d.G, c.B + d.B, c.A + d.A} }

// Over returns c with another colour showing through whatever it leaves uncovered.
func (c Color) Over(under Color) Color { return c.Plus(under.Times(max(1-c.A, 0))) }

// Toward returns the mix that is the fraction t of the way to d.
func (c Color) Toward(d Color, t float32) Color { return c.Times(1 - t).Plus(d.Times(t)) }

// Luminance returns relative luminance, from 0 to 1.
func (c Color) Luminance() float32 { return 0.2126*c.R + 0.7152*c.G + 0.0722*c.B }

func decode(level float64) float64 {
	if level <= 0.04045 {
		return level / 12.92
	}
	return math.Pow((level+0.055)/1.055, 2.4)
}

// steps is fine enough for every 8-bit level to survive a trip through linear light.
const steps = 1 << 14

// encodedSteps has spare bytes at its end, since vector code reads four at a time.
type encodedSteps [steps + 4]uint8

// linear has the light of each sRGB level, and encoded the level of each step of light.
var linear, encoded = conversionTables()

func conversionTables() (linear [256]float32, encoded encodedSteps) {
	step := 0
	for level := range linear {
		linear[level] = float32(decode(float64(level) / 255))
		end := decode((float64(level)+0.5)/255) * (steps - 1)
		for step < steps && float64(step) < end {
			encoded[step] = uint8(level)
			step++
		}
	}
	return linear, encoded
}

// Of returns an sRGB colour as light.
func Of(c color.NRGBA) Color {
	return Color{linear[c.R], linear[c.G], linear[c.B], 1}.Times(float32(c.A) / 255)
}

func level(channel float32) uint32 {
	return uint32(encoded[min(uint32(float32(channel*(steps-1))+0.5), steps-1)])
}

func (c Color) opaquePixel() uint32 { return level(c.R) | level(c.G)<<8 | level(c.B)<<16 | 0xff<<24 }

// Pixel returns c as the four bytes of an image.NRGBA pixel, lowest first.
func (c Color) Pixel() uint32 {
	if c.A > 0.9999 {
		return c.opaquePixel()
	}
	alpha := uint32(c.A*255 + 0.5)
	if alpha == 0 {
		return 0
	}
	return level(c.R/c.A) | level(c.G/c.A)<<8 | level(c.B/c.A)<<16 | alpha<<24
}

// NRGBA returns c in sRGB.
func (c Color) NRGBA() color.NRGBA {
	p := c.Pixel()
	return color.NRGBA{R: uint8(p), G: uint8(p >> 8), B: uint8(p >> 16), A: uint8(p >> 24)}
}

// Even returns the mix in linear light that looks the fraction t of the way from one colour to another.
func Even(from, to Color, t float32) Color {
	dark, bright := float64(from.Luminance()), float64(to.Luminance())
	if math.Abs(bright-dark) > 0.01 {
		look := math.Sqrt(dark) + float64(t)*(math.Sqrt(bright)-math.Sqrt(dark))
		t = float32(min(max((look*look-dark)/(bright-dark), 0), 1))
	}
	return from.Toward(to, t)
}

// Pale reports whether dark marks show better than light ones on a colour. A transparent one counts
// as pale, since most pages are.
func Pale(c color.NRGBA) bool { return c.A == 0 || Of(c).Luminance() > 0.2 }

// Contrast returns the contrast ratio of two opaque colours, from 1 to 21, as WCAG defines it.
func Contrast(a, b color.NRGBA) float32 {
	const flare = 0.05
	first, second := Of(a).Luminance()+flare, Of(b).Luminance()+flare
	return max(first, second) / min(first, second)
}
