package stencil

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/rwcarlsen/goexif/tiff"
)

// exifMark comes before the tags in a JPEG.
const exifMark = "Exif\x00\x00"

// byteOrderOf returns nil unless some data has a TIFF's header.
func byteOrderOf(data []byte) binary.ByteOrder {
	const headerBytes = 8
	switch {
	case len(data) < headerBytes:
		return nil
	case bytes.HasPrefix(data, []byte("II*\x00")):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("MM\x00*")):
		return binary.BigEndian
	}
	return nil
}

// orientationIn returns the tag with which a camera says which way up a picture is, or 0, and false if the
// tags cannot be read. It reads only the first directory, since editors often leave the others broken.
func orientationIn(exif []byte) (orientation int, known bool) {
	const orientationID = 0x0112
	order := byteOrderOf(exif)
	if order == nil {
		return 0, len(exif) == 0
	}
	r := bytes.NewReader(exif)
	_, _ = r.Seek(int64(order.Uint32(exif[4:])), io.SeekStart) // only a negative offset fails
	directory, _, err := tiff.DecodeDir(r, order)
	if err != nil {
		return 0, false
	}
	for _, tag := range directory.Tags {
		if tag.Id == orientationID {
			orientation, err = tag.Int(0)
		}
	}
	return orientation, err == nil
}
