package pen

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// overhang is how far a line may lie outside a box, and be moved onto its side rather than lost. Views are rounded to
// whole pixels, so the outer edge of a cell that fits may be half of one outside.
const overhang = 0.51

// Cut visits the parts of an edge that are in a box. The parts of a curve are curves.
func Cut(e surface.Edge, box surface.Box, visit func(surface.Edge)) {
	hull := e.Hull()
	clamped := func(p surface.Point) surface.Point {
		return surface.Pt(min(max(p.X, box.Left), box.Right), min(max(p.Y, box.Top), box.Bottom))
	}
	if holds(box.Inset(-overhang), hull) {
		visit(e.Mapped(clamped))
		return
	}
	if !hull.Overlaps(box.Inset(-overhang)) {
		return
	}
	xs := [4]float64{e.From.X, e.First.X, e.Second.X, e.To.X}
	ys := [4]float64{e.From.Y, e.First.Y, e.Second.Y, e.To.Y}
	cuts := slices.Concat([]float64{0, 1},
		crossings(xs, e.Curved, box.Left), crossings(xs, e.Curved, box.Right),
		crossings(ys, e.Curved, box.Top), crossings(ys, e.Curved, box.Bottom))
	slices.Sort(cuts)
	for i, end := range cuts[1:] {
		part := e.Part(cuts[i], end)
		middle := part.At(0.5)
		if end > cuts[i] && distance(clamped(middle), middle) < tolerance {
			visit(part)
		}
	}
}

func holds(outer, inner surface.Box) bool {
	return inner.Left >= outer.Left && inner.Right <= outer.Right &&
		inner.Top >= outer.Top && inner.Bottom <= outer.Bottom
}

// crossings returns where an edge passes a value, given one coordinate of its four points.
func crossings(v [4]float64, curved bool, value float64) (found []float64) {
	if !curved {
		if (v[0] < value) == (v[3] < value) {
			return nil
		}
		return []float64{(value - v[0]) / (v[3] - v[0])}
	}
	a, b, c := v[3]-v[0]+3*(v[1]-v[2]), 3*(v[0]-2*v[1]+v[2]), 3*(v[1]-v[0])
	below := func(t float64) bool { return ((a*t+b)*t+c)*t+v[0] < value }
	// Between its turning points, a cubic passes the value at most once.
	stops := append(rootsWithin(3*a, 2*b, c), 0, 1)
	slices.Sort(stops)
	for i, high := range stops[1:] {
		low := stops[i]
		side := below(low)
		if below(high) == side {
			continue
		}
		for range 48 {
			if middle := (low + high) / 2; below(middle) == side {
				low = middle
			} else {
				high = middle
			}
		}
		found = append(found, high)
	}
	return found
}

// rootsWithin returns those of at² + bt + c between 0 and 1. Any that does not exist is infinite or not a number here.
func rootsWithin(a, b, c float64) (roots []float64) {
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	for _, t := range []float64{q / a, c / q} {
		if t > 0 && t < 1 {
			roots = append(roots, t)
		}
	}
	return roots
}
