package surface

import (
	"image"
	"slices"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// filler makes the masks of filled shapes. It takes the spans straight from gg's own rasteriser, since painting them
// and reading them back would double the cost, and a moving camera needs new masks for every frame.
type filler struct {
	rasterizer raster.Rasterizer
	start      fixed.Point26_6 // of the outline that is open
	isOpen     bool
	spans      []light.Span
	ends       []int32
}

func (f *filler) mask(path Path, offset Point, size image.Point) *Mask {
	f.rasterizer.UseNonZeroWinding = true
	f.rasterizer.SetBounds(size.X, size.Y)
	f.isOpen = false
	trace(f, path, offset)
	f.ClosePath()
	f.spans = f.spans[:0]
	f.ends = make([]int32, 1, size.Y+1)
	f.rasterizer.Rasterize(f)
	f.endRowsAbove(size.Y)
	return &Mask{Size: size, spans: slices.Clone(f.spans), ends: f.ends}
}

func fixedPoint(x, y float64) fixed.Point26_6 {
	return fixed.Point26_6{X: fixed.Int26_6(64 * x), Y: fixed.Int26_6(64 * y)}
}

func (f *filler) MoveTo(x, y float64) {
	f.ClosePath()
	f.start = fixedPoint(x, y)
	f.isOpen = true
	f.rasterizer.Start(f.start)
}

func (f *filler) LineTo(x, y float64) {
	if !f.isOpen {
		f.MoveTo(x, y)
		return
	}
	f.rasterizer.Add1(fixedPoint(x, y))
}

func (f *filler) ClosePath() {
	if f.isOpen {
		f.rasterizer.Add1(f.start)
	}
}

// Paint takes the rasteriser's spans, which come in reading order.
func (f *filler) Paint(spans []raster.Span, _ bool) {
	for _, s := range spans {
		f.endRowsAbove(s.Y)
		span := light.Span{First: int32(s.X0), End: int32(s.X1), Coverage: float32(s.Alpha>>8) / 255}
		row := f.spans[f.ends[s.Y]:]
		switch last := len(row) - 1; {
		case span.Coverage == 0:
		case last >= 0 && row[last].End == span.First && row[last].Coverage == span.Coverage:
			row[last].End = span.End
		default:
			f.spans = append(f.spans, span)
		}
	}
}

func (f *filler) endRowsAbove(y int) {
	for len(f.ends) <= y {
		f.ends = append(f.ends, int32(len(f.spans)))
	}
}
