package surface

import (
	"encoding/binary"
	"image"
	"image/color"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// Matted is a layer drawn by itself. Each pixel has the colour that it shows over the matte, and in place of
// opacity the share of that colour which is the layer's own. Laid over the matte, the layer thus gives exactly
// those colours, and laid over anything else it brings none of the matte along.
//
// With a transparent matte it is a plain picture.
type Matted struct {
	image.NRGBA
	Matte color.NRGBA
}

// Blank returns the pixel that holds nothing.
func (m *Matted) Blank() uint32 {
	if m.Matte.A == 0 {
		return 0
	}
	return pixelOf(m.Matte) &^ (0xff << 24)
}

// WithShare returns a matted pixel: a colour, and the share of it that is not the matte's.
func WithShare(pixel uint32, share float32) uint32 {
	return pixel&^(0xff<<24) | clamped(int(255*share+0.5))<<24
}

// Covered returns a matted pixel after some light has fallen on it. own is the share of the light's colour that
// is not the matte's.
func Covered(under uint32, c light.Color, own float32) uint32 {
	ink := c.Times(1 / c.A).Pixel()
	if c.A >= 1 {
		return WithShare(ink, own)
	}
	mix := c.Over(light.OfOpaque(under)).Pixel()
	before := float32(under>>24) / 255
	return WithShare(mix, before+(own-before)*light.Share(under, ink, mix, c.A))
}

// Unmatted returns the plain colour of a matted one.
func Unmatted(c, matte color.NRGBA) color.NRGBA {
	return colorOf(ownPart(pixelOf(c), channelsOf(pixelOf(matte)&^(0xff<<24))).pixel())
}

// ownPart returns a matted pixel without its share of the matte, whose opacity must be 0.
func ownPart(pixel uint32, matte tint) tint {
	own := channelsOf(pixel)
	return own.plus(matte.times(own.a - 1))
}

// Unmatte makes the layer's pixels those of a plain picture.
func (m *Matted) Unmatte() {
	matte := channelsOf(m.Blank())
	for rest := m.Pix; len(rest) >= 4; rest = rest[4:] {
		binary.LittleEndian.PutUint32(rest, ownPart(binary.LittleEndian.Uint32(rest), matte).pixel())
	}
}

func mattedPainter(m *Matted, c color.NRGBA) spanPainter {
	if m.Matte.A == 0 {
		return trueColorPainter(&m.NRGBA, c)
	}
	ink := light.Of(c)
	return func(y, first, end int, coverage float32) {
		row := m.Pix[m.PixOffset(first, y):m.PixOffset(end, y)]
		var before, after uint32
		for i := 0; i < len(row) && coverage > 0; i += 4 {
			if pixel := binary.LittleEndian.Uint32(row[i:]); pixel != before || i == 0 {
				before = pixel
				after = Covered(pixel, ink.Times(coverage), 1)
			}
			binary.LittleEndian.PutUint32(row[i:], after)
		}
	}
}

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
	for y := range area.Dy() {
		above, row := m.Pix[y*m.Stride:][:m.Stride], m.Pix[(y+1)*m.Stride:][:m.Stride]
		if down > 0 {
			slide(above, row, 256-down)
			row = above
		}
		if across > 0 {
			slide(row, row[4:], 256-across)
		} else {
			row = row[4:]
		}
		out := picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()]
		m.layRow(out, row, blend, float32(opacity))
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

func (m *Matted) layRow(out, row []uint8, blend Blend, opacity float32) {
	blank := m.Blank()
	matte := channelsOf(blank)
	var lastTop, lastUnder, result uint32
	lastTop = blank
	for ; len(out) >= 4 && len(row) >= 4; out, row = out[4:], row[4:] {
		top := binary.LittleEndian.Uint32(row)
		if top == blank {
			continue
		}
		if under := binary.LittleEndian.Uint32(out); top != lastTop || under != lastUnder {
			lastTop, lastUnder = top, under
			result = blend.over(ownPart(top, matte).times(opacity), tintOf(under)).pixel()
		}
		binary.LittleEndian.PutUint32(out, result)
	}
}
