package output

import (
	"context"
	"image"
	"math/big"
	"path/filepath"

	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/runs"
	"github.com/lifereel/lifereel/internal/replay"
)

// Sink is an output in the making. Nothing has its final name until Commit, except the frames of a sequence.
type Sink interface {
	// Finish ends the output, and describes it.
	Finish(ctx context.Context) (Result, error)
	Commit() error
	// Discard removes whatever has not been committed. It must always be called.
	Discard()
}

// ListeningSink is a sink that reads the run for itself.
type ListeningSink interface {
	Sink
	// Listen has a cursor for each run of each shot.
	Listen(ctx context.Context, runs []*replay.Cursor, progress replay.Progress) error
}

// PictureSink is a sink that takes pictures.
type PictureSink interface {
	Sink
	// Wants reports whether the sink has any use for the picture of some frames. No frames stand for the still.
	Wants(frames Span) bool
	// NewEncoder returns an encoder for the use of one goroutine.
	NewEncoder() Encoder
}

// Encoder does the part of a sink's work that can be done in any order. It returns the rest, or nil;
// that is called for one picture at a time, in order.
type Encoder func(ctx context.Context, p *Picture) (inOrder func() error, err error)

// Picture is a page on its way to the sinks.
type Picture struct {
	Page       paint.Page
	Frames     Span // that show it; none for the still
	Generation *big.Int
	Number     int            // counts the pictures of the render
	Painter    *paint.Painter // of the goroutine that has it
	drawn      image.Image
	runs       *runs.Image
}

// pixels draws the page, once for all the sinks. The result is valid until the painter's next picture.
func (p *Picture) pixels() image.Image {
	if p.drawn == nil {
		p.drawn = p.Painter.Draw(p.Page)
	}
	return p.drawn
}

// runsOrPixels is [Picture.pixels], but gives runs of colour if it can, which PNG and GIF take much faster.
func (p *Picture) runsOrPixels() image.Image {
	if p.runs == nil {
		p.runs = p.Painter.DrawRuns(p.Page)
	}
	if p.runs != nil {
		return p.runs
	}
	return p.pixels()
}

// Release lets go of the page, once every encoder has had it.
func (p *Picture) Release() {
	p.Page = paint.Page{}
	p.drawn = nil
	p.runs = nil
}

// Open starts the output.
func (o Output) Open(ctx context.Context, w *Work) (Sink, error) {
	if o.Sequence() {
		return openSequence(ctx, o, w)
	}
	base := &fileSink{out: o, work: w}
	var err error
	if base.file, err = atomicfile.Create(base.path()); err != nil {
		return nil, err
	}
	if o.Still() {
		return &stillSink{base}, nil
	}
	sink, err := o.Format.open(ctx, base)
	if err != nil {
		base.Discard()
		return nil, err
	}
	return sink, nil
}

// fileSink is an output that is one file. A format's sink embeds it.
type fileSink struct {
	out  Output
	work *Work
	file *atomicfile.File
	end  func() error // writes whatever comes last; may be nil

	plotted plotted
}

func (s *fileSink) path() string {
	if s.work.Scratch != "" {
		return filepath.Join(s.work.Scratch, filepath.Base(s.out.Path))
	}
	return s.out.Path
}

func (s *fileSink) Wants(frames Span) bool { return s.out.Animated() == (frames.Length() > 0) }

func (s *fileSink) Finish(context.Context) (Result, error) {
	if s.end != nil {
		if err := s.end(); err != nil {
			return Result{}, err
		}
	}
	result := s.out.Expect(s.work)
	result.Bytes = s.file.Size()
	result.Plot = s.plotted.millimetres(s.work)
	return result, nil
}

func (s *fileSink) Commit() error { return s.file.Commit(true) }

func (s *fileSink) Discard() { s.file.Discard() }
