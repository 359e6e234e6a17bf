package paint

import (
	"encoding/binary"
	"image"
)

func fillPixels(pixels []uint8, pixel uint32) {
	binary.LittleEndian.PutUint32(pixels, pixel)
	repeatStart(pixels, 4)
}

// repeatStart fills some bytes with copies of the first few.
func repeatStart(bytes []uint8, count int) {
	for done := count; done < len(bytes); done *= 2 {
		copy(bytes[done:], bytes[:done])
	}
}

// fillArea fills the part of an area that is in a picture.
func fillArea(picture *image.NRGBA, area image.Rectangle, pixel uint32) {
	area = area.Intersect(picture.Rect)
	for row := range area.Dy() {
		fillPixels(rowOf(picture, area, row), pixel)
	}
}

// fillAround fills all of a picture that is outside an area.
func fillAround(picture *image.NRGBA, area image.Rectangle, pixel uint32) {
	all := picture.Rect
	fillArea(picture, image.Rectangle{Min: all.Min, Max: image.Pt(all.Max.X, area.Min.Y)}, pixel)
	fillArea(picture, image.Rectangle{Min: all.Min, Max: image.Pt(area.Min.X, all.Max.Y)}, pixel)
	fillArea(picture, image.Rectangle{Min: image.Pt(all.Min.X, area.Max.Y), Max: all.Max}, pixel)
	fillArea(picture, image.Rectangle{Min: image.Pt(area.Max.X, all.Min.Y), Max: all.Max}, pixel)
}
