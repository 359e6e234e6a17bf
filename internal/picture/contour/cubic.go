package contour

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// cubic is a Bézier curve: its start, two controls and its end.
type cubic [4]surface.Point

// at returns the point at a place from 0 to 1, and the curve's velocity there.
func (c cubic) at(t float64) (point, velocity surface.Point) {
	between := func(from, to surface.Point) surface.Point { return from.Plus(to.Minus(from).Times(t)) }
	middle := between(c[1], c[2])
	first, second := between(between(c[0], c[1]), middle), between(middle, between(c[2], c[3]))
	return between(first, second), second.Minus(first).Times(3)
}

// nearestCubic returns the curve with given ends and directions that comes nearest to each point at its place.
func nearestCubic(points []surface.Point, places []float64, leaving, reaching surface.Point) cubic {
	start, end := points[0], points[len(points)-1]
	var aa, ab, bb, aMiss, bMiss, length float64
	for i, t := range places {
		s := 1 - t
		a, b := leaving.Times(3*s*s*t), reaching.Times(-3*s*t*t)
		miss := points[i].Minus(start.Times(s * s * (s + 3*t))).Minus(end.Times(t * t * (t + 3*s)))
		aa += dot(a, a)
		ab += dot(a, b)
		bb += dot(b, b)
		aMiss += dot(a, miss)
		bMiss += dot(b, miss)
		length += points[i].Minus(points[max(i-1, 0)]).Length()
	}
	determinant := aa*bb - ab*ab
	out := (aMiss*bb - bMiss*ab) / determinant
	in := (bMiss*aa - aMiss*ab) / determinant
	// Too few points leave the controls free to make a cusp or a loop between them.
	sound := func(reach float64) bool { return reach > length/20 && reach < length*0.8 }
	if !sound(out) || !sound(in) {
		out, in = length/3, length/3
	}
	return cubic{start, start.Plus(leaving.Times(out)), end.Minus(reaching.Times(in)), end}
}

// refine moves each point's place to where the curve is nearer to it, and returns which is then furthest, and how far.
func (c cubic) refine(points []surface.Point, places []float64) (worst int, miss float64) {
	for i := 1; i < len(points)-1; i++ {
		point, velocity := c.at(places[i])
		if speed := dot(velocity, velocity); speed > 0 {
			places[i] = min(max(places[i]+dot(points[i].Minus(point), velocity)/speed, 0), 1)
			point, _ = c.at(places[i])
		}
		if way := points[i].Minus(point); dot(way, way) > miss {
			worst, miss = i, dot(way, way)
		}
	}
	return worst, math.Sqrt(miss)
}
