package paint

import (
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// cellsStandApart reports whether the frame's cells are on an opaque ground, and too far apart for two to cover much of
// one pixel. They can then go straight onto the pixels, one after another, and leave no seam.
func (f *readyFrame) cellsStandApart() bool {
	const (
		leastGap  = 0.6 // pixels
		mostPitch = 128 // which bounds the memory of a mask's coverage
	)
	l, v := f.Look, f.View
	isShaped := !v.Shaded() && v.pitch >= leastShapedPitch && v.pitch <= mostPitch && !l.Pens && !l.Fates
	isOpaque := l.background.A == 0xff && !f.matted()
	cornersOverlap := l.Honeycomb && (l.Shape == Square || l.Shape == Rounded)
	haveGaps := l.Shape != Blob && !cornersOverlap && l.Gap*v.pitch >= leastGap
	return isShaped && isOpaque && (haveGaps || l.boxy(v))
}

// stampBand is [framePainter.drawBand] for cells that stand apart.
func (p *framePainter) stampBand(picture *image.NRGBA, dabs []dab, stamper *surface.Stamper) {
	p.writeBand(picture, false)
	for i := range dabs {
		d := &dabs[i]
		if d.mask == nil {
			p.stampBox(picture, d)
			continue
		}
		coverage := stamper.Coverage(d.mask)
		p.stamp(picture, coverage.Rect.Add(image.Pt(int(d.left), int(d.top))), coverage.Shares, d.color)
	}
}

// stampBox covers each pixel by the area of it that is in a box.
func (p *framePainter) stampBox(picture *image.NRGBA, d *dab) {
	left := int(math.Floor(float64(d.left)))
	width := int(math.Ceil(float64(d.right))) - left
	top := max(int(math.Floor(float64(d.top))), p.band.area.Min.Y)
	bottom := min(int(math.Ceil(float64(d.bottom))), p.band.area.Max.Y)
	if width <= 0 || bottom <= top {
		return
	}
	stride := light.Padded(width)
	p.shares = slices.Grow(p.shares[:0], (bottom-top+1)*stride)[:(bottom-top+1)*stride]
	across, shares := p.shares[:stride], p.shares[stride:]
	clear(across[width:])
	for x := range width {
		across[x] = 1
	}
	across[0] = overlap(left, d.left, d.right)
	across[width-1] = overlap(left+width-1, d.left, d.right)
	for y := top; y < bottom; y++ {
		copy(shares[(y-top)*stride:], across)
	}
	for _, y := range [2]int{top, bottom - 1} {
		down, row := overlap(y, d.top, d.bottom), shares[(y-top)*stride:][:width]
		for x := range row {
			row[x] = across[x] * down
		}
	}
	p.stamp(picture, image.Rect(left, top, left+stride, bottom), shares, d.color)
}

// overlap returns how much of a pixel lies between two places that it touches.
func overlap(pixel int, from, to float32) float32 {
	return min(to, float32(pixel+1)) - max(from, float32(pixel))
}

// stamp lays a colour over whatever part of an area is in the band, given a share for each pixel of the area.
func (p *framePainter) stamp(picture *image.NRGBA, area image.Rectangle, shares []float32, c light.Color) {
	seen, width := area.Intersect(p.band.area), area.Dx()
	if seen.Empty() {
		return
	}
	shares = shares[(seen.Min.Y-area.Min.Y)*width:][:seen.Dy()*width]
	pixels := picture.Pix[picture.PixOffset(seen.Min.X, seen.Min.Y):]
	if seen.Dx() == width {
		light.Stamp(pixels, picture.Stride, shares, width, c)
		return
	}
	for y := range seen.Dy() {
		row := shares[y*width+seen.Min.X-area.Min.X:][:seen.Dx()]
		light.Stamp(pixels[y*picture.Stride:], picture.Stride, row, len(row), c)
	}
}
