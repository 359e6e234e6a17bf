package output

import (
	"cmp"
	"context"
	"image"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/pen"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

func newPDFWriter(book *paint.Book, out Output) pageWriter {
	return vectorWriter(book, out, paint.Page.Layers, surface.WritePDF)
}

func checkPDFSize(_ Output, size image.Point, dpi float64) error {
	const screenDPI, millimetresToAnInch, rounding = 96, 25.4, 0.1
	longest := float64(max(size.X, size.Y)) / cmp.Or(dpi, screenDPI) * millimetresToAnInch
	if longest > surface.MaxPDFMillimetres+rounding {
		return mistake.New("a PDF's page cannot be more than 5.08 m on a side",
			"choose a smaller canvas, and have the shop enlarge it")
	}
	return nil
}

// pagedSink is a PDF with a page for each frame.
type pagedSink struct {
	*fileSink
	document *surface.PDF
}

func openPagedPDF(_ context.Context, base *fileSink) (Sink, error) {
	s := &pagedSink{base, surface.NewPDF(base.file, base.work.Book.Paper)}
	base.end = s.document.Close
	return s, nil
}

// NewEncoder leaves all the work to be done in order, so that only one page's shapes are in memory.
func (s *pagedSink) NewEncoder() Encoder {
	return func(_ context.Context, p *Picture) (func() error, error) {
		page := p.Page
		return func() error { return s.addPage(page) }, nil
	}
}

func (s *pagedSink) addPage(page paint.Page) error {
	layers, err := page.Layers()
	if err != nil {
		return s.out.Blame(err)
	}
	s.plotted.add(pen.Measure(layers))
	return s.document.AddPage(layers)
}
