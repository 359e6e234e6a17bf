package output

import (
	"context"
	"image"
	"io"
	"iter"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/pen"
	"github.com/lifereel/lifereel/render/encode"
)

// mostWholeBytes is the largest PNG that is drawn in one piece.
const mostWholeBytes = 1 << 26

func newPNGWriter(book *paint.Book, _ Output) pageWriter {
	png := encode.PNG{Title: book.Title, Description: book.Description, DPI: book.DPI}
	return func(ctx context.Context, p *Picture, w io.Writer) (pen.Effort, error) {
		return pen.Effort{}, png.EncodeBands(w, book.Size, book.Background.A == 0, p.bands(ctx, book))
	}
}

// WritePNG writes one page of a book.
func WritePNG(ctx context.Context, w io.Writer, book *paint.Book, p *Picture) error {
	_, err := newPNGWriter(book, Output{})(ctx, p, w)
	return err
}

// bands yields the picture: whole, so that other outputs can share it, unless it is too large.
func (p *Picture) bands(ctx context.Context, book *paint.Book) iter.Seq[image.Image] {
	return func(yield func(image.Image) bool) {
		if book.PageBytes() <= mostWholeBytes {
			yield(p.runsOrPixels())
			return
		}
		p.drawn = nil
		for band := range p.Painter.Bands(p.Page) {
			if ctx.Err() != nil || !yield(band) {
				return
			}
		}
	}
}
