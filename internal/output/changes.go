package output

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

func bytesOf(picture image.Image) []uint8 {
	if paletted, ok := picture.(*image.Paletted); ok {
		return paletted.Pix
	}
	return picture.(*image.NRGBA).Pix
}

// changes returns a picture that is transparent wherever it has the same pixels as before, or nil if that would
// not make a much smaller PNG. It overwrites before.
func changes(picture image.Image, before []uint8) image.Image {
	now := bytesOf(picture)
	var own, changed edgeCount
	var result image.Image
	if paletted, ok := picture.(*image.Paletted); ok {
		for i, pixel := range now {
			own.add(uint32(pixel))
			if pixel == before[i] {
				pixel = uint8(len(paletted.Palette))
			}
			changed.add(uint32(pixel))
			before[i] = pixel
		}
		withBlank := append(slices.Clone(paletted.Palette), color.NRGBA{})
		result = &image.Paletted{Pix: before, Stride: paletted.Stride, Rect: paletted.Rect, Palette: withBlank}
	} else {
		for i := 0; i < len(now); i += 4 {
			pixel := binary.LittleEndian.Uint32(now[i:])
			own.add(pixel)
			if pixel == binary.LittleEndian.Uint32(before[i:]) {
				pixel = 0
			}
			changed.add(pixel)
			binary.LittleEndian.PutUint32(before[i:], pixel)
		}
		result = &image.NRGBA{Pix: before, Stride: 4 * picture.Bounds().Dx(), Rect: picture.Bounds()}
	}
	if 4*changed.edges > 3*own.edges {
		return nil
	}
	return result
}

// edgeCount is how often a pixel differs from the one before it, which the size of a PNG goes with.
type edgeCount struct {
	edges int
	last  uint32
}

func (c *edgeCount) add(pixel uint32) {
	if pixel != c.last {
		c.edges++
		c.last = pixel
	}
}
