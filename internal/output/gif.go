package output

import (
	"context"
	"math/big"
	"path/filepath"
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
	gif, err := encode.NewGIF(base.file, base.work.animation(), base.work.Book.Palette)
	if err != nil {
		return nil, err
	}
	base.end = gif.Close
	return &gifSink{fileSink: base, gif: gif}, nil
}

func (s *gifSink) NewEncoder() Encoder {
	compressor := s.gif.NewCompressor()
	return func(ctx context.Context, p *Picture) (func() error, error) {
		now, err := compressor.Index(p.pixels())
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
