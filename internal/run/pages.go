package run

import (
	"context"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/surface"
	"github.com/lifereel/lifereel/internal/units"
)

// A PDF is held in memory until it ends, and a browser holds all of a web page.
const maxDocumentBytes = 250_000_000

func tooLargeToOpen(out scene.Output) error {
	return out.Blame(mistake.Newf("%s would take more than %s", out.Path, units.FileSize(maxDocumentBytes)).
		Try("shorten the piece, use a smaller canvas, or write an .mp4"))
}

// pagesSink is a PDF with a page for each frame.
type pagesSink struct {
	*fileSink
	document *surface.PDF
}

func (p *Plan) newPagesSink(base *fileSink) sink {
	s := &pagesSink{base, surface.NewPDF(p.Book.Paper)}
	base.end = func() error { return s.document.Write(base.file) }
	return s
}

func (s *pagesSink) newEncoder() encoder {
	return func(_ context.Context, j *job) (func() error, error) {
		layers, err := j.page.Layers()
		if err != nil {
			return nil, s.out.Blame(err)
		}
		return func() error {
			if s.document.AddPage(layers); s.document.Bytes > maxDocumentBytes {
				return tooLargeToOpen(s.out)
			}
			return nil
		}, nil
	}
}
