package surface

import "math"

// Path is an outline. It is filled by the non-zero rule: draw solids clockwise and holes the other way.
// Surfaces remember a path by its address, so it must not change once it has been drawn.
type Path []segment

type segment struct {
	verb   verb
	points [3]Point // the end, then a curve's two controls
}

type verb uint8

const (
	move verb = iota
	line
	curve
	closed
)

// Move starts a new part of the outline.
func (p Path) Move(to Point) Path { return append(p, segment{move, [3]Point{to, to, to}}) }

// Line adds a straight edge, or starts a part if none is open.
func (p Path) Line(to Point) Path {
	switch {
	case len(p) == 0 || p[len(p)-1].verb == closed:
		return p.Move(to)
	case p[len(p)-1].points[0].Minus(to).Length() < 1e-9:
		return p
	}
	return append(p, segment{line, [3]Point{to, to, to}})
}

// Curve adds a cubic Bézier edge, with two control points.
func (p Path) Curve(first, second, to Point) Path {
	return append(p, segment{curve, [3]Point{to, first, second}})
}

// Close joins the open part to its start.
func (p Path) Close() Path { return append(p, segment{closed, p[len(p)-1].points}) }

// Arc adds part of a circle, and a line to its start. Angles are in degrees, clockwise from the right.
func (p Path) Arc(centre Point, radius, from, to float64) Path {
	pieces := int(math.Ceil(math.Abs(to-from)/90 - 1e-9))
	sweep := (to - from) / float64(pieces)
	reach := 4.0 / 3 * math.Tan(sweep*math.Pi/720) * radius
	at := func(angle, along float64) Point { return centre.Plus(Pt(radius, along).Turned(angle)) }
	p = p.Line(at(from, 0))
	for i := range pieces {
		start := from + float64(i)*sweep
		p = p.Curve(at(start, reach), at(start+sweep, -reach), at(start+sweep, 0))
	}
	return p
}

// Polygon adds a closed part with straight edges.
func (p Path) Polygon(corners ...Point) Path { return p.Polyline(corners...).Close() }

// Polyline adds an open part with straight edges.
func (p Path) Polyline(points ...Point) Path {
	p = p.Move(points[0])
	for _, point := range points[1:] {
		p = p.Line(point)
	}
	return p
}

// Rounded adds a box with round corners.
func (p Path) Rounded(b Box, radius float64) Path {
	for i, centre := range b.Inset(radius).Corners() {
		p = p.Arc(centre, radius, float64(180+90*i), float64(270+90*i))
	}
	return p.Close()
}

// Circle adds a circle.
func (p Path) Circle(centre Point, radius float64) Path { return p.Arc(centre, radius, 0, 360).Close() }

// Mapped returns a copy of the path with every point moved.
func (p Path) Mapped(f func(Point) Point) Path {
	mapped := make(Path, len(p))
	for i, s := range p {
		mapped[i] = segment{s.verb, [3]Point{f(s.points[0]), f(s.points[1]), f(s.points[2])}}
	}
	return mapped
}

// Bounds returns a box that holds a path that is not empty.
func (p Path) Bounds() Box {
	points := make([]Point, 0, 3*len(p))
	for _, s := range p {
		points = append(points, s.points[:]...)
	}
	return Hull(points...)
}
