package stencil

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/jpeg"
	"github.com/kovidgoyal/imaging/prism/meta/autometa"

	"github.com/lifereel/lifereel/internal/mistake"
)

const maxPixels = 64_000_000

// asStored asks for the pixels as the file has them. The library would otherwise try ImageMagick, apply
// colour profiles, and round the levels of a picture that it turns; a scene's cells may depend on none of that.
var asStored = []imaging.DecodeOption{
	imaging.Backends(imaging.GO_IMAGE),
	imaging.ColorSpace(imaging.NO_CHANGE_OF_COLORSPACE),
	imaging.AutoOrientation(false),
}

// Measure returns the size that a picture's header states, or a mistake if [Decode] would refuse it.
func Measure(file io.ReadSeeker) (image.Point, error) {
	config, format, err := image.DecodeConfig(file)
	if format == "jpeg" { // the standard reader refuses uneven sampling
		config, err = jpegConfig(file)
	}
	switch {
	case errors.Is(err, image.ErrFormat):
		return image.Point{}, mistake.New("this is not a PNG, JPEG, GIF, WebP, TIFF or BMP picture",
			"save it as one of those")
	case err != nil:
		return image.Point{}, unreadable(err)
	case config.Width < 1 || config.Height < 1 || config.Width > maxPixels/config.Height:
		return image.Point{}, mistake.Newf("the picture has %dx%d pixels", config.Width, config.Height).
			Try("it can have from 1 to %d million; save a smaller copy", maxPixels/1_000_000)
	}
	return image.Pt(config.Width, config.Height), nil
}

// jpegConfig reads a JPEG's header, from the start of its file.
func jpegConfig(file io.ReadSeeker) (image.Config, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return image.Config{}, err
	}
	return jpeg.DecodeConfig(file)
}

// Decode reads a picture, or the first frame of an animation.
func Decode(data []byte) (*Picture, error) {
	stored, err := decodeStored(data)
	if err != nil {
		return nil, err
	}
	picture := inGreys(stored.pixels, stored.size, stored.orientation)
	picture.MayBeTurned = !stored.orientationKnown
	return picture, nil
}

// storedPicture is one as its file has it.
type storedPicture struct {
	pixels           image.Image
	size             image.Point
	orientation      int
	orientationKnown bool
}

func decodeStored(data []byte) (stored *storedPicture, err error) {
	defer func() {
		if cause := recover(); cause != nil { // not every decoder is proof against a damaged file
			err = unreadable(fmt.Errorf("%v", cause))
		}
	}()
	size, err := Measure(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	pixels, exif, err := read(data)
	if err != nil {
		// The library calls a JPEG invalid if its colour is finer than its grey. The standard reader names the cause.
		_, _, cause := image.DecodeConfig(bytes.NewReader(data))
		return nil, unreadable(cmp.Or(cause, err))
	}
	if bytes.HasPrefix(data, []byte("RIFF")) {
		stretchLevels(pixels)
	}
	orientation, known := orientationIn(exif)
	return &storedPicture{pixels, size, orientation, known}, nil
}

// read returns a picture's pixels and its Exif tags, if it has any.
//
// The library picks the decoder, except where it does harm: it follows a damaged TIFF's pages in a circle
// for ever, holds every frame of an animation in memory, and refuses some valid JPEG headers.
func read(data []byte) (pixels image.Image, exif []byte, err error) {
	if byteOrderOf(data) != nil { // a TIFF, which holds its tags as Exif does
		pixels, _, err = image.Decode(bytes.NewReader(data))
		return pixels, data, err
	}
	header, _, err := autometa.Load(bytes.NewReader(data))
	switch {
	case err != nil:
		_, exif, _ = bytes.Cut(data, []byte(exifMark))
	case header == nil:
	case header.HasFrames && header.Format == imaging.WEBP:
		return nil, nil, errors.New("unsupported WebP feature: animation")
	default:
		exif = bytes.TrimPrefix(header.ExifData(), []byte(exifMark))
	}
	if err != nil || header != nil && header.HasFrames {
		pixels, _, err = image.Decode(bytes.NewReader(data))
	} else {
		pixels, err = imaging.Decode(bytes.NewReader(data), asStored...)
	}
	return pixels, exif, err
}

// stretchLevels gives a lossy WebP the full range of levels. Its decoder leaves them as video has them, in which
// black is 16, white is 235, and colours reach 112 from the middle.
func stretchLevels(pixels image.Image) {
	var planes *image.YCbCr
	switch p := pixels.(type) {
	case *image.YCbCr:
		planes = p
	case *image.NYCbCrA:
		planes = &p.YCbCr
	default:
		return
	}
	stretch := func(plane []uint8, low, span int) {
		for i, level := range plane {
			plane[i] = uint8(min(max(((int(level)-low)*255+span/2)/span, 0), 255))
		}
	}
	stretch(planes.Y, 16, 219)
	stretch(planes.Cb, 16, 224)
	stretch(planes.Cr, 16, 224)
}

// unreadable blames the file only if the decoder does not say that it lacks a feature.
func unreadable(err error) error {
	if strings.Contains(err.Error(), "unsupported") {
		return mistake.Newf("lifereel cannot read this kind of picture (%v)", err).Try("save it as a PNG")
	}
	return mistake.Newf("cannot read this picture (%v)", err).
		Try("it is damaged, or of a kind that lifereel cannot read; save it again as a PNG")
}
