package contour

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// knot is all that colours one place on the canvas. Knots are worked out every few pixels, and blended in between.
type knot struct {
	land, landSteepness float32 // a steepness is the rise from one pixel to the next
	height, steepness   float32 // on the scale, though not kept within it
	light               float32
	// Only for steps in relief: the mean band toward the light, and how squarely the nearest rim faces the light.
	surroundings, facing float32
}

func (k *knot) toward(to *knot, t float32) knot {
	return knot{
		land:          k.land + t*(to.land-k.land),
		landSteepness: k.landSteepness + t*(to.landSteepness-k.landSteepness),
		height:        k.height + t*(to.height-k.height),
		steepness:     k.steepness + t*(to.steepness-k.steepness),
		light:         k.light + t*(to.light-k.light),
		surroundings:  k.surroundings + t*(to.surroundings-k.surroundings),
		facing:        k.facing + t*(to.facing-k.facing),
	}
}

// atSea and inland report whether a pixel at the knot is wholly so.
func (k *knot) atSea() bool  { return 2*k.land < -k.landSteepness }
func (k *knot) inland() bool { return 2*k.land > k.landSteepness }

// knotSpacing returns the pixels between knots at which straight lines stray from the spline by about a tenth of one.
func knotSpacing(t *Terrain) int {
	const widest = 16
	return min(max(surface.Round(math.Sqrt(t.Softness*t.pitch())), 1), widest)
}

// knotRow is the knots along one row of pixels.
type knotRow struct {
	knots []knot
	tints []tones // of each, if the terrain is tinted
}

func (r *knotRow) resize(count int) {
	r.knots = slices.Grow(r.knots[:0], count)[:count]
	r.tints = slices.Grow(r.tints[:0], count)[:count]
}

// findKnots fills a row of them, from the centre of some pixel.
func (p *Painter) findKnots(row knotRow, x, y int) {
	t, scale, r := p.terrain, p.scale, &p.relief
	right, down := t.inSamples(surface.Pt(1, 0)), t.inSamples(surface.Pt(0, 1))
	perPixel := func(across, along float32) vector {
		return vector{across*float32(right.X) + along*float32(right.Y), across*float32(down.X) + along*float32(down.Y)}
	}
	start := t.inSamples(surface.Pt(float64(x)+0.5, float64(y)+0.5).Minus(t.Origin))
	for i := range row.knots {
		at := start.Plus(right.Times(float64(i * p.spacing)))
		here, across, along := t.slopeAt(at)
		land, level := perPixel(across.land, along.land), perPixel(across.level, along.level)
		steepness := level.length()
		if t.Tinted {
			row.tints[i] = t.tintAt(at)
		}
		k := &row.knots[i]
		*k = knot{land: here.land, landSteepness: land.length(), height: scale.height(here.level)}
		k.steepness = scale.gain * steepness
		k.light = r.glow(here.level)
		if r.strength == 0 {
			continue
		}
		k.light += r.hills(here, land, level, scale.Stepped())
		if scale.Stepped() {
			k.surroundings = r.surroundings.at(at.Plus(r.lean))
			k.facing = -r.rise * level.dot(r.toLight) / (steepness + trace)
		}
	}
}
