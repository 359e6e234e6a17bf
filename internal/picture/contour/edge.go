package contour

import (
	"encoding/binary"
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// drawEdges draws a patch that the coast, the edge of a band or the terrain's limit may cross, a pixel at a time.
func (p *Painter) drawEdges(picture *image.NRGBA, between *patch) {
	knots, pixels := &between.knots, between.pixels
	cut := knots[0].cut || knots[1].cut || knots[2].cut || knots[3].cut
	step := 1 / float32(p.spacing)
	var left, right, here spot
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		down := float32(y-between.corner.Y) * step
		left.placeBetween(&knots[0].spot, &knots[2].spot, down)
		right.placeBetween(&knots[1].spot, &knots[3].spot, down)
		out := picture.Pix[picture.PixOffset(pixels.Min.X, y):][:4*pixels.Dx()]
		for x := pixels.Min.X; len(out) >= 4; x, out = x+1, out[4:] {
			here.placeBetween(&left, &right, float32(x-between.corner.X)*step)
			part := here.landShare()
			if p.terrain.hazy() {
				part = here.hazeShare()
			}
			if cut && part > 0 {
				part *= float32(min(p.terrain.insideLimit(image.Pt(x, y))+0.5, 1))
			}
			if part <= 0 {
				continue
			}
			if p.terrain.Tinted {
				p.findTint(between, image.Pt(x, y))
			}
			pixel := p.pixelAcrossBands(&here, grain[y&(grainSide-1)][x&(grainSide-1)])
			if part < 1 {
				pixel = p.cover(binary.LittleEndian.Uint32(out), pixel, part)
			}
			binary.LittleEndian.PutUint32(out, pixel)
		}
	}
}

// landShare returns how much of a pixel at the spot is land.
func (s *spot) landShare() float32 {
	switch {
	case s.inland():
		return 1
	case s.atSea() || s.landSteepness == 0:
		return 0
	}
	return 0.5 + s.land/s.landSteepness
}

// hazeShare is landShare where there is a haze. It starts slowly, since a little light looks like a lot.
func (s *spot) hazeShare() float32 {
	through := min(max(s.land/haze, 0), 1)
	eased := through * (2 - through)
	return eased * eased * (through + (1-through)*eased)
}

// findTint sets that of a pixel of a patch.
func (p *Painter) findTint(between *patch, pixel image.Point) {
	way := pixel.Sub(between.corner).Mul(whole).Div(p.spacing)
	above := between.knots[0].tint.toward(between.knots[1].tint, uint64(way.X))
	below := between.knots[2].tint.toward(between.knots[3].tint, uint64(way.X))
	p.tint = above.toward(below, uint64(way.Y))
}

// pixelAcrossBands mixes the bands that cross a pixel, each by its share.
func (p *Painter) pixelAcrossBands(s *spot, grain uint16) uint32 {
	const mostMixed = 8
	low, high := s.height-s.steepness/2, s.height+s.steepness/2
	first, last := int(p.scale.within(low)), int(p.scale.within(high))
	if first == last {
		return pixelOf(p.colorIn(s, first), grain)
	}
	last = min(last, first+mostMixed)
	var mix light.Color
	for band := first; band <= last; band++ {
		from, to := float32(band), float32(band+1)
		if band == first {
			from = low
		}
		if band == last && high < to+1 {
			to = high
		}
		s.height = (from + to) / 2
		mix = mix.Plus(light.OfOpaque(pixelOf(p.colorIn(s, band), grain)).Times(to - from))
	}
	return mix.Times(1 / mix.A).Pixel()
}
