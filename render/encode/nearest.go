package encode

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// nearestColor maps true colours to a palette. A picture has few distinct colours, so the answers
// are cached, and the search is rare.
type nearestColor struct {
	palette []color.NRGBA
	cache   [1 << 16]cachedColor
	picture *image.Paletted
}

type cachedColor struct {
	pixel  uint32
	index  uint8
	filled bool
}

func newNearestColor(palette []color.NRGBA, size image.Point) *nearestColor {
	return &nearestColor{palette: palette, picture: image.NewPaletted(image.Rectangle{Max: size}, nil)}
}

// convert returns a picture that is valid until the next call.
func (n *nearestColor) convert(img *image.NRGBA) *image.Paletted {
	previous := binary.LittleEndian.Uint32(img.Pix)
	index := n.find(previous)
	for y := range img.Rect.Dy() {
		src, dst := nrgbaRow(img, y), palettedRow(n.picture, y)
		for x := range dst {
			if pixel := binary.LittleEndian.Uint32(src[4*x:]); pixel != previous {
				previous, index = pixel, n.find(pixel)
			}
			dst[x] = index
		}
	}
	return n.picture
}

func (n *nearestColor) find(pixel uint32) uint8 {
	if pixel < 0x80<<24 && n.palette[0].A == 0 {
		return 0
	}
	entry := &n.cache[pixel*0x9e3779b1>>16]
	if !entry.filled || entry.pixel != pixel {
		*entry = cachedColor{pixel, n.search(uint8(pixel), uint8(pixel>>8), uint8(pixel>>16)), true}
	}
	return entry.index
}

func (n *nearestColor) search(r, g, b uint8) uint8 {
	best, bestDistance := 0, math.MaxInt
	for i, c := range n.palette {
		dr := int(c.R) - int(r)
		dg := int(c.G) - int(g)
		db := int(c.B) - int(b)
		distance := 3*dr*dr + 6*dg*dg + 2*db*db
		if distance < bestDistance && c.A > 0 {
			best, bestDistance = i, distance
		}
	}
	return uint8(best)
}
