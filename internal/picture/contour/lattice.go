package contour

import (
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// spot is all that colours one place on the canvas.
type spot struct {
	land, landSteepness float32 // a steepness is the rise from one pixel to the next
	height, steepness   float32 // on the scale, though not kept within it
	light               float32
	// Only for steps in relief: the mean band toward the light, and how squarely the nearest rim faces the light.
	surroundings, facing float32
}

// placeBetween makes the spot one that is some way from one to another.
func (s *spot) placeBetween(from, to *spot, t float32) {
	s.land = from.land + t*(to.land-from.land)
	s.landSteepness = from.landSteepness + t*(to.landSteepness-from.landSteepness)
	s.height = from.height + t*(to.height-from.height)
	s.steepness = from.steepness + t*(to.steepness-from.steepness)
	s.light = from.light + t*(to.light-from.light)
	s.surroundings = from.surroundings + t*(to.surroundings-from.surroundings)
	s.facing = from.facing + t*(to.facing-from.facing)
}

// atSea and inland report whether a pixel at the spot is wholly so.
func (s *spot) atSea() bool  { return 2*s.land < -s.landSteepness }
func (s *spot) inland() bool { return 2*s.land > s.landSteepness }

// knot is a spot that is worked out from the terrain. There is one every few pixels, and those between are blended.
type knot struct {
	spot
	// band is the one that the knot lies well within, or else sea or nearEdge. Between four knots of one band it is
	// enough to blend their colours.
	band  int32
	color uint64 // in fine lanes, if it has a band
	cut   bool   // the terrain's limit takes some of its pixel
	tint  tones  // if the terrain is tinted
}

const sea, nearEdge = -1, -2

// knotSpacing returns the pixels between knots, a power of two at which straight lines stray from the spline by at
// most a quarter of one.
func knotSpacing(t *Terrain) int {
	const widest = 16 // so that the weights of a patch's corners are whole
	spacing := 1
	for spacing < widest && float64(4*spacing*spacing) <= 2*t.Softness*t.pitch() {
		spacing *= 2
	}
	return spacing
}

// findKnots returns a row of so many, from the centre of some pixel, in the memory of another.
func (p *Painter) findKnots(row []knot, count, x, y int) []knot {
	row = slices.Grow(row[:0], count)[:count]
	t := p.terrain
	start := t.inSamples(surface.Pt(float64(x)+0.5, float64(y)+0.5).Minus(t.Origin))
	for i := range row {
		at := start.Plus(p.right.Times(float64(i * p.spacing)))
		k := &row[i]
		p.findSpot(&k.spot, at)
		if t.Tinted {
			k.tint = t.tintAt(at)
		}
		k.cut = !p.uncut.holds(at)
		k.band = p.bandOf(k)
		if k.band >= 0 {
			p.tint = k.tint
			k.color = p.colorIn(&k.spot, int(k.band)) >> weightBits & fineLanes
		}
	}
	return row
}

func (p *Painter) findSpot(s *spot, at surface.Point) {
	scale, r := p.scale, &p.relief
	here, across, down := p.terrain.slopeAt(at)
	land, level := p.perPixel(across.land, down.land), p.perPixel(across.level, down.level)
	steepness := level.length()
	s.land = here.land
	s.landSteepness = land.length()
	s.height = scale.height(here.level)
	s.steepness = scale.gain * steepness
	s.light = r.glow(here.level)
	if r.strength == 0 {
		return
	}
	s.light += r.hills(here, land, level, scale.Stepped())
	if scale.Stepped() {
		s.surroundings = r.surroundings.at(at.Plus(r.lean))
		s.facing = -r.rise * level.dot(r.toLight) / (steepness + trace)
	}
}

// perPixel returns a slope on the canvas, given the rise from one sample to the next.
func (p *Painter) perPixel(across, down float32) vector {
	return vector{
		across*float32(p.right.X) + down*float32(p.right.Y),
		across*float32(p.down.X) + down*float32(p.down.Y),
	}
}

func (p *Painter) bandOf(k *knot) int32 {
	if k.atSea() {
		return sea
	}
	below, above := p.relief.clearance()
	low, high := p.scale.within(k.height-below*k.steepness), p.scale.within(k.height+above*k.steepness)
	if p.terrain.hazy() && k.land < haze {
		return nearEdge
	}
	if k.cut || !k.inland() || int32(low) != int32(high) || k.steepness > p.steepest {
		return nearEdge
	}
	return int32(low)
}

// inner is a box whose sides are within it.
type inner surface.Box

func (b inner) holds(p surface.Point) bool {
	return p.X >= b.Left && p.X <= b.Right && p.Y >= b.Top && p.Y <= b.Bottom
}
