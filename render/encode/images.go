package encode

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/lifereel/lifereel/internal/picture/runs"
)

// paletteOf returns that of a picture whose pixels are indices, or false for any other.
func paletteOf(img image.Image) (color.Palette, bool) {
	switch img := img.(type) {
	case *image.Paletted:
		return img.Palette, true
	case *runs.Image:
		return img.Palette, true
	}
	return nil, false
}

func palettedRow(img *image.Paletted, y int) []uint8 { return img.Pix[y*img.Stride:][:img.Rect.Dx()] }

func nrgbaRow(img *image.NRGBA, y int) []uint8 { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

func asNRGBA(img image.Image) *image.NRGBA {
	converted, ok := img.(*image.NRGBA)
	if !ok {
		converted = image.NewNRGBA(img.Bounds())
		draw.Draw(converted, converted.Rect, img, converted.Rect.Min, draw.Src)
	}
	return converted
}
