package output

import (
	"context"
	"io"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/pen"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// pageWriter writes a picture as one file, and returns what any pens do in it. Each goroutine needs its own.
type pageWriter func(ctx context.Context, p *Picture, w io.Writer) (pen.Effort, error)

// stillSink is one picture of the last generation.
type stillSink struct{ *fileSink }

func (s *stillSink) NewEncoder() Encoder {
	write := s.out.Format.newPageWriter(s.work.Book, s.out)
	return func(ctx context.Context, p *Picture) (func() error, error) {
		effort, err := write(ctx, p, s.file)
		s.plotted.add(effort)
		return nil, err
	}
}

// layerMaker returns a page as layers of shapes.
type layerMaker func(paint.Page) ([]surface.Layer, error)

// layerWriter writes layers of shapes as one file.
type layerWriter func(io.Writer, surface.Paper, []surface.Layer) error

// vectorWriter returns the page writer of a format that holds shapes.
func vectorWriter(book *paint.Book, out Output, layersOf layerMaker, write layerWriter) pageWriter {
	return func(ctx context.Context, p *Picture, w io.Writer) (pen.Effort, error) {
		layers, err := layersOf(p.Page)
		if err != nil {
			return pen.Effort{}, out.Blame(err)
		}
		return pen.Measure(layers), write(interruptibleWriter{ctx, w}, book.Paper, layers)
	}
}

// interruptibleWriter fails once its context is done, which stops a large vector file part of the way.
type interruptibleWriter struct {
	ctx context.Context
	w   io.Writer
}

func (w interruptibleWriter) Write(data []byte) (int, error) {
	if err := context.Cause(w.ctx); err != nil {
		return 0, err
	}
	return w.w.Write(data)
}
