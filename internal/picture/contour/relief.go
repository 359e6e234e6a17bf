package contour

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Lighting is how a terrain is lit. The zero value leaves every colour as it is.
type Lighting struct {
	Relief float64 // from 0 to 1
	// From is where the light comes from, in degrees clockwise from the top of the canvas.
	From float64
	// Shine makes high ground luminous, from 0 to 1.
	Shine float64
}

// vector is a slope or a direction on the canvas.
type vector struct{ x, y float32 }

func (v vector) times(k float32) vector { return vector{v.x * k, v.y * k} }
func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y} }
func (v vector) dot(w vector) float32   { return v.x*w.x + v.y*w.y }
func (v vector) length() float32        { return sqrt(v.dot(v)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// relief lights the terrain of one frame.
//
// A gradient is lit as hills. Steps are lit as sheets that lie on one another: each has a bright rim where it faces
// the light, and is darkened by however much its surroundings, on the side of the light, stand above it.
type relief struct {
	strength, shine float32
	toLight         vector
	rise            float32 // 1 if high levels stand high, or −1
	// Slopes are multiplied by these pixels, to give hills a height that suits their width.
	shoreHeight, levelHeight float32
	shoreWidth               float32 // in land, over which the coast rounds off; 0 if levels fall to it anyway
	inlandSteepness          float32 // of the ground where cells are denser, as a share of the shore's
	// Of steps: their heights blurred, how far toward the light those are read, and the width of a rim in pixels.
	surroundings plane
	lean         surface.Point
	rim          float32
	lowestSheet  int // the band that lies on no other, and so has no rim
	room         []float32
}

func (r *relief) prepare(t *Terrain, scale *Scale, lighting Lighting) {
	toLight := surface.Pt(0, -1).Turned(lighting.From)
	soft := float32(t.Softness * t.pitch())
	r.strength = float32(lighting.Relief)
	r.shine = float32(lighting.Shine)
	r.toLight = vector{float32(toLight.X), float32(toLight.Y)}
	r.rise = 1
	r.inlandSteepness = 0
	r.rim = 0
	r.shoreHeight = 1.2 * soft
	r.shoreWidth = float32(min(4*t.Coast, 0.4))
	switch t.Form {
	case Sinking:
		r.rise = -1
		r.inlandSteepness = 0.22
		r.levelHeight = 12 * soft
	case Sweeping:
		r.levelHeight = max(9*soft, float32(t.Span*t.pitch()/4))
	case Heaped, Valued:
		r.levelHeight = 7 * soft
		r.shoreWidth = 0
	}
	if r.strength > 0 && scale.Stepped() {
		shadow := max(t.Softness, t.Span/220)
		r.lean = t.inSamples(toLight.Times(shadow * t.pitch() * (0.4 + lighting.Relief)))
		r.rim = max(float32(shadow*t.pitch())/5, 1)
		r.lowestSheet = int(scale.lowest)
		if r.rise < 0 {
			r.lowestSheet = int(scale.highest)
		}
		r.blurSteps(t, scale, max(shadow, 1))
	}
}

// blurSteps finds the mean band around each sample.
func (r *relief) blurSteps(t *Terrain, scale *Scale, deviation float64) {
	r.surroundings.reset(t.Size)
	stride := r.surroundings.stride()
	for y := range t.Size.Y {
		row := r.surroundings.row(y)
		for x := range row {
			i := (y+border)*stride + x + border
			slope := vector{t.ground[i+1].level - t.ground[i-1].level,
				t.ground[i+stride].level - t.ground[i-stride].level}
			height, spread := scale.height(t.ground[i].level), scale.gain*slope.length()/2
			row[x] = meanBand(scale.within(height-spread/2), scale.within(height+spread/2))
		}
	}
	r.surroundings.blur(deviation, &r.room)
}

// meanBand returns the mean of the whole parts of the heights between two, which are not negative.
func meanBand(from, to float32) float32 {
	first, last := float32(int(from)), float32(int(to))
	if first == last {
		return first
	}
	between := (last - first - 1) * (first + last) / 2
	return (first*(first+1-from) + between + last*(to-last)) / (to - from)
}

// hills returns the light on the ground at a place, given how its land and its level rise from pixel to pixel.
// It runs from −1 to 1, and is 0 on the flat.
func (r *relief) hills(here ground, land, level vector, stepped bool) float32 {
	const onSteps = 0.25 // a step is nearly flat
	slope := level.times(r.rise * r.levelHeight)
	steepness := r.inlandSteepness
	if stepped {
		slope = slope.times(onSteps)
		steepness *= onSteps
	}
	if here.land < r.shoreWidth {
		steepness += (1 - steepness) * (1 - max(here.land, 0)/r.shoreWidth)
	}
	if steepness > 0 {
		slope = slope.plus(land.times(2 * steepness * r.shoreHeight / r.shoreWidth))
	}
	slope = slope.times(0.35 + r.strength)
	upright := 1 / sqrt(1+slope.dot(slope))
	facing := -slope.dot(r.toLight) * upright
	return r.strength * (1.1*facing + 0.6*(upright-1) + 1.1*gloss(facing, upright))
}

// gloss returns the highlight on ground that leans toward the light by some sine, and is upright by some cosine.
func gloss(facing, upright float32) float32 {
	const sine, cosine = 0.5, 0.866 // of the slope that mirrors the light
	mirror := sine*facing + cosine*upright
	for range 5 {
		mirror *= mirror
	}
	const onFlat = 0.01
	if mirror < onFlat {
		return 0
	}
	return mirror - onFlat
}

// glow returns the light that ground of some level gives off. Low ground is dimmed, or the picture would only pale.
func (r *relief) glow(level float32) float32 {
	if r.rise < 0 {
		level = 1 - level
	}
	return r.shine * (1.5*level*level*level - 0.6)
}

// clearance returns how many pixels a spot must be from the band below, and from that above, to be clear of their
// edges and of any rim.
func (r *relief) clearance() (below, above float32) {
	if r.rise < 0 {
		return 0.5, max(r.rim, 0.5)
	}
	return max(r.rim, 0.5), 0.5
}

// onStep returns the light that its surroundings and its rim add at a spot, if it is in a band.
func (r *relief) onStep(k *spot, band int) float32 {
	above := r.rise * (k.surroundings - float32(band))
	var light float32
	if above > 0 {
		light = -1.7 * above / (0.7 + above)
	} else {
		light = -0.3 * above / (0.7 - above)
	}
	fromEdge := k.height - float32(band)
	if r.rise < 0 {
		fromEdge = 1 - fromEdge
	}
	if width := r.rim * k.steepness; fromEdge < width && band != r.lowestSheet {
		light += k.facing * (1 - fromEdge/width)
	}
	return r.strength * light
}
