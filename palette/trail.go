package palette

import (
	"image/color"
	"math"
	"slices"
	"sort"
)

// Distances in OkLab.
const (
	// livingLead is how much further from the background the living are than a faint trail.
	livingLead = 0.12
	// leastReach keeps a trail in sight even where a living colour is nearly the background's.
	leastReach = 0.038
	// A faint trail starts this far from the background, if the living leave it room.
	reachOnDark, reachOnPale = 0.19, 0.13
	// leastVisibleLightness is what it starts from at least, since screens show little near black.
	leastVisibleLightness = 0.33
)

const (
	// faintStrength is the Strength at which a faint trail starts.
	faintStrength = 0.4
	// mostAlpha keeps a transparent trail faint on a page of any colour.
	mostAlpha = 64
)

// mostSteps returns how many colours a dead cell goes through, given room. A faint trail needs few, and every step
// that it spares leaves pixels unchanged from one frame to the next, which keeps a film small.
func (r Ramp) mostSteps() int {
	if r.Faint && r.Trail > 0 {
		return min(max(r.Trail/4, 8), 48)
	}
	return r.Trail
}

// faintShare returns how much of a faint trail's first strength is left when a cell has been dead for some
// generations. It drops quickly, which shows which way things move, and then lingers.
func (r Ramp) faintShare(dead int) float64 {
	const lingering, keptEachGeneration = 0.6, 0.7
	past := float64(dead - 1)
	return (1 - past/float64(r.Trail)) * (lingering + (1-lingering)*math.Pow(keptEachGeneration, past))
}

// ground returns the background, or for a transparent one, what the colours are likely to be shown on.
func (r Ramp) ground() color.NRGBA {
	if r.Background.A == 0 {
		return Of(r.Colors...).Background
	}
	return r.Background
}

// faintReach returns how far from a background a faint trail may be, beside some living shades.
func faintReach(ground color.NRGBA, living []Shade) float64 {
	const rounding = 0.002 // published forms of OkLab's matrices differ a little
	reach := reachOnDark + (reachOnPale-reachOnDark)*lightness(ground)
	reach = max(reach, leastVisibleLightness-lightness(ground))
	for _, shade := range living {
		reach = min(reach, distance(shade.Color, ground)-livingLead-rounding)
	}
	return max(reach, leastReach)
}

// dead returns the shade of a cell that last had some position, at one of the steps of its fade, from 1.
func (t *Table) dead(position float64, step, steps int) Shade {
	r := t.ramp
	shade := Shade{Position: position, Strength: 1 - float64(step)/float64(steps+1)}
	gone := float64(step-1) / float64(steps)
	own := Ramp{Colors: r.TrailColors}
	switch {
	case r.Faint:
		const huesEnd = 0.7 // the last colour is reached while it can still be seen
		if len(own.Colors) > 0 {
			shade.Unfaded = own.At(gone / huesEnd)
		} else {
			shade.Unfaded = r.At(position)
		}
		shade.Color = t.dimmed(shade.Unfaded, 1-gone)
		shade.Strength = faintStrength * (1 - gone)
	case len(own.Colors) > 0:
		own.Colors = append(slices.Clip(own.Colors), r.Background)
		shade.Color = own.At(gone)
		stops := float64(len(r.TrailColors))
		shade.Unfaded = own.At(min(gone, (stops-1)/stops))
	default:
		shade.Unfaded = r.At(position)
		shade.Color = Blend(shade.Unfaded, r.Background, 1-shade.Strength)
	}
	return shade
}

// dimmed returns a colour laid thinly over the background: at a share of the greatest opacity that keeps it within
// the table's reach. It is laid on in sRGB, as a viewer lays on a transparent picture, which also keeps the steps
// even on black.
func (t *Table) dimmed(c color.NRGBA, share float64) color.NRGBA {
	ground := t.ground
	over := func(opacity float64) color.NRGBA { return toNRGBA(toColorful(ground).BlendRgb(toColorful(c), opacity)) }
	tooStrong := func(alpha int) bool { return distance(over(float64(alpha)/255), ground) > t.reach }
	most := sort.Search(256, tooStrong) - 1
	if t.ramp.Background.A == 0 {
		most = min(most, mostAlpha)
	}
	alpha := int(math.Round(share * float64(most)))
	for tooStrong(alpha) { // rounding to 8 bits makes the distance a little uneven
		alpha--
	}
	if t.ramp.Background.A == 0 {
		c.A = uint8(alpha)
		return c
	}
	return over(float64(alpha) / 255)
}

func distance(a, b color.NRGBA) float64 {
	l1, a1, b1 := toColorful(a).OkLab()
	l2, a2, b2 := toColorful(b).OkLab()
	return math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2))
}
