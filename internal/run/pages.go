package run

import (
	"context"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
)

// A browser holds all of a web page.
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
	s := &pagesSink{base, surface.NewPDF(base.file, p.Book.Paper)}
	base.end = s.document.Close
	return s
}

// newEncoder leaves all the work to be done in order, so that only one page's shapes are in memory.
func (s *pagesSink) newEncoder() encoder {
	return func(_ context.Context, j *job) (func() error, error) {
		page := j.page
		return func() error { return s.addPage(page) }, nil
	}
}

func (s *pagesSink) addPage(page paint.Page) error {
	layers, err := page.Layers()
	if err != nil {
		return s.out.Blame(err)
	}
	return s.document.AddPage(layers)
}
