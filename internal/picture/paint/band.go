package paint

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// dab is a spot that is ready to go onto a band: a mask at the box's corner, or else the box.
type dab struct {
	left, top, right, bottom float32
	color                    light.Color
	mask                     *surface.Mask
	faded                    float32 // as a spot's
}

// band is the light that has fallen on some pixels.
//
// Each cell adds its light to the pixels that it covers, and the background fills whatever share of a
// pixel is left. Two cells that meet inside a pixel thus leave no seam.
type band struct {
	pixels []light.Color
	area   image.Rectangle
}

func (b *band) row(y int) []light.Color { return b.pixels[(y-b.area.Min.Y)*b.area.Dx():][:b.area.Dx()] }

// cover moves an empty band to an area of at most bandRows.
func (b *band) cover(area image.Rectangle) {
	b.area = area
	if len(b.pixels) < bandRows*area.Dx() {
		b.pixels = make([]light.Color, bandRows*area.Dx())
	}
}

// suitsGrid reports whether a dab's mask is so small that its spans would be short, and has room in the band's width
// for its coverage.
func (b *band) suitsGrid(d *dab) bool {
	const widest = 64
	return d.mask.Size.X <= widest && int(d.left) >= b.area.Min.X && int(d.right)+light.Group <= b.area.Max.X
}

func (b *band) addCoverage(d *dab, coverage *surface.Coverage) {
	area := coverage.Rect.Add(image.Pt(int(d.left), int(d.top)))
	top, bottom := max(area.Min.Y, b.area.Min.Y), min(area.Max.Y, b.area.Max.Y)
	if top >= bottom {
		return
	}
	shares := coverage.Shares[(top-area.Min.Y)*area.Dx() : (bottom-area.Min.Y)*area.Dx()]
	first := (top-b.area.Min.Y)*b.area.Dx() + area.Min.X - b.area.Min.X
	light.AddShares(b.pixels[first:], b.area.Dx(), shares, area.Dx(), d.color)
}

func (b *band) addMask(d *dab) {
	left, top := int(d.left)-b.area.Min.X, int(d.top)
	for y := max(top, b.area.Min.Y); y < min(top+d.mask.Size.Y, b.area.Max.Y); y++ {
		light.AddSpans(b.row(y), d.mask.Row(y-top), left, d.color)
	}
}

// maxMask is addMask for strokes whose ends lie over each other: a pixel takes whichever covers it most.
func (b *band) maxMask(d *dab) {
	left, top := int(d.left)-b.area.Min.X, int(d.top)
	for y := max(top, b.area.Min.Y); y < min(top+d.mask.Size.Y, b.area.Max.Y); y++ {
		row := b.row(y)
		for _, span := range d.mask.Row(y - top) {
			part := d.color.Times(span.Coverage)
			for x := max(left+int(span.First), 0); x < min(left+int(span.End), len(row)); x++ {
				if part.A > row[x].A {
					row[x] = part
				}
			}
		}
	}
}

// addBox adds a colour to each pixel in proportion to the area of it that a box covers.
func (b *band) addBox(d *dab) {
	left, right := max(d.left-float32(b.area.Min.X), 0), min(d.right-float32(b.area.Min.X), float32(b.area.Dx()))
	top, bottom := max(d.top, float32(b.area.Min.Y)), min(d.bottom, float32(b.area.Max.Y))
	if left >= right || top >= bottom {
		return
	}
	first, last := int32(left), int32(min(int(right), b.area.Dx()-1))
	spans := []light.Span{
		{First: first, End: first + 1, Coverage: min(right, float32(first+1)) - left},
		{First: first + 1, End: last, Coverage: 1},
		{First: max(last, first+1), End: last + 1, Coverage: right - float32(last)},
	}
	for y := int(top); float32(y) < bottom; y++ {
		light.AddSpans(b.row(y), spans, 0, d.color.Times(min(bottom, float32(y+1))-max(top, float32(y))))
	}
}
