package pen

import (
	"cmp"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Hatch is evenly spaced lines across the whole paper, so those of shapes that touch run on from one to the next.
type Hatch struct {
	Spacing float64
	Angle   float64 // degrees clockwise from horizontal
}

// crossing is where a hatch's line passes through a shape's boundary.
type crossing struct {
	line, winding int
	along         float64
}

// Fill visits the parts of the hatch's lines that are inside a shape.
func (h Hatch) Fill(shape surface.Shape, visit func(surface.Edge)) {
	way := surface.Pt(1, 0).Turned(h.Angle)
	at := func(c crossing) surface.Point {
		return way.Times(c.along).Plus(surface.Pt(-way.Y, way.X).Times((float64(c.line) + 0.5) * h.Spacing))
	}
	var entry crossing
	winding := 0
	for _, c := range h.crossings(shape, way) {
		if winding == 0 {
			entry = c
		}
		winding += c.winding
		if winding == 0 && c.along-entry.along > tolerance {
			visit(surface.Straight(at(entry), at(c)))
		}
	}
}

// crossings returns those of each line in turn, in order along it.
func (h Hatch) crossings(shape surface.Shape, way surface.Point) []crossing {
	const flatness = 0.02
	// A line that runs along an edge must not fall on either side of it by chance, so the lines are nudged.
	const nudge = 1e-7
	found := make([]crossing, 0, 32)
	for e := range shape.Boundary() {
		for from, to := range e.Chords(flatness) {
			low, high := cross(way, from)/h.Spacing-0.5+nudge, cross(way, to)/h.Spacing-0.5+nudge
			winding := 1
			if low > high {
				low, high = high, low
				from, to = to, from
				winding = -1
			}
			for line := math.Ceil(low); line < high; line++ {
				t := (line - low) / (high - low)
				found = append(found, crossing{int(line), winding, dot(way, from)*(1-t) + dot(way, to)*t})
			}
		}
	}
	slices.SortFunc(found, func(a, b crossing) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.along, b.along))
	})
	return found
}
