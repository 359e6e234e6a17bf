package render

import (
	"encoding/binary"
	"image/color"
	"math"
	"sync"
)

// light is a colour in linear light, multiplied by a, the share of a pixel that it covers.
type light struct{ r, g, b, a float32 }

func (l light) times(k float32) light { return light{l.r * k, l.g * k, l.b * k, l.a * k} }

func (l light) plus(m light) light { return light{l.r + m.r, l.g + m.g, l.b + m.b, l.a + m.a} }

func (l light) luminance() float32 { return 0.2126*l.r + 0.7152*l.g + 0.0722*l.b }

func decodeSRGB(level float64) float64 {
	if level <= 0.04045 {
		return level / 12.92
	}
	return math.Pow((level+0.055)/1.055, 2.4)
}

func linearOf(c color.NRGBA) light {
	channel := func(level uint8) float32 { return float32(decodeSRGB(float64(level) / 255)) }
	return light{channel(c.R), channel(c.G), channel(c.B), 1}
}

// srgbSteps is fine enough for every 8-bit level to survive a trip through linear light.
const srgbSteps = 1 << 14

// srgbTable gives the 8-bit level of each step of linear light.
type srgbTable [srgbSteps]uint8

var sharedSRGB = sync.OnceValue(func() *srgbTable {
	table, step := new(srgbTable), 0
	for level := range 256 {
		for end := decodeSRGB((float64(level)+0.5)/255) * (srgbSteps - 1); step < srgbSteps && float64(step) < end; step++ {
			table[step] = uint8(level)
		}
	}
	return table
})

func (t *srgbTable) level(linear float32) uint32 {
	return uint32(t[min(uint32(linear*(srgbSteps-1)+0.5), srgbSteps-1)])
}

// opaque returns l as the four bytes of an image.NRGBA pixel, lowest first.
func (t *srgbTable) opaque(l light) uint32 {
	return t.level(l.r) | t.level(l.g)<<8 | t.level(l.b)<<16 | 0xff<<24
}

func colorOf(l light) color.NRGBA {
	var b [4]byte
	binary.LittleEndian.PutUint32(b[:], sharedSRGB().opaque(l))
	return color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}
}

// evenBlend returns the mix in linear light that looks the fraction t of the way from one colour to another.
func evenBlend(from, to light, t float32) color.NRGBA {
	dark, bright := float64(from.luminance()), float64(to.luminance())
	if math.Abs(bright-dark) > 0.01 {
		look := math.Sqrt(dark) + float64(t)*(math.Sqrt(bright)-math.Sqrt(dark))
		t = float32(min(max((look*look-dark)/(bright-dark), 0), 1))
	}
	return colorOf(from.times(1 - t).plus(to.times(t)))
}
