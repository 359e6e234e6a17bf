package render

import (
	"encoding/binary"
	"image"
	"math"
)

// bandRows keeps a band of light within the processor's cache.
const bandRows = 16

// smoothPainter draws cells with smooth edges.
//
// Cells never overlap, so each adds its light to the pixels it covers, and the background fills
// whatever share of a pixel is left. Two cells that meet inside a pixel thus leave no seam.
type smoothPainter struct {
	picture *image.NRGBA
	bands   buckets
	band    band
	stamps  stampSet
	inks    [2][]light // by whether the view is shaded
}

// band is the light that has fallen on some rows of the canvas.
type band struct {
	pixels      []light
	width       int
	top, bottom int
}

func (b *band) row(y int) []light { return b.pixels[(y-b.top)*b.width:][:b.width] }

func (p *smoothPainter) draw(style Style, f *Frame) *image.NRGBA {
	v := f.view
	if p.picture == nil || p.picture.Rect.Size() != v.size {
		p.picture = image.NewNRGBA(image.Rectangle{Max: v.size})
		p.band = band{pixels: make([]light, bandRows*v.size.X), width: v.size.X}
	}
	inks, background := p.inksFor(style, v), linearOf(style.Colors.Ramp().Background)
	if !v.Shaded() {
		p.stamps.prepare(style.Shape, max(v.pitch*(1-style.Gap), 1))
	}
	count := (v.size.Y + bandRows - 1) / bandRows
	p.bands.fill(f.marks, count, func(m mark) (int, int) {
		top := v.top + float64(m.y)*v.pitch
		return floor((top - 1) / bandRows), floor((top + v.pitch + 1) / bandRows)
	})
	for number := range count {
		p.band.top, p.band.bottom = number*bandRows, min((number+1)*bandRows, v.size.Y)
		for _, m := range p.bands.group(number) {
			x, y := v.left+float64(m.x)*v.pitch, v.top+float64(m.y)*v.pitch
			if v.Shaded() {
				p.band.addRect(x, y, x+v.pitch, y+v.pitch, inks[m.ink].times(m.weight))
			} else {
				p.stamps.press(&p.band, x+v.pitch/2, y+v.pitch/2, inks[m.ink])
			}
		}
		p.band.develop(p.picture, background, v.Shaded() && background.luminance() > 0.3)
	}
	return p.picture
}

func (p *smoothPainter) inksFor(style Style, v View) []light {
	if v.Shaded() {
		for ramp := style.Colors.Ramp(); len(p.inks[1]) < 256; {
			p.inks[1] = append(p.inks[1], linearOf(ramp.At(float64(len(p.inks[1]))/255)))
		}
		return p.inks[1]
	}
	if p.inks[0] == nil {
		for _, shade := range style.Colors.Shades() {
			p.inks[0] = append(p.inks[0], linearOf(shade.Color))
		}
	}
	return p.inks[0]
}

// addRect adds ink to each pixel in proportion to the area of it that a rectangle covers.
func (b *band) addRect(left, top, right, bottom float64, ink light) {
	for y := max(floor(top), b.top); float64(y) < bottom && y < b.bottom; y++ {
		row, height := b.row(y), min(bottom, float64(y+1))-max(top, float64(y))
		for x := max(floor(left), 0); float64(x) < right && x < len(row); x++ {
			row[x] = row[x].plus(ink.times(float32(height * (min(right, float64(x+1)) - max(left, float64(x))))))
		}
	}
}

// develop lays the band over the background, writes it into the picture, and empties it. deepen
// strengthens faint coverage, which on a pale background would otherwise be too faint to see.
func (b *band) develop(picture *image.NRGBA, background light, deepen bool) {
	srgb := sharedSRGB()
	plain := srgb.opaque(background)
	for y := b.top; y < b.bottom; y++ {
		row, out := b.row(y), picture.Pix[picture.PixOffset(0, y):]
		for x, l := range row {
			pixel := plain
			if l.a > 0 {
				if deepen {
					l = l.times(1 / float32(math.Sqrt(float64(l.a))))
				}
				if l.a > 1 {
					l = l.times(1 / l.a)
				}
				pixel, row[x] = srgb.opaque(l.plus(background.times(max(1-l.a, 0)))), light{}
			}
			binary.LittleEndian.PutUint32(out[4*x:], pixel)
		}
	}
}
