package run

import (
	"context"
	"image"
	"io"
	"iter"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/render/encode"
)

// mostWholeBytes is the largest PNG that is drawn in one piece.
const mostWholeBytes = 1 << 26

// newStillWriter returns a function that writes a page as one file, for the use of one goroutine.
func newStillWriter(book *paint.Book, out scene.Output) func(context.Context, *job, io.Writer) error {
	png := encode.PNG{Title: book.Title, DPI: book.DPI}
	return func(ctx context.Context, j *job, w io.Writer) error {
		if out.Format == scene.PNG {
			return png.EncodeBands(w, book.Size, book.Background.A == 0, bandsOf(ctx, book, j))
		}
		layers, err := j.page.Layers()
		if err != nil {
			return out.Blame(err)
		}
		if out.Format == scene.SVG {
			return surface.WriteSVG(interruptibleWriter{ctx, w}, book.Paper, layers)
		}
		return surface.WritePDF(interruptibleWriter{ctx, w}, book.Paper, layers)
	}
}

// bandsOf yields a job's picture: whole, so that other outputs can share it, unless it is too large.
func bandsOf(ctx context.Context, book *paint.Book, j *job) iter.Seq[image.Image] {
	return func(yield func(image.Image) bool) {
		if book.PageBytes() <= mostWholeBytes {
			yield(j.picture())
			return
		}
		j.drawn = nil
		for band := range j.painter.Bands(j.page) {
			if ctx.Err() != nil || !yield(band) {
				return
			}
		}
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

// stillSink is one picture of the last generation.
type stillSink struct {
	*fileSink
	book *paint.Book
}

func (s *stillSink) newEncoder() encoder {
	write := newStillWriter(s.book, s.out)
	return func(ctx context.Context, j *job) (func() error, error) { return nil, write(ctx, j, s.file) }
}
