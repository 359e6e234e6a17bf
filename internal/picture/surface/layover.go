package surface

import (
	"encoding/binary"
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// SourceOf returns the pixels of a layer that fall on an area once it is moved by an offset.
func SourceOf(area image.Rectangle, offset Point) image.Rectangle {
	whole, _, _ := split(offset)
	source := area.Sub(whole)
	source.Min = source.Min.Sub(image.Pt(1, 1))
	return source
}

// split returns the whole pixels of an offset, and the 256ths that are left across and down.
func split(offset Point) (whole image.Point, across, down uint64) {
	x, y := Round(256*offset.X), Round(256*offset.Y)
	return image.Pt(x>>8, y>>8), uint64(x & 0xff), uint64(y & 0xff)
}

// LayOver lays the layer over an area of a picture, and is used up by that. Its bounds must be the [SourceOf]
// the area.
func (m *Matted) LayOver(picture *image.NRGBA, area image.Rectangle, offset Point, blend Blend, opacity float64) {
	if m.Matte.A == 0 {
		m.matteWithBlack()
	}
	_, across, down := split(offset)
	overlayer := newOverlayer(m.Blank(), blend, opacity)
	for y := range area.Dy() {
		above, row := m.Pix[y*m.Stride:][:m.Stride], m.Pix[(y+1)*m.Stride:][:m.Stride]
		if down > 0 {
			light.MixBytes(above, above, row, int(256-down))
			row = above
		}
		if across > 0 {
			light.MixBytes(row[:len(row)-4], row, row[4:], int(256-across))
		} else {
			row = row[4:]
		}
		out := picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()]
		overlayer.layRow(out, row)
	}
}

// matteWithBlack multiplies each colour of a plain picture by its opacity.
func (m *Matted) matteWithBlack() {
	for rest := m.Pix; len(rest) >= 4; rest = rest[4:] {
		if alpha := uint32(rest[3]); alpha != 0xff && binary.LittleEndian.Uint32(rest) != 0 {
			for i, level := range rest[:3] {
				rest[i] = uint8((uint32(level)*alpha + 127) / 255)
			}
		}
	}
}

// overlayer lays the pixels of one layer over others.
type overlayer struct {
	blank   uint32
	blend   Blend
	opacity float32
	// Over an opaque pixel every blend is, in each channel, under·(1 − hides·α + tints·own) + adds·own, where own is
	// the layer's colour times its opacity α. These are the three factors, times the layer's opacity, in 256ths.
	hides, tints, adds int
}

func newOverlayer(blank uint32, blend Blend, opacity float64) *overlayer {
	o := &overlayer{blank: blank, blend: blend, opacity: float32(opacity)}
	steps := Round(256 * opacity)
	switch blend {
	case Normal:
		o.hides, o.adds = steps, steps
	case Multiply:
		o.hides, o.tints = steps, steps
	case Screen:
		o.tints, o.adds = -steps, steps
	case Add:
		o.adds = steps
	}
	return o
}

func (o *overlayer) layRow(out, row []uint8) {
	blanks := uint64(o.blank) * (1<<32 + 1)
	lastTops := blanks
	var lastUnders, results uint64
	for ; len(out) >= 8 && len(row) >= 8; out, row = out[8:], row[8:] {
		tops := binary.LittleEndian.Uint64(row)
		if tops == blanks {
			continue
		}
		if unders := binary.LittleEndian.Uint64(out); tops != lastTops || unders != lastUnders {
			lastTops, lastUnders = tops, unders
			first := o.lay(uint32(tops), uint32(unders))
			second := first
			if uint32(tops) != uint32(tops>>32) || uint32(unders) != uint32(unders>>32) {
				second = o.lay(uint32(tops>>32), uint32(unders>>32))
			}
			results = uint64(first) | uint64(second)<<32
		}
		binary.LittleEndian.PutUint64(out, results)
	}
	if len(out) >= 4 {
		binary.LittleEndian.PutUint32(out, o.lay(binary.LittleEndian.Uint32(row), binary.LittleEndian.Uint32(out)))
	}
}

func (o *overlayer) lay(top, under uint32) uint32 {
	if top == o.blank {
		return under
	}
	if under>>24 != 0xff {
		return o.blend.over(ownPart(top, channelsOf(o.blank)).times(o.opacity), tintOf(under)).pixel()
	}
	const one, half = 255 * 255 * 256, 255 * 255 * 128
	const reciprocal = 1<<48/one + 1 // a multiplication is quicker than a division
	rest := 0xff - int(top>>24)
	kept := one - 255*o.hides*int(top>>24)
	channel := func(top, matte, under uint8) uint32 {
		own := 255*int(top) - rest*int(matte)
		level := int64(under)*int64(kept+o.tints*own) + int64(255*o.adds)*int64(own) + half
		return clamped(int(level * reciprocal >> 48))
	}
	r := channel(uint8(top), uint8(o.blank), uint8(under))
	g := channel(uint8(top>>8), uint8(o.blank>>8), uint8(under>>8))
	b := channel(uint8(top>>16), uint8(o.blank>>16), uint8(under>>16))
	return r | g<<8 | b<<16 | 0xff<<24
}
