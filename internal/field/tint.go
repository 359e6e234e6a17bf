package field

import (
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// tint is the colour that a cell hands on: some share of it is its own, and the rest is a place along the palette,
// which gets its colour only when it is painted. It is in whole numbers, far finer than a pixel's, so that any
// number of means leave a colour as it was.
type tint struct {
	// cones are the cube roots that OkLab is a linear function of, so their mean is the mean in OkLab.
	cones      [3]uint32
	own, place uint16
}

const (
	fullCone  = 1 << 24
	fullShare = math.MaxUint16
)

func tintOf(c color.NRGBA) tint {
	c.A = 0xff
	linear := light.Of(c)
	cone := func(r, g, b float64) uint32 {
		response := r*float64(linear.R) + g*float64(linear.G) + b*float64(linear.B)
		return uint32(fullCone*math.Cbrt(response) + 0.5)
	}
	return tint{own: fullShare, cones: [3]uint32{
		cone(0.4122214708, 0.5363325363, 0.0514459929),
		cone(0.2119034982, 0.6806995451, 0.1073969566),
		cone(0.0883024619, 0.2817188376, 0.6299787005),
	}}
}

// tintAlong returns that of a place along the palette, from 0 to 1.
func tintAlong(place float64) tint { return tint{place: uint16(fullShare*place + 0.5)} }

// color returns the tint's own, whose alpha is the share that it has.
func (t tint) color() color.NRGBA {
	if t.own == 0 {
		return color.NRGBA{}
	}
	var responses [3]float64
	for i, cone := range t.cones {
		root := float64(cone) / fullCone
		responses[i] = root * root * root
	}
	channel := func(long, medium, short float64) float32 {
		return float32(min(max(long*responses[0]+medium*responses[1]+short*responses[2], 0), 1))
	}
	c := light.Color{
		R: channel(4.0767416621, -3.3077115913, 0.2309699292),
		G: channel(-1.2684380046, 2.6097574011, -0.3413193965),
		B: channel(-0.0041960863, -0.7034186147, 1.7076147010),
		A: 1,
	}.NRGBA()
	c.A = uint8(roundedQuotient(0xff*uint64(t.own), fullShare))
	return c
}

// level returns the tint's place along a palette of levels from 0 to top.
func (t tint) level(top int) uint16 {
	return uint16(roundedQuotient(uint64(top)*uint64(t.place), fullShare))
}

// tintSum adds up tints, each part by its share.
type tintSum struct {
	cones             [3]uint64
	own, place, count uint64
}

func (s *tintSum) add(t tint) {
	own := uint64(t.own)
	s.cones[0] += own * uint64(t.cones[0])
	s.cones[1] += own * uint64(t.cones[1])
	s.cones[2] += own * uint64(t.cones[2])
	s.own += own
	s.place += (fullShare - own) * uint64(t.place)
	s.count++
}

// mean returns that of at least one tint.
func (s *tintSum) mean() (t tint) {
	if s.own > 0 {
		t.own = uint16(roundedQuotient(s.own, s.count))
		for i, sum := range s.cones {
			t.cones[i] = uint32(roundedQuotient(sum, s.own))
		}
	}
	if rest := fullShare*s.count - s.own; rest > 0 {
		t.place = uint16(roundedQuotient(s.place, rest))
	}
	return t
}

// roundedQuotient rounds a half to the even number, so that its errors lean neither way.
func roundedQuotient(a, b uint64) uint64 {
	quotient, remainder := a/b, a%b
	if 2*remainder+quotient&1 > b {
		quotient++
	}
	return quotient
}
