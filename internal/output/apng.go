package output

import (
	"context"
	"fmt"
	"math/big"
	"path/filepath"

	"github.com/lifereel/lifereel/render/encode"
)

func amendAPNG(r *Result, w *Work) { r.Frames = int(w.animation().APNGFrames()) }

type apngSink struct {
	*fileSink
	apng *encode.APNG
}

func openAPNG(_ context.Context, base *fileSink) (Sink, error) {
	if base.work.Time.FPS().Cmp(big.NewRat(encode.MaxAPNGRate, 1)) > 0 {
		base.work.Warn(fmt.Sprintf("browsers play an APNG at up to %d frames a second, so %s leaves some out and "+
			"shows the rest for longer; a video keeps them all", encode.MaxAPNGRate, filepath.Base(base.out.Path)))
	}
	apng, err := encode.NewAPNG(base.file, base.work.animation())
	if err != nil {
		return nil, err
	}
	base.end = apng.Close
	return &apngSink{base, apng}, nil
}

func (s *apngSink) NewEncoder() Encoder {
	compressor := s.apng.NewCompressor()
	return func(_ context.Context, p *Picture) (func() error, error) {
		frame, err := compressor.Compress(p.pixels())
		return func() error { return s.apng.Write(frame, p.Frames.Length()) }, err
	}
}
