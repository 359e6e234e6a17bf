package stencil

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/lifereel/lifereel/internal/mistake"
)

const (
	maxPixels = 64_000_000
	jpegMagic = "\xff\xd8"
)

var formats = []struct {
	magic   string
	measure func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
}{{"\x89PNG", png.DecodeConfig, png.Decode}, {jpegMagic, jpeg.DecodeConfig, jpeg.Decode}, {"GIF8", gif.DecodeConfig, gif.Decode}}

// Picture is a picture in greys, the right way up, as it looks on white and on black.
type Picture struct{ onWhite, onBlack *image.Gray }

// Decode reads a PNG, a JPEG or the first frame of a GIF.
func Decode(data []byte) (*Picture, error) {
	for _, format := range formats {
		if !bytes.HasPrefix(data, []byte(format.magic)) {
			continue
		}
		config, err := format.measure(bytes.NewReader(data))
		if err == nil && (config.Width*config.Height > maxPixels || config.Width*config.Height == 0) {
			return nil, mistake.Newf("the picture has %dx%d pixels", config.Width, config.Height).Try("it can have from 1 to %d million; save a smaller copy", maxPixels/1_000_000)
		}
		var picture image.Image
		if err == nil {
			picture, err = format.decode(bytes.NewReader(data))
		}
		if err != nil {
			return nil, mistake.Newf("cannot read this picture: %v", err).Try("it may be damaged; save it again")
		}
		size := image.Pt(config.Width, config.Height)
		p := &Picture{onWhite: upright(picture, size, orientation(data), 0xffff)}
		if p.onBlack = p.onWhite; format.magic != jpegMagic {
			p.onBlack = upright(picture, size, orientation(data), 0)
		}
		return p, nil
	}
	return nil, mistake.New("this is not a PNG, JPEG or GIF picture", "save it as one of those")
}

// upright turns a picture as an Exif orientation says, and makes it grey.
func upright(picture image.Image, size image.Point, orientation int, ground uint32) *image.Gray {
	transposed := orientation >= 5
	flipX, flipY := orientation == 2 || orientation == 3 || orientation >= 7, orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	grey := image.NewGray(image.Rectangle{Max: size})
	if transposed {
		grey.Rect.Max, grey.Stride = image.Pt(size.Y, size.X), size.Y
	}
	pixels := picture.(image.RGBA64Image) // as every decoder's is
	for y := range size.Y {
		for x := range size.X {
			level := ground
			if image.Pt(x, y).In(picture.Bounds()) {
				c := pixels.RGBA64At(x, y)
				level = (299*uint32(c.R)+587*uint32(c.G)+114*uint32(c.B))/1000 + ground/0xffff*(0xffff-uint32(c.A))
			}
			to := image.Pt(x, y)
			if flipX {
				to.X = size.X - 1 - x
			}
			if flipY {
				to.Y = size.Y - 1 - y
			}
			if transposed {
				to.X, to.Y = to.Y, to.X
			}
			grey.Pix[grey.PixOffset(to.X, to.Y)] = uint8(level >> 8)
		}
	}
	return grey
}

// orientation returns the Exif tag with which a phone says which way up a JPEG is, or 1.
func orientation(data []byte) int {
	const tag, entryBytes = 0x0112, 12
	_, tiff, found := bytes.Cut(data[:min(len(data), 1<<17)], []byte("Exif\x00\x00"))
	if !found || len(tiff) < 8 || data[0] != 0xff {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int(order.Uint32(tiff[4:])), len(tiff)):]
	for i := 0; 2+entryBytes*(i+1) <= len(directory) && i < int(order.Uint16(directory)); i++ {
		if entry := directory[2+entryBytes*i:]; order.Uint16(entry) == tag && order.Uint16(entry[8:]) <= 8 {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 1
}
