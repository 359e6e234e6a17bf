package run

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/web"
	"github.com/lifereel/lifereel/render/encode"
	"github.com/lifereel/lifereel/sonify"
)

// htmlSink is a web page that plays the frames and the sound.
type htmlSink struct {
	*fileSink
	book   *paint.Book
	page   *web.Film
	pixels relay[[]uint8]
}

func (p *Plan) newHTMLSink(ctx context.Context, base *fileSink, score *sonify.Score) (sink, error) {
	name := strings.TrimSuffix(filepath.Base(base.out.Path), filepath.Ext(base.out.Path))
	page, err := web.NewFilm(base.file, web.Header{
		Title: cmp.Or(p.Scene.Title, name),
		Width: p.Book.Size.X, Height: p.Book.Size.Y, Frames: p.Frames, FPS: bigint.Float(p.Clock.FPS),
	}, p.Book.Background, p.Book.Palette)
	const soundBytesASecond = 44100 * 4 * 4 / 3
	if seconds := bigint.Float(p.Clock.FrameStart(p.Frames)); err == nil && p.Scene.Audible(base.out) {
		if seconds*soundBytesASecond > maxDocumentBytes {
			return nil, tooLargeToOpen(base.out)
		}
		err = page.Sound(func(w io.Writer) error { return p.writeSound(ctx, w, score, seconds) })
	}
	base.end = page.Close
	return &htmlSink{fileSink: base, book: p.Book, page: page}, err
}

func (s *htmlSink) newEncoder() encoder {
	// A whole picture this often keeps a jump, or a step back, quick.
	const wholeEvery = 24
	var png encode.PNG
	return func(ctx context.Context, j *job) (func() error, error) {
		picture, whole := j.picture(), true
		before, err := s.pixels.swap(ctx, j, slices.Clone(pixelsIn(picture)))
		if err != nil {
			return nil, err
		}
		if j.number%wholeEvery != 0 && s.book.Background.A > 0 {
			picture, whole = changes(picture, before)
		}
		var file bytes.Buffer
		err = png.EncodeBands(&file, s.book.Size, !whole || s.book.Background.A == 0, slices.Values([]image.Image{picture}))
		return func() error {
			if s.file.Size() > maxDocumentBytes {
				return tooLargeToOpen(s.out)
			}
			return s.page.Picture(j.first, j.Generation, whole, file.Bytes())
		}, err
	}
}

func pixelsIn(picture image.Image) []uint8 {
	if paletted, ok := picture.(*image.Paletted); ok {
		return paletted.Pix
	}
	return picture.(*image.NRGBA).Pix
}

// changes returns a picture that is transparent wherever it has the same pixels as before. If that would
// not make it smaller, it returns the picture itself, and true. It overwrites before.
func changes(picture image.Image, before []uint8) (_ image.Image, whole bool) {
	now, size, blank := pixelsIn(picture), 4, uint32(0)
	var result image.Image = &image.NRGBA{Pix: before, Stride: 4 * picture.Bounds().Dx(), Rect: picture.Bounds()}
	if paletted, ok := picture.(*image.Paletted); ok {
		size, blank = 1, uint32(len(paletted.Palette))
		result = &image.Paletted{Pix: before, Stride: paletted.Stride, Rect: paletted.Rect, Palette: append(slices.Clone(paletted.Palette), color.NRGBA{})}
	}
	// Both sizes go with how often a pixel differs from the one to its left.
	read := func(pixels []uint8, i int) uint32 {
		if size == 1 {
			return uint32(pixels[i])
		}
		return binary.LittleEndian.Uint32(pixels[i:])
	}
	var edges, ownEdges int
	var left, ownLeft uint32
	for i := 0; i < len(now); i += size {
		own := read(now, i)
		pixel := own
		if own == read(before, i) {
			pixel = blank
		}
		if size == 1 {
			before[i] = uint8(pixel)
		} else {
			binary.LittleEndian.PutUint32(before[i:], pixel)
		}
		if pixel != left {
			edges, left = edges+1, pixel
		}
		if own != ownLeft {
			ownEdges, ownLeft = ownEdges+1, own
		}
	}
	if 4*edges > 3*ownEdges {
		return picture, true
	}
	return result, false
}
