package stencil

import (
	"image"
	"image/color"
	"image/draw"
)

// Colors is a picture in colour, the right way up.
type Colors struct{ Pixels *image.RGBA }

// DecodeColors reads a picture as [Decode] does.
func DecodeColors(data []byte) (*Colors, error) {
	stored, err := decodeStored(data)
	if err != nil {
		return nil, err
	}
	pixels := image.NewRGBA(image.Rectangle{Max: stored.size})
	draw.Draw(pixels, pixels.Rect, stored.pixels, image.Point{}, draw.Src)
	pixels.Pix, pixels.Rect = turns[stored.orientation].movePixels(pixels.Pix, stored.size)
	pixels.Stride = 4 * pixels.Rect.Dx()
	return &Colors{pixels}, nil
}

// movePixels returns those of a picture of some size, which have four bytes each, once it has been turned.
func (t turn) movePixels(pixels []uint8, size image.Point) ([]uint8, image.Rectangle) {
	bounds := image.Rectangle{Max: turn{transpose: t.transpose}.move(size, size)}
	if t == (turn{}) {
		return pixels, bounds
	}
	moved := make([]uint8, len(pixels))
	for y := range size.Y {
		for x := range size.X {
			to := t.move(image.Pt(x, y), size)
			copy(moved[4*(to.Y*bounds.Max.X+to.X):], pixels[4*(y*size.X+x):][:4])
		}
	}
	return moved, bounds
}

// Colors returns the mean colour under each of the cells that [Halftone.Cells] makes of the same picture. They are
// mirrored left and right if that is asked for, and then turned clockwise.
func (h Halftone) Colors(c *Colors, mirror bool, quarters int) *image.NRGBA {
	size := h.size(c.Pixels.Rect.Size())
	cells := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			cells.SetNRGBA(x, y, c.mean(under(c.Pixels.Rect.Size(), size, x, y)))
		}
	}
	cells.Pix, cells.Rect = turnOf(mirror, quarters).movePixels(cells.Pix, size)
	cells.Stride = 4 * cells.Rect.Dx()
	return cells
}

// mean returns the colour of some pixels, in which transparent ones have no say.
func (c *Colors) mean(area image.Rectangle) color.NRGBA {
	var r, g, b, a int
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for row := c.Pixels.Pix[c.Pixels.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(row) > 0; row = row[4:] {
			r += int(row[0])
			g += int(row[1])
			b += int(row[2])
			a += int(row[3])
		}
	}
	if a == 0 {
		return color.NRGBA{}
	}
	channel := func(sum int) uint8 { return uint8(min((0xff*sum+a/2)/a, 0xff)) }
	count := area.Dx() * area.Dy()
	return color.NRGBA{R: channel(r), G: channel(g), B: channel(b), A: uint8((a + count - 1) / count)}
}
