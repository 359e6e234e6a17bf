package surface

// glyphPen makes a path of a font's outline.
type glyphPen struct {
	outline Path
	last    Point
	damaged bool
}

func (p *glyphPen) point(xy [2]float64) Point {
	const farthest = 8 // ems
	point := Pt(xy[0], xy[1])
	p.damaged = p.damaged || !(point.Length() <= farthest)
	return point
}

// Move starts a contour.
func (p *glyphPen) Move(to [2]float64) {
	p.last = p.point(to)
	p.outline = p.outline.Move(p.last)
}

// Draw adds a line, or a curve with one control or two.
func (p *glyphPen) Draw(points ...[2]float64) {
	first, end := p.point(points[0]), p.point(points[len(points)-1])
	switch len(points) {
	case 1:
		p.outline = p.outline.Line(end)
	case 2:
		control := func(from Point) Point { return from.Plus(first.Times(2)).Times(1.0 / 3) }
		p.outline = p.outline.Curve(control(p.last), control(end), end)
	default:
		p.outline = p.outline.Curve(first, p.point(points[1]), end)
	}
	p.last = end
}
