package paint

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// cellsStandApart reports whether the frame's cells are masks on an opaque ground, and too far apart for two to cover
// much of one pixel. They can then go straight onto the pixels, one after another, and leave no seam.
func (f *readyFrame) cellsStandApart() bool {
	const (
		leastGap  = 0.6 // pixels
		mostPitch = 128 // which bounds the memory of a mask's coverage
	)
	l, v := f.Look, f.View
	isMasked := !v.Shaded() && v.pitch >= leastShapedPitch && l.Shape != Square && !l.Pens && !l.Fates
	isOpaque := l.background.A == 0xff && !f.matted()
	haveGaps := l.Shape != Blob && l.Gap*v.pitch >= leastGap && (!l.Honeycomb || l.Shape != Rounded)
	return isMasked && isOpaque && haveGaps && v.pitch <= mostPitch
}

// stampBand is [framePainter.drawBand] for cells that stand apart.
func (p *framePainter) stampBand(picture *image.NRGBA, dabs []dab, stamper *surface.Stamper) {
	area := p.band.area
	p.writeBand(picture, false)
	for i := range dabs {
		d := &dabs[i]
		coverage := stamper.Coverage(d.mask)
		whole := coverage.Rect.Add(image.Pt(int(d.left), int(d.top)))
		seen := whole.Intersect(area)
		if seen.Empty() {
			continue
		}
		width := whole.Dx()
		shares := coverage.Shares[(seen.Min.Y-whole.Min.Y)*width:][:seen.Dy()*width]
		pixels := picture.Pix[picture.PixOffset(seen.Min.X, seen.Min.Y):]
		if seen.Dx() == width {
			light.Stamp(pixels, picture.Stride, shares, width, d.color)
			continue
		}
		for y := range seen.Dy() {
			row := shares[y*width+seen.Min.X-whole.Min.X:][:seen.Dx()]
			light.Stamp(pixels[y*picture.Stride:], picture.Stride, row, len(row), d.color)
		}
	}
}
