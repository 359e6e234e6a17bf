package run

import (
	"context"
	"fmt"
	"math/big"
	"path/filepath"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/render/encode"
	"github.com/lifereel/lifereel/sonify"
)

func (p *Plan) animation() encode.Animation {
	return encode.Animation{Size: p.Book.Size, FPS: p.Clock.FPS, Duration: p.Clock.Duration(), Title: p.Scene.Title, Background: p.Book.Background, DPI: p.Book.DPI}
}

type gifSink struct {
	*fileSink
	gif      *encode.GIF
	pictures relay[*encode.GIFImage]
}

func (p *Plan) newGIFSink(base *fileSink) (sink, error) {
	gif, err := encode.NewGIF(base.file, p.animation(), p.Book.Palette)
	base.end = gif.Close
	return &gifSink{fileSink: base, gif: gif}, err
}

func (s *gifSink) newEncoder() encoder {
	compressor := s.gif.NewCompressor()
	return func(ctx context.Context, j *job) (func() error, error) {
		now, err := compressor.Index(j.picture())
		if err != nil {
			return nil, err
		}
		before, err := s.pictures.swap(ctx, j, now)
		if err != nil {
			return nil, err
		}
		frame := compressor.Compress(now, before)
		return func() error { return s.gif.Write(frame, j.frames) }, nil
	}
}

type apngSink struct {
	*fileSink
	apng *encode.APNG
}

func (p *Plan) newAPNGSink(base *fileSink) (sink, error) {
	if p.Clock.FPS.Cmp(big.NewRat(encode.MaxAPNGRate, 1)) > 0 {
		p.options.warn(fmt.Sprintf("browsers play an APNG at up to %d frames a second, so %s leaves some out and "+
			"shows the rest for longer; a video keeps them all", encode.MaxAPNGRate, filepath.Base(base.out.Path)))
	}
	apng, err := encode.NewAPNG(base.file, p.animation())
	base.end = apng.Close
	return &apngSink{base, apng}, err
}

func (s *apngSink) newEncoder() encoder {
	compressor := s.apng.NewCompressor()
	return func(_ context.Context, j *job) (func() error, error) {
		frame, err := compressor.Compress(j.picture())
		return func() error { return s.apng.Write(frame, j.frames) }, err
	}
}

type videoSink struct {
	*fileSink
	video *encode.Video
	sound *atomicfile.File // never committed
}

func (p *Plan) newVideoSink(ctx context.Context, base *fileSink, score *sonify.Score) (_ sink, err error) {
	s, options := &videoSink{fileSink: base}, encode.VideoOptions{WebM: base.out.Format == scene.WebM, Loss: p.economy.loss, Hurry: p.options.Draft}
	if p.Scene.Audible(base.out) {
		if s.sound, err = atomicfile.Create(p.options.pathOf(base.out)); err != nil {
			return nil, err
		}
		options.Sound, err = s.sound.TempName(), p.writeSound(ctx, s.sound, score, bigint.Float(p.Clock.FrameStart(p.Frames)))
	}
	if err == nil {
		s.video, err = encode.NewVideo(ctx, base.file.TempName(), p.animation(), options)
	}
	if err != nil && s.sound != nil {
		s.sound.Discard()
	}
	base.end = s.video.Close
	return s, err
}

func (s *videoSink) newEncoder() encoder {
	return func(_ context.Context, j *job) (func() error, error) {
		frame, err := s.video.Convert(j.picture())
		return func() error { return s.video.Write(frame, j.frames) }, err
	}
}

// discard waits for ffmpeg, which could otherwise make the file again after it was removed.
func (s *videoSink) discard() {
	_ = s.video.Close() // the first error is the one to report
	if s.sound != nil {
		s.sound.Discard()
	}
	s.fileSink.discard()
}
