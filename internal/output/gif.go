package output

import (
	"context"
	"image"
	"image/color"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/render/encode"
)

func checkGIFRate(o Output, fps *big.Rat) error {
	if fps.Cmp(big.NewRat(encode.MaxGIFRate, 1)) > 0 {
		return mistake.Newf("a GIF cannot play at %s frames per second", rateInWords(fps)).
			Try("use %d or less, or write %s.mp4 instead", encode.MaxGIFRate, o.stem())
	}
	return nil
}

// stem returns the output's name without its folder or its extension.
func (o Output) stem() string { return strings.TrimSuffix(filepath.Base(o.Path), filepath.Ext(o.Path)) }

type gifSink struct {
	*fileSink
	gif      *encode.GIF
	previous handover[*encode.GIFImage]
}

func openGIF(_ context.Context, base *fileSink) (Sink, error) {
	book := base.work.Book
	palette := book.Palette
	if book.Varied {
		palette = color.Palette{book.Background}
	}
	gif, err := encode.NewGIF(base.file, base.work.animation(), palette)
	if err != nil {
		return nil, err
	}
	base.end = gif.Close
	if book.Varied {
		return &variedGIFSink{fileSink: base, gif: gif}, nil
	}
	return &gifSink{fileSink: base, gif: gif}, nil
}

func (s *gifSink) NewEncoder() Encoder {
	compressor := s.gif.NewCompressor()
	return func(ctx context.Context, p *Picture) (func() error, error) {
		now, err := compressor.Index(p.runsOrPixels())
		if err != nil {
			return nil, err
		}
		before, err := s.previous.swap(ctx, p.Number, now)
		if err != nil {
			return nil, err
		}
		frame := compressor.Compress(now, before)
		return func() error { return s.gif.Write(frame, p.Frames.Length()) }, nil
	}
}

// variedGIFSink is a GIF in which each frame has its own palette.
type variedGIFSink struct {
	*fileSink
	gif      *encode.GIF
	previous handover[image.Image]
}

func (s *variedGIFSink) NewEncoder() Encoder {
	compressor := s.gif.NewCompressor()
	return func(ctx context.Context, p *Picture) (func() error, error) {
		now := *p.pixels().(*image.NRGBA)
		now.Pix = slices.Clone(now.Pix)
		before, err := s.previous.swap(ctx, p.Number, &now)
		if err != nil {
			return nil, err
		}
		frame, err := compressor.CompressInOwnColors(&now, before)
		return func() error { return s.gif.Write(frame, p.Frames.Length()) }, err
	}
}
