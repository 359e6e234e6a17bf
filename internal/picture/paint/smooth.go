package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

const (
	// bandRows keeps a band of light within the processor's cache.
	bandRows = 16
	// stripBands is how many bands have their cells gathered at once.
	stripBands = 16
)

// drawSmooth draws the part of the frame that lies in a picture.
func (p *framePainter) drawSmooth(picture *image.NRGBA, stamper *surface.Stamper) {
	area := p.frame.View.Area.Intersect(picture.Rect)
	if final := p.frame.finalRows(area); final > 0 && !p.frame.alone {
		drawn := p.frame.drawnRows()
		area.Min.Y += drawn.restore(picture, p.frame.Frame, final)
		defer drawn.keep(picture, p.frame.Frame, final)
	}
	for top := area.Min.Y; top < area.Max.Y; top += stripBands * bandRows {
		strip := image.Rect(area.Min.X, top, area.Max.X, min(top+stripBands*bandRows, area.Max.Y))
		p.gather(strip, stamper)
		for number := 0; top+number*bandRows < strip.Max.Y; number++ {
			bandTop := top + number*bandRows
			p.band.cover(image.Rect(area.Min.X, bandTop, area.Max.X, min(bandTop+bandRows, strip.Max.Y)))
			if p.frame.cellsStandApart() {
				p.stampBand(picture, p.dabs[number], stamper)
			} else {
				p.drawBand(picture, p.dabs[number], stamper)
			}
		}
	}
}

// drawBand draws the band's area of a picture, given its dabs.
func (p *framePainter) drawBand(picture *image.NRGBA, dabs []dab, stamper *surface.Stamper) {
	for i := range dabs {
		p.add(&p.band, &dabs[i], stamper)
	}
	if !p.frame.matted() {
		p.writeBand(picture, len(dabs) > 0)
		return
	}
	p.fading.cover(p.band.area)
	for _, d := range dabs {
		if d.faded > 0 {
			d.color = light.Color{A: d.color.A * d.faded}
			p.add(&p.fading, &d, stamper)
		}
	}
	p.writeMattedBand(picture, len(dabs) > 0)
}

// gather sorts the dabs of a strip into its bands.
func (p *framePainter) gather(strip image.Rectangle, stamper *surface.Stamper) {
	f := p.frame
	l, v := f.Look, f.View
	for i := range p.dabs {
		p.dabs[i] = p.dabs[i][:0]
	}
	boxy := l.boxy(v)
	gap := f.pixelGap()
	stroke := l.stroke(v)
	plain := v.Shaded() || v.pitch < leastShapedPitch || v.Upright() && l.Shape == Square && !l.Pens && !l.Fates
	reach := surface.BoxOf(strip).Inset(-stroke)
	letsGlowThrough := l.letsGlowThrough()
	f.shapedSpots(reach, func(s *spot, side float64) {
		d := dab{color: s.color, faded: s.faded}
		if letsGlowThrough && s.faded > 0 {
			d.color, d.faded = l.seeThrough(s)
		}
		box := surface.Around(s.at, 2*side+2, 2*side+2)
		switch {
		case !box.Overlaps(reach):
			return
		case boxy:
			across := snapped(v.origin.X, v.pitch, s.sample.X, gap)
			down := snapped(v.origin.Y, v.pitch, s.sample.Y, gap)
			box = surface.BoxOf(image.Rect(across.first, down.first, across.end, down.end))
			box = surface.Around(box.Centre(), box.Width()*s.size, box.Height()*s.size)
		case plain:
			side = f.covered(s, side)
			box = surface.Around(s.at, side, side)
		default:
			shape := surface.Shape{Outline: l.outlines[s.variant], At: s.at, Scale: side, Angle: v.angle}
			if s.size < 1 {
				shape.Scale = l.recurring(side * s.size)
			} else if l.joins(s) {
				shape, d.color = f.joined(s, shape)
			}
			var corner image.Point
			d.mask, corner = stamper.Mask(shape, stroke)
			box = surface.BoxOf(image.Rectangle{Min: corner, Max: corner.Add(d.mask.Size)})
		}
		d.left, d.right = float32(box.Left), float32(box.Right)
		d.top, d.bottom = float32(box.Top), float32(box.Bottom)
		firstBand := max(int(box.Top)-strip.Min.Y, 0) / bandRows
		lastBand := min((int(box.Bottom)-strip.Min.Y)/bandRows, stripBands-1)
		for number := firstBand; number <= lastBand; number++ {
			p.dabs[number] = append(p.dabs[number], d)
		}
	})
}

