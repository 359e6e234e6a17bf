package output

import (
	"context"
	"fmt"
	"image"

	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/output/outside"
	"github.com/lifereel/lifereel/render/encode"
)

// container is a kind of file that ffmpeg writes.
type container struct {
	encoders outside.Encoders
	options  encode.VideoOptions
}

var (
	mp4  = container{encoders: outside.MP4}
	webM = container{outside.WebM, encode.VideoOptions{WebM: true}}
	mov  = container{outside.MOV, encode.VideoOptions{ProRes: true}}
)

// amendVideo allows for the padding of an odd side.
func amendVideo(r *Result, _ *Work) { r.Size = r.Size.Add(image.Pt(r.Size.X%2, r.Size.Y%2)) }

func checkVideoSize(o Output, size image.Point, dpi float64) error {
	if max(size.X, size.Y) > encode.MaxVideoSide {
		return framesTooLarge(o, size)
	}
	return checkFilmSize(o, size, dpi)
}

func (c container) checkEncoders(o Output) error {
	if err := c.encoders.Needed(o.Audible).Check(); err != nil {
		return fmt.Errorf("cannot make %s: %w", o.Path, err)
	}
	return nil
}

type videoSink struct {
	*fileSink
	video *encode.Video
	sound *atomicfile.File // never committed; nil for a silent film
}

func (c container) open(ctx context.Context, base *fileSink) (Sink, error) {
	s := &videoSink{fileSink: base}
	if err := s.start(ctx, c); err != nil {
		s.discardSound()
		return nil, err
	}
	base.end = s.video.Close
	return s, nil
}

func (s *videoSink) start(ctx context.Context, c container) (err error) {
	options := c.options
	options.Loss = s.work.Loss
	options.Hurry = s.work.Hurry
	options.Brisk = !s.out.Best
	if s.out.Audible {
		if s.sound, err = atomicfile.Create(s.path()); err != nil {
			return err
		}
		if err := s.work.WriteSound(ctx, s.sound, s.work.FilmSeconds()); err != nil {
			return err
		}
		options.Sound = s.sound.TempName()
	}
	s.video, err = encode.NewVideoWithChapters(ctx, s.file.TempName(), s.work.animation(), options, s.work.Chapters)
	return err
}

func (s *videoSink) NewEncoder() Encoder {
	return func(_ context.Context, p *Picture) (func() error, error) {
		frame, err := s.video.Convert(p.pixels())
		return func() error { return s.video.Write(frame, p.Frames.Length()) }, err
	}
}

// Discard waits for ffmpeg, which could otherwise make the file again after it was removed.
func (s *videoSink) Discard() {
	_ = s.video.Close() // the first error is the one to report
	s.discardSound()
	s.fileSink.Discard()
}

func (s *videoSink) discardSound() {
	if s.sound != nil {
		s.sound.Discard()
	}
}
