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

// Covered returns a matted pixel after another has taken the place of a part of it. They mix as light.
func Covered(under, top uint32, part float32) uint32 {
	if part >= 1 {
		return top
	}
	mix := light.OfOpaque(under).Toward(light.OfOpaque(top), part).Pixel()
	from, to := float32(under>>24), float32(top>>24)
	return mix&^(0xff<<24) | uint32(from+(to-from)*light.Share(under, top, mix, part)+0.5)<<24
}

// Through returns a matted pixel with another in the place of its matte.
func Through(top, under, blank uint32) (pixel uint32) {
	rest := int(0xff - top>>24)
	for shift := 0; shift < 32; shift += 8 {
		change := int(uint8(under>>shift)) - int(uint8(blank>>shift))
		pixel |= clamped(int(uint8(top>>shift))+(change*rest*257+1<<15)>>16) << shift
	}
	return pixel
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
	ink, opacity := pixelOf(c)|0xff<<24, float32(c.A)/255
	return func(y, first, end int, coverage float32) {
		row := m.Pix[m.PixOffset(first, y):m.PixOffset(end, y)]
		var before, after uint32
		for i := 0; i < len(row); i += 4 {
			if pixel := binary.LittleEndian.Uint32(row[i:]); pixel != before || i == 0 {
				before = pixel
				after = Covered(pixel, ink, opacity*coverage)
			}
			binary.LittleEndian.PutUint32(row[i:], after)
		}
	}
}
