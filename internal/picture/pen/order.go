package pen

import (
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// visit is how a stroke is drawn: where the pen comes down, and where it is lifted.
type visit struct {
	down, up surface.Point
	stroke   int32
	// corner is the edge at whose start the pen comes down. For an open stroke that is reversed, it is one past the
	// last.
	corner int32
}

// order returns strokes in an order, and each in a direction, in which the pen travels from the origin no further
// than if it always went to the nearest. A closed stroke may start at any corner.
func order(strokes []stroke) []stroke {
	route := nearestFirst(strokes)
	for range 3 {
		uncross(route, strokes)
		moveStarts(route, strokes)
	}
	ordered := make([]stroke, len(route))
	for i, v := range route {
		ordered[i] = strokes[v.stroke]
		ordered[i].startAt(int(v.corner))
	}
	return ordered
}

func (s *stroke) startAt(corner int) {
	switch {
	case corner == 0:
	case s.closed:
		slices.Reverse(s.edges[:corner])
		slices.Reverse(s.edges[corner:])
		slices.Reverse(s.edges)
	default:
		slices.Reverse(s.edges)
		for i, e := range s.edges {
			s.edges[i] = e.Reversed()
		}
	}
}

// visitFrom returns the visit that starts at a corner of one of some strokes.
func visitFrom(strokes []stroke, number, corner int32) visit {
	s := &strokes[number]
	start, finish := s.edges[0].From, s.edges[len(s.edges)-1].To
	switch {
	case s.closed:
		start = s.edges[corner].From
		finish = start
	case corner > 0:
		start, finish = finish, start
	}
	return visit{start, finish, number, corner}
}

func nearestFirst(strokes []stroke) []visit {
	var starts []start
	firstStart := make([]int, len(strokes)+1)
	for i, s := range strokes {
		step, last := 1, len(s.edges)-1
		if !s.closed {
			step, last = len(s.edges), len(s.edges)
		}
		for corner := 0; corner <= last; corner += step {
			v := visitFrom(strokes, int32(i), int32(corner))
			starts = append(starts, start{v.down, v.stroke, v.corner})
		}
		firstStart[i+1] = len(starts)
	}
	waiting := newTree(starts)
	route := make([]visit, len(strokes))
	var here surface.Point
	for i := range route {
		next := waiting.nearest(here)
		for number := firstStart[next.stroke]; number < firstStart[next.stroke+1]; number++ {
			waiting.remove(number)
		}
		route[i] = visitFrom(strokes, next.stroke, next.corner)
		here = route[i].up
	}
	return route
}

// before returns where the pen is before a visit.
func before(route []visit, i int) surface.Point {
	if i == 0 {
		return surface.Point{}
	}
	return route[i-1].up
}

// onward returns the travel from a point to a visit, which may be one past the last.
func onward(from surface.Point, route []visit, i int) float64 {
	if i == len(route) {
		return 0
	}
	return distance(from, route[i].down)
}

// uncross draws a stretch of the route backward wherever that shortens it. The longer the route, the shorter the
// stretches that are tried.
func uncross(route []visit, strokes []stroke) {
	const tries = 8_000_000
	reach := max(tries/max(len(route), 1), 8)
	for first := range route {
		from := before(route, first)
		approach := distance(from, route[first].down)
		for last := first; last < min(first+reach, len(route)); last++ {
			other := distance(from, route[last].up)
			gain := approach + onward(route[last].up, route, last+1) - other
			if gain > tolerance && gain-onward(route[first].down, route, last+1) > tolerance {
				reverse(route[first:last+1], strokes)
				approach = other
			}
		}
	}
}

func reverse(stretch []visit, strokes []stroke) {
	slices.Reverse(stretch)
	for i := range stretch {
		v := &stretch[i]
		if s := &strokes[v.stroke]; !s.closed {
			v.down, v.up = v.up, v.down
			v.corner = int32(len(s.edges)) - v.corner
		}
	}
}

// moveStarts starts each closed stroke at the corner that is least out of the pen's way.
func moveStarts(route []visit, strokes []stroke) {
	for i, v := range route {
		if !strokes[v.stroke].closed {
			continue
		}
		detour := func(p surface.Point) float64 { return distance(before(route, i), p) + onward(p, route, i+1) }
		least := detour(v.down)
		for corner, e := range strokes[v.stroke].edges {
			if d := detour(e.From); d < least {
				least = d
				route[i] = visitFrom(strokes, v.stroke, int32(corner))
			}
		}
	}
}
