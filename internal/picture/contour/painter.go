package contour

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Painter draws a terrain as pixels. It keeps its memory from one to the next, so each goroutine needs its own.
type Painter struct {
	terrain *Terrain
	scale   *Scale
	relief  relief
	spacing int
	// right and down are the ways to the next pixel, in samples.
	right, down surface.Point
	uncut       inner   // the places whose pixels are wholly within the terrain's limit
	steepest    float32 // of a band whose colours may be blended from knot to knot
	// upper and lower are the rows of knots around the pixels that are being drawn.
	upper, lower []knot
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
	p.right = t.inSamples(surface.Pt(1, 0))
	p.down = t.inSamples(surface.Pt(0, 1))
	p.uncut = inner(t.Limit.Inset(0.5 / t.limitScale()))
	p.steepest = math.MaxFloat32
	if !scale.Stepped() && !t.Tinted {
		p.steepest = scale.straight / float32(p.spacing)
	}
	p.relief.prepare(t, scale, lighting)
}

// Draw lays the land over an area of a picture. A pixel comes out the same whichever rows are drawn with it.
func (p *Painter) Draw(picture *image.NRGBA, area image.Rectangle, cover Cover) {
	p.cover = cover
	patches := (area.Dx() + p.spacing - 1) / p.spacing
	top := surface.Floor(float64(area.Min.Y)/float64(p.spacing)) * p.spacing
	p.lower = p.findKnots(p.lower, patches+1, area.Min.X, top)
	for ; top < area.Max.Y; top += p.spacing {
		p.upper, p.lower = p.lower, p.findKnots(p.upper, patches+1, area.Min.X, top+p.spacing)
		for i := range patches {
			between := patch{
				corner: image.Pt(area.Min.X+i*p.spacing, top),
				knots:  [4]*knot{&p.upper[i], &p.upper[i+1], &p.lower[i], &p.lower[i+1]},
			}
			between.pixels.Min = image.Pt(between.corner.X, max(top, area.Min.Y))
			between.pixels.Max = image.Pt(min(between.corner.X+p.spacing, area.Max.X), min(top+p.spacing, area.Max.Y))
			switch between.band() {
			case sea:
			case nearEdge:
				p.drawEdges(picture, &between)
			default:
				p.drawPlain(picture, &between)
			}
		}
	}
}

// patch is the pixels between four knots.
type patch struct {
	corner image.Point // where the first knot is
	knots  [4]*knot    // in reading order
	pixels image.Rectangle
}

// band returns the one that all the patch's knots have, or else nearEdge.
func (p *patch) band() int32 {
	band := p.knots[0].band
	if p.knots[1].band != band || p.knots[2].band != band || p.knots[3].band != band {
		return nearEdge
	}
	return band
}

// drawPlain draws a patch by blending the colours of its knots.
func (p *Painter) drawPlain(picture *image.NRGBA, between *patch) {
	knots, pixels := &between.knots, between.pixels
	side, unit := uint64(p.spacing), uint64(whole/(p.spacing*p.spacing))
	start, width := picture.PixOffset(pixels.Min.X, pixels.Min.Y), pixels.Dx()
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		down := uint64(y - between.corner.Y)
		left := unit * (knots[0].color*(side-down) + knots[2].color*down)
		right := unit * (knots[1].color*(side-down) + knots[3].color*down)
		// A lane that falls borrows from the next, which the sum pays back.
		blended, step := left*side, right-left
		out, grains := picture.Pix[start:][:4*width], &grain[y&(grainSide-1)]
		for x := pixels.Min.X; len(out) >= 4; x++ {
			binary.LittleEndian.PutUint32(out, pixelOf(blended, grains[x&(grainSide-1)]))
			blended += step
			out = out[4:]
		}
		start += picture.Stride
	}
}

// colorIn returns the blend that a spot has if it is in a band.
func (p *Painter) colorIn(s *spot, band int) uint64 {
	switch {
	case p.terrain.Tinted:
		return p.tint.in(int(s.light * whole))
	case !p.scale.Stepped():
		tones := p.scale.along(p.scale.within(s.height) - float32(band))
		return tones.in(int(s.light * whole))
	}
	lit := s.light
	if p.relief.strength > 0 {
		lit += p.relief.onStep(s, band)
	}
	return p.scale.tones[band].in(int(lit * whole))
}
