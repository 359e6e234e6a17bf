package output

import (
	"context"
	"image"
	"io"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/pen"
	"github.com/lifereel/lifereel/internal/picture/solid"
)

// newSTLWriter writes the solid of a page that has one frame.
func newSTLWriter(_ *paint.Book, out Output) pageWriter {
	return func(ctx context.Context, p *Picture, w io.Writer) (pen.Effort, error) {
		err := solid.WriteSTL(interruptibleWriter{ctx, w}, p.Page.Frames[0].Model(), out.Print)
		if mistake.Is(err) {
			err = out.Blame(err)
		}
		return pen.Effort{}, err
	}
}

func amendSTL(r *Result, _ *Work) { r.Size = image.Point{} }
