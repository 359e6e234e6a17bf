package surface

import (
	"iter"
	"math"
)

// Edge is one piece of a path: a straight line, or a cubic Bézier curve with the controls First and Second.
type Edge struct {
	From, First, Second, To Point
	Curved                  bool
}

// Straight returns the line between two points.
func Straight(from, to Point) Edge { return Edge{From: from, First: from, Second: to, To: to} }

// Reversed returns the same edge, drawn from its other end.
func (e Edge) Reversed() Edge { return Edge{e.To, e.Second, e.First, e.From, e.Curved} }

// Mapped returns the edge with every point moved.
func (e Edge) Mapped(f func(Point) Point) Edge {
	return Edge{f(e.From), f(e.First), f(e.Second), f(e.To), e.Curved}
}

// Hull returns a box that holds the edge.
func (e Edge) Hull() Box { return Hull(e.From, e.First, e.Second, e.To) }

func between(p, q Point, t float64) Point { return p.Times(1 - t).Plus(q.Times(t)) }

// blossom is de Casteljau's construction, with a parameter for each of its steps.
func (e Edge) blossom(t, u, v float64) Point {
	a, b, c := between(e.From, e.First, t), between(e.First, e.Second, t), between(e.Second, e.To, t)
	return between(between(a, b, u), between(b, c, u), v)
}

// At returns a point of the edge, from its start at 0 to its end at 1.
func (e Edge) At(t float64) Point {
	if !e.Curved {
		return between(e.From, e.To, t)
	}
	return e.blossom(t, t, t)
}

// Part returns the edge from At(t) to At(u).
func (e Edge) Part(t, u float64) Edge {
	if !e.Curved {
		return Straight(e.At(t), e.At(u))
	}
	return Edge{e.At(t), e.blossom(t, t, u), e.blossom(t, u, u), e.At(u), true}
}

// Chords yields the ends of straight pieces that stray from the edge by at most a tolerance.
func (e Edge) Chords(tolerance float64) iter.Seq2[Point, Point] {
	return func(yield func(from, to Point) bool) {
		pieces := 1.0
		if e.Curved {
			early := e.From.Plus(e.Second).Minus(e.First.Times(2)).Length()
			late := e.First.Plus(e.To).Minus(e.Second.Times(2)).Length()
			pieces = math.Ceil(math.Sqrt(0.75 * max(early, late) / tolerance))
		}
		from := e.From
		for i := 1.0; i < pieces; i++ {
			to := e.At(i / pieces)
			if !yield(from, to) {
				return
			}
			from = to
		}
		yield(from, e.To)
	}
}

// Length returns how long the edge is.
func (e Edge) Length() float64 {
	const tolerance = 0.01
	chord := e.To.Minus(e.From).Length()
	if !e.Curved {
		return chord
	}
	// The length lies between the chord's and that of the way through the controls, and near the middle.
	around := e.First.Minus(e.From).Length() + e.Second.Minus(e.First).Length() + e.To.Minus(e.Second).Length()
	if around-chord > tolerance*max(around, 1) {
		return e.Part(0, 0.5).Length() + e.Part(0.5, 1).Length()
	}
	return (chord + around) / 2
}

// Along adds an edge that starts where the path ends.
func (p Path) Along(e Edge) Path {
	if e.Curved {
		return p.Curve(e.First, e.Second, e.To)
	}
	return p.Line(e.To)
}

// Edges yields the edges that a stroke of the shape follows, in pixels.
func (s Shape) Edges() iter.Seq[Edge] { return func(yield func(Edge) bool) { s.edges(false, yield) } }

// Boundary yields the edges of the area that the shape fills, in which every part is closed.
func (s Shape) Boundary() iter.Seq[Edge] { return func(yield func(Edge) bool) { s.edges(true, yield) } }

func (s Shape) edges(closing bool, yield func(Edge) bool) {
	across := Pt(s.Scale, 0).Turned(s.Angle)
	placed := func(p Point) Point {
		return Pt(s.At.X+p.X*across.X-p.Y*across.Y, s.At.Y+p.X*across.Y+p.Y*across.X)
	}
	var start, here Point
	lineTo := func(to Point) bool { return to == here || yield(Straight(here, to)) }
	for _, segment := range s.Outline {
		to, more := placed(segment.points[0]), true
		switch segment.verb {
		case move:
			more = !closing || lineTo(start)
			start = to
		case line:
			more = lineTo(to)
		case curve:
			more = yield(Edge{here, placed(segment.points[1]), placed(segment.points[2]), to, true})
		case closed:
			to = start
			more = lineTo(to)
		}
		if !more {
			return
		}
		here = to
	}
	if closing {
		lineTo(start)
	}
}
