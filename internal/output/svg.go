package output

import (
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

func newSVGWriter(book *paint.Book, out Output) pageWriter {
	return vectorWriter(book, out, paint.Page.PlotterLayers, surface.WriteSVG)
}
