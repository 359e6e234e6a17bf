package palette

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

// Curve says how ages are spread along a ramp.
type Curve int

// The curves. With m = min(age, span), a cell lies at the stated fraction of the ramp.
const (
	Linear Curve = iota // m / span
	Log                 // ln(1 + m) / ln(1 + span)
)

// MaxSpan is the longest span, and the longest trail, of a Ramp.
const MaxSpan = 1000

// Ramp describes how a cell's colour changes as it ages and after it dies.
type Ramp struct {
	Colors     []color.NRGBA // from newborn to old, evenly spaced
	Flat       bool          // the colours share the ramp evenly, and are not blended
	Background color.NRGBA   // opaque or fully transparent
	Span       int           // the age at which a cell reaches the last colour; at least 1
	Curve      Curve
	// Trail is how long a dead cell shows. After d generations it lies d / (Trail + 1) of the way
	// from its last colour to the background.
	Trail int
	// Distinct says that flat colours, one for each age, stand for things of their own, such as a rule's states.
	// Up to 255 are then kept exactly, and a fade has only the room that they leave.
	Distinct bool
	// TrailColors, if there are any, replace a dead cell's last colour. With the background after them they are
	// evenly spaced, and after d generations it lies (d − 1) / Trail of the way along them.
	TrailColors []color.NRGBA
	// Faint dims the trail at once and then slowly, so that the dead do not pass for the living. In OkLab, every
	// living colour is at least 0.12 further from the background than any of the trail, if all are 0.16 from it.
	Faint bool
	// Repeat is how many times the ramp runs through its colours; 0 means once. Shift is the share of them that it
	// leaves out at first. After the last colour comes the first.
	Repeat, Shift float64
}

// At returns the colour at a position from 0 to 1 along a ramp that has at least one.
func (r Ramp) At(position float64) color.NRGBA {
	position = r.wrapped(position)
	if r.Flat {
		return r.Colors[min(int(max(position, 0)*float64(len(r.Colors))+1e-9), len(r.Colors)-1)]
	}
	along := min(max(position, 0), 1) * float64(len(r.Colors)-1)
	if nearest := math.Round(along); math.Abs(along-nearest) < 1e-9 {
		return r.Colors[int(nearest)]
	}
	return Blend(r.Colors[int(along)], r.Colors[int(along)+1], along-math.Floor(along))
}

// wrapped returns how far through its colours the ramp is at a position.
func (r Ramp) wrapped(position float64) float64 {
	if r.Repeat == 0 && r.Shift == 0 {
		return position
	}
	const slack = 1e-9
	turns := min(max(position, 0), 1)*cmp.Or(r.Repeat, 1) + r.Shift
	if position >= 1 { // the ramp ends with the last colour, not the first again
		return turns - math.Floor(turns-slack)
	}
	return max(turns-math.Floor(turns+slack), 0)
}

func (r Ramp) position(age int) float64 {
	if r.Curve == Log {
		return math.Log1p(float64(age)) / math.Log1p(float64(r.Span))
	}
	return float64(age) / float64(r.Span)
}

func (r Ramp) clone() Ramp {
	r.Colors = slices.Clone(r.Colors)
	r.TrailColors = slices.Clone(r.TrailColors)
	return r
}
