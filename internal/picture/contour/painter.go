package contour

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Painter draws a terrain as pixels. It keeps its memory from one to the next, so each goroutine needs its own.
type Painter struct {
	terrain *Terrain
	scale   *Scale
	relief  relief
	spacing int
	// upper and lower are the rows of knots around the pixels that are being drawn.
	upper, lower knotRow
	tint         tones // of the pixel that is being drawn, if the terrain is tinted
	cover        Cover
}

// Cover returns a pixel after an opaque one has taken a part of it.
type Cover func(under, top uint32, part float32) uint32

// Prepare makes the painter ready for a terrain that has settled.
func (p *Painter) Prepare(t *Terrain, scale *Scale, lighting Lighting) {
	p.terrain = t
	p.scale = scale
	p.spacing = knotSpacing(t)
	p.relief.prepare(t, scale, lighting)
}

// Draw lays the land over an area of a picture. A pixel comes out the same whichever rows are drawn with it.
func (p *Painter) Draw(picture *image.NRGBA, area image.Rectangle, cover Cover) {
	p.cover = cover
	count := area.Dx()/p.spacing + 2
	p.upper.resize(count)
	p.lower.resize(count)
	top := surface.Floor(float64(area.Min.Y)/float64(p.spacing)) * p.spacing
	p.findKnots(p.lower, area.Min.X, top)
	for ; top < area.Max.Y; top += p.spacing {
		p.upper, p.lower = p.lower, p.upper
		p.findKnots(p.lower, area.Min.X, top+p.spacing)
		for i := 0; i*p.spacing < area.Dx(); i++ {
			corner := image.Pt(area.Min.X+i*p.spacing, top)
			p.drawPatch(picture, corner, area, i)
		}
	}
}

// drawPatch draws the pixels of an area that lie between four knots. The first is at a corner, and has some index.
func (p *Painter) drawPatch(picture *image.NRGBA, corner image.Point, area image.Rectangle, i int) {
	knots := [4]*knot{&p.upper.knots[i], &p.upper.knots[i+1], &p.lower.knots[i], &p.lower.knots[i+1]}
	if knots[0].atSea() && knots[1].atSea() && knots[2].atSea() && knots[3].atSea() {
		return
	}
	patch := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(p.spacing, p.spacing))}.Intersect(area)
	toLimit := p.terrain.insideLimit(corner)
	cut := toLimit < float64(2*p.spacing)
	band, plain := p.plainBand(knots)
	step := 1 / float32(p.spacing)
	for y := patch.Min.Y; y < patch.Max.Y; y++ {
		down := float32(y-corner.Y) * step
		left, right := knots[0].toward(knots[2], down), knots[1].toward(knots[3], down)
		out := picture.Pix[picture.PixOffset(patch.Min.X, y):][:4*patch.Dx()]
		for x := patch.Min.X; len(out) >= 4; x, out = x+1, out[4:] {
			k := left.toward(&right, float32(x-corner.X)*step)
			if p.terrain.Tinted {
				p.findTint(i, image.Pt(x, y).Sub(corner))
			}
			if plain && !cut {
				binary.LittleEndian.PutUint32(out, p.pixelIn(&k, band, grainAt(x, y)))
			} else {
				p.drawEdge(out, &k, image.Pt(x, y), cut)
			}
		}
	}
}

// findTint sets that of a pixel, some way into the patch that has an index.
func (p *Painter) findTint(i int, way image.Point) {
	right, down := uint64(way.X*whole/p.spacing), uint64(way.Y*whole/p.spacing)
	above := p.upper.tints[i].toward(p.upper.tints[i+1], right)
	below := p.lower.tints[i].toward(p.lower.tints[i+1], right)
	p.tint = above.toward(below, down)
}

func grainAt(x, y int) uint16 { return grain[y&(grainSide-1)][x&(grainSide-1)] }

// plainBand returns the band that every pixel between some knots is wholly in, or false if there is none.
func (p *Painter) plainBand(knots [4]*knot) (band int, plain bool) {
	band = int(p.scale.within(knots[0].height))
	for _, k := range knots {
		low, high := p.scale.within(k.height-k.steepness/2), p.scale.within(k.height+k.steepness/2)
		if !k.inland() || int(low) != band || int(high) != band {
			return 0, false
		}
	}
	return band, true
}

// pixelIn returns the colour that a knot has if it is in a band.
func (p *Painter) pixelIn(k *knot, band int, grain uint16) uint32 {
	s, lit := p.scale, k.light
	if p.terrain.Tinted {
		return pixelOf(p.tint.in(int(lit*whole)), grain)
	}
	if s.Stepped() {
		if p.relief.strength > 0 {
			lit += p.relief.onStep(k, band)
		}
		return pixelOf(s.tones[band%len(s.tones)].in(int(lit*whole)), grain)
	}
	along := int((s.within(k.height)-float32(band))*(gradientStops<<belowPixel)) + int(grain)
	stop := min(max(along>>belowPixel, 0), gradientStops)
	return pixelOf(s.tones[stop].in(int(lit*whole)), grain)
}

// drawEdge draws a pixel that the coast, the edge of a band or, if it is cut, the terrain's limit may cross.
func (p *Painter) drawEdge(out []uint8, k *knot, at image.Point, cut bool) {
	if k.atSea() {
		return
	}
	part := float32(1)
	if !k.inland() && k.landSteepness > 0 {
		part = 0.5 + k.land/k.landSteepness
	}
	if cut {
		part *= float32(min(p.terrain.insideLimit(at)+0.5, 1))
	}
	if part <= 0 {
		return
	}
	pixel := p.pixelAcrossBands(k, grainAt(at.X, at.Y))
	if part < 1 {
		pixel = p.cover(binary.LittleEndian.Uint32(out), pixel, part)
	}
	binary.LittleEndian.PutUint32(out, pixel)
}

// pixelAcrossBands mixes the bands that cross a pixel, each by its share.
func (p *Painter) pixelAcrossBands(k *knot, grain uint16) uint32 {
	const mostMixed = 8
	low, high := k.height-k.steepness/2, k.height+k.steepness/2
	first, last := int(p.scale.within(low)), int(p.scale.within(high))
	if first == last {
		return p.pixelIn(k, first, grain)
	}
	last = min(last, first+mostMixed)
	var mix light.Color
	for band := first; band <= last; band++ {
		from, to := float32(band), float32(band+1)
		if band == first {
			from = low
		}
		if band == last {
			to = min(high, to+1)
		}
		middle := *k
		middle.height = (from + to) / 2
		mix = mix.Plus(light.OfOpaque(p.pixelIn(&middle, band, grain)).Times(to - from))
	}
	return mix.Times(1 / mix.A).Pixel()
}

// insideLimit returns how many pixels inside the terrain's limit the centre of a pixel is.
func (s *Spec) insideLimit(pixel image.Point) float64 {
	at := s.inSamples(surface.Pt(float64(pixel.X)+0.5, float64(pixel.Y)+0.5).Minus(s.Origin))
	nearest := min(at.X-s.Limit.Left, s.Limit.Right-at.X, at.Y-s.Limit.Top, s.Limit.Bottom-at.Y)
	return nearest * math.Abs(s.Across.X*s.Down.Y-s.Across.Y*s.Down.X) / s.pitch()
}