// recurring rounds up the width of a cell that is not whole, so that its stamp serves others. The tones of a halftone
// need finer steps than a fade does.
func (l *Look) recurring(pixels float64) float64 {
	steps := 8.0
	if l.Sized() {
		steps = 32
	}
	return math.Ceil(steps*pixels) / steps
}

// letsGlowThrough reports whether a glow shows through trails.
func (l *Look) letsGlowThrough() bool { return l.faint && l.Glow > 0 }

// seeThrough returns a faded colour without the background that is in it. Over the background it looks the same, and
// over a glow it leaves no dark hole. faded is the share of the background that could not be taken out.
func (l *Look) seeThrough(s *spot) (c light.Color, faded float32) {
	const trace = 1e-6 // of light, so that black can be divided by
	c, ground := s.color, light.Of(l.background)
	share := min(s.faded, c.R/(ground.R+trace), c.G/(ground.G+trace), c.B/(ground.B+trace))
	return c.Plus(ground.Times(-share)), (s.faded - share) / (1 - share + trace)
}

// add adds a dab's light to a band.
func (p *framePainter) add(b *band, d *dab, stamper *surface.Stamper) {
	switch l := p.frame.Look; {
	case d.mask == nil:
		b.addBox(d)
	case l.Pens && l.Shape == Blob:
		b.maxMask(d)
	case !p.frame.View.Moving && b.suitsGrid(d): // a moving camera uses a mask too seldom to make a grid of it
		b.addCoverage(d, stamper.Coverage(d.mask))
	default:
		b.addMask(d)
	}
}

// deepens reports whether faint coverage must be made stronger, since it would not be seen on a pale background.
func (f *Frame) deepens() bool {
	return f.View.Shaded() && light.Of(f.Look.background).Luminance() > 0.3
}

// writeBand lays the band over the background and the glow, writes it into the picture, and empties it.
func (p *framePainter) writeBand(picture *image.NRGBA, inked bool) {
	b, background := &p.band, light.Of(p.frame.Look.background)
	deepen := p.frame.deepens()
	for y := b.area.Min.Y; y < b.area.Max.Y; y++ {
		row, out := b.row(y), picture.Pix[picture.PixOffset(b.area.Min.X, y):][:4*b.area.Dx()]
		if p.frame.glow.step > 0 {
			p.frame.glow.writeRow(y, out)
		} else {
			fillPixels(out, background.Pixel())
		}
		if !inked {
			continue
		}
		if deepen {
			deepenRow(row)
		}
		if background.A == 1 {
			light.Flatten(out, row)
		} else {
			flattenOverGlass(out, row)
		}
	}
}

func deepenRow(row []light.Color) {
	for x, c := range row {
		if c.A > 0 {
			row[x] = c.Times(1 / float32(math.Sqrt(float64(c.A))))
		}
	}
}

// flattenOverGlass is [light.Flatten] for pixels that need not be opaque.
func flattenOverGlass(pixels []uint8, row []light.Color) {
	var last light.Color
	var lastGround color.NRGBA
	var pixel uint32
	for x, c := range row {
		if c.A == 0 {
			continue
		}
		ground := color.NRGBA{pixels[4*x], pixels[4*x+1], pixels[4*x+2], pixels[4*x+3]}
		if c != last || ground != lastGround {
			last, lastGround = c, ground
			pixel = c.Times(1 / max(c.A, 1)).Over(light.Of(ground)).Pixel()
		}
		binary.LittleEndian.PutUint32(pixels[4*x:], pixel)
	}
	clear(row)
}
