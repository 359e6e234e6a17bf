package run

import (
	"context"
	"image"
	"io"

	"github.com/lifereel/lifereel/internal/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/surface"
	"github.com/lifereel/lifereel/render/encode"
)

// mostWholeBytes is the largest PNG that is drawn in one piece.
const mostWholeBytes = 1 << 26

// newStillWriter returns a function that writes a page as one file, for the use of one goroutine.
func newStillWriter(book *paint.Book, out scene.Output) func(context.Context, *job, io.Writer) error {
	png := encode.PNG{Title: book.Title, DPI: book.DPI}
	return func(ctx context.Context, j *job, w io.Writer) error {
		if out.Format == scene.PNG {
			return png.EncodeBands(w, book.Size, book.Background.A == 0, func(yield func(image.Image) bool) {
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
			})
		}
		layers, err := j.page.Layers()
		switch {
		case err != nil:
			return out.Blame(err)
		case out.Format == scene.SVG:
			return surface.WriteSVG(w, book.Paper, layers)
		}
		document := surface.NewPDF(book.Paper)
		document.AddPage(layers)
		return document.Write(w)
	}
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
