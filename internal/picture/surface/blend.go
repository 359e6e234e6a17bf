package surface

import (
	"encoding/binary"
	"image/color"
)

// Blend is how a layer's colours meet those beneath it. All work on sRGB values, as W3C's "Compositing and
// Blending" defines them, where Add is plus-lighter.
type Blend int

// The blends.
const (
	Normal Blend = iota
	Multiply
	Screen
	Add
)

// tint is an sRGB colour whose channels, from 0 to 1, are multiplied by its opacity.
type tint struct{ r, g, b, a float32 }

func channelsOf(pixel uint32) tint {
	const level = 1.0 / 255
	return tint{
		level * float32(uint8(pixel)), level * float32(uint8(pixel>>8)),
		level * float32(uint8(pixel>>16)), level * float32(pixel>>24),
	}
}

func tintOf(pixel uint32) tint {
	c := channelsOf(pixel)
	return tint{c.r * c.a, c.g * c.a, c.b * c.a, c.a}
}

func (t tint) times(k float32) tint { return tint{t.r * k, t.g * k, t.b * k, t.a * k} }

func (t tint) plus(u tint) tint { return tint{t.r + u.r, t.g + u.g, t.b + u.b, t.a + u.a} }

func (t tint) product(u tint) tint { return tint{t.r * u.r, t.g * u.g, t.b * u.b, t.a * u.a} }

func (t tint) pixel() uint32 {
	alpha := clamped(int(255*t.a + 0.5))
	if alpha == 0 {
		return 0
	}
	scale := 255 / min(t.a, 1)
	return clamped(int(scale*t.r+0.5)) | clamped(int(scale*t.g+0.5))<<8 | clamped(int(scale*t.b+0.5))<<16 | alpha<<24
}

func clamped(level int) uint32 { return uint32(min(max(level, 0), 0xff)) }

func pixelOf(c color.NRGBA) uint32 { return binary.LittleEndian.Uint32([]uint8{c.R, c.G, c.B, c.A}) }

func colorOf(pixel uint32) color.NRGBA {
	return color.NRGBA{R: uint8(pixel), G: uint8(pixel >> 8), B: uint8(pixel >> 16), A: uint8(pixel >> 24)}
}

func (b Blend) over(top, under tint) tint {
	switch b {
	case Multiply:
		return top.times(1 - under.a).plus(under.times(1 - top.a)).plus(top.product(under))
	case Screen:
		return top.plus(under).plus(top.product(under).times(-1))
	case Add:
		return top.plus(under)
	}
	return top.plus(under.times(1 - top.a))
}

// Over returns one colour laid over another at some opacity.
func (b Blend) Over(top, under color.NRGBA, opacity float64) color.NRGBA {
	return colorOf(b.over(tintOf(pixelOf(top)).times(float32(opacity)), tintOf(pixelOf(under))).pixel())
}
