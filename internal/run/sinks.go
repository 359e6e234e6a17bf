package run

import (
	"bytes"
	"context"
	"image"
	"io"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/atomicfile"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/render/encode"
	"github.com/lifereel/lifereel/sonify"
)

func (p *Plan) newSink(ctx context.Context, out scene.Output, score *sonify.Score) (sink, error) {
	if out.Sequence() {
		return &sequenceSink{output: out, frames: p.Frames, title: p.Scene.Title}, nil
	}
	file, err := atomicfile.Create(out.Path)
	if err != nil {
		return nil, err
	}
	base := &fileSink{file: file, result: Result{Output: out}}
	var s sink = base
	switch out.Format {
	case scene.PNG:
		base.result.Frames, s = 1, &stillSink{base, p.Scene.Title}
	case scene.GIF:
		base.result.Frames = p.Frames
		s, err = p.newGIFSink(base)
	case scene.MIDI:
		for _, notes := range score.Notes() {
			base.result.Notes += notes
		}
		err = score.WriteMIDI(file)
	case scene.RLE:
		err = p.savePattern(ctx, file, pattern.File.WriteRLE)
	case scene.Cells:
		err = p.savePattern(ctx, file, pattern.File.WritePlaintext)
	}
	if err != nil {
		file.Discard()
		return nil, err
	}
	return s, nil
}

// savePattern writes the last generation.
func (p *Plan) savePattern(ctx context.Context, w io.Writer, write func(pattern.File, io.Writer) error) error {
	r, err := p.newReplay()
	if err != nil {
		return err
	}
	cells, err := r.at(ctx, p.Clock.To)
	if err != nil {
		return err
	}
	return write(pattern.File{Title: p.Scene.Title, Cells: cells, Rule: p.Scene.Rule, Generation: p.Clock.To}, w)
}

// fileSink is an output that is one file.
type fileSink struct {
	file   *atomicfile.File
	result Result
}

func (s *fileSink) finish() (Result, error) {
	s.result.Bytes = s.file.Size()
	return s.result, s.file.Commit(true)
}

func (s *fileSink) discard() { s.file.Discard() }

// stillSink is one picture of the last generation.
type stillSink struct {
	*fileSink
	title string
}

func (s *stillSink) newEncoder() encoder {
	return func(sh shot, picture image.Image) (func() error, error) {
		if !sh.still {
			return nil, nil
		}
		return nil, (&encode.PNG{Title: s.title}).Encode(s.file, picture)
	}
}

// sequenceSink is a PNG file for each frame.
type sequenceSink struct {
	output scene.Output
	frames int
	title  string
	bytes  atomic.Int64
}

func (s *sequenceSink) newEncoder() encoder {
	png := encode.PNG{Title: s.title}
	var encoded bytes.Buffer
	return func(sh shot, picture image.Image) (func() error, error) {
		if sh.frames == 0 {
			return nil, nil
		}
		encoded.Reset()
		if err := png.Encode(&encoded, picture); err != nil {
			return nil, err
		}
		for frame := sh.first; frame < sh.first+sh.frames; frame++ {
			size, err := atomicfile.Write(s.output.FramePath(frame), false, func(w io.Writer) error {
				_, err := w.Write(encoded.Bytes())
				return err
			})
			if err != nil {
				return nil, err
			}
			s.bytes.Add(size)
		}
		return nil, nil
	}
}

func (s *sequenceSink) finish() (Result, error) {
	return Result{Output: s.output, Bytes: s.bytes.Load(), Frames: s.frames}, nil
}

func (s *sequenceSink) discard() {}

type gifSink struct {
	*fileSink
	gif *encode.GIF
}

func (p *Plan) newGIFSink(base *fileSink) (sink, error) {
	animation := encode.Animation{Size: p.View.Size(), FPS: p.Clock.FPS, Duration: p.Clock.Duration(), Title: p.Scene.Title}
	gif, err := encode.NewGIF(base.file, animation, p.Scene.Style.Palette(p.View))
	return &gifSink{base, gif}, err
}

func (s *gifSink) newEncoder() encoder {
	compressor := s.gif.NewCompressor()
	return func(sh shot, picture image.Image) (func() error, error) {
		if sh.frames == 0 {
			return nil, nil
		}
		frame, err := compressor.Compress(picture)
		return func() error {
			for range sh.frames {
				if err := s.gif.Write(frame); err != nil {
					return err
				}
			}
			return nil
		}, err
	}
}

func (s *gifSink) finish() (Result, error) {
	if err := s.gif.Close(); err != nil {
		return Result{}, err
	}
	return s.fileSink.finish()
}
