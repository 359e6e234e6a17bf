package stencil

import (
	"image"
	"image/draw"
)

// Picture is a picture in greys, the right way up, as it looks on white and on black.
type Picture struct {
	// MayBeTurned says that the file's own word on which way is up could not be read.
	MayBeTurned      bool
	onWhite, onBlack *image.Gray
}

// turn takes a picture as it is stored to the right way up. The flips come first.
type turn struct{ flipX, flipY, transpose bool }

// turns has a turn for each Exif orientation that needs one.
var turns = map[int]turn{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {flipY: true, transpose: true},
	7: {flipX: true, flipY: true, transpose: true},
	8: {flipX: true, transpose: true},
}

// turnOf returns the turn that mirrors left and right, if it is to, and then goes some quarters clockwise.
func turnOf(mirror bool, quarters int) turn {
	t := [4]turn{{}, turns[6], turns[3], turns[8]}[quarters%4]
	t.flipX = t.flipX != mirror
	return t
}

// move returns where a pixel of a picture of some size goes.
func (t turn) move(p, size image.Point) image.Point {
	if t.flipX {
		p.X = size.X - 1 - p.X
	}
	if t.flipY {
		p.Y = size.Y - 1 - p.Y
	}
	if t.transpose {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// inGreys returns a picture of some size. It is transparent wherever the pixels do not reach.
func inGreys(pixels image.Image, size image.Point, orientation int) *Picture {
	t := turns[orientation]
	upright := image.Rectangle{Max: turn{transpose: t.transpose}.move(size, size)}
	p := &Picture{onWhite: image.NewGray(upright), onBlack: image.NewGray(upright)}
	row := image.NewRGBA64(image.Rect(0, 0, size.X, 1))
	opaque := true
	for y := range size.Y {
		clear(row.Pix)
		draw.Draw(row, row.Rect, pixels, image.Pt(0, y), draw.Src)
		for x := range size.X {
			c := row.RGBA64At(x, 0)
			level := (299*uint32(c.R) + 587*uint32(c.G) + 114*uint32(c.B)) / 1000
			to := t.move(image.Pt(x, y), size)
			offset := p.onWhite.PixOffset(to.X, to.Y)
			p.onBlack.Pix[offset] = uint8(level >> 8)
			p.onWhite.Pix[offset] = uint8((level + 0xffff - uint32(c.A)) >> 8)
			opaque = opaque && c.A == 0xffff
		}
	}
	if opaque {
		p.onBlack = p.onWhite
	}
	return p
}
