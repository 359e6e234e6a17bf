package overlay

import (
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// mark is a label, an arrow and a box that are fixed to cells, or any of them.
type mark struct {
	appearance
	*item
	stance stance
	// The last arrow is kept, since a surface draws an outline faster when it has seen it before.
	arrowEnds [2]surface.Point
	arrow     surface.Path
}

func (k *mark) stroke() float64 { return max(k.size/8, 1.5) }

// place returns that of a point of the world on the canvas, once it has gone with any ship that the overlay follows.
func (o *Overlay) place(v *paint.View, x, y *big.Rat) surface.Point {
	if o.Shift != nil {
		x, y = bigint.Sum(x, o.Shift.X), bigint.Sum(y, o.Shift.Y)
	}
	return v.Place(x, y)
}

// corners returns those of some cells on the canvas, clockwise.
func (o *Overlay) corners(v *paint.View, r life.Rect) []surface.Point {
	left, top := bigint.Rat(r.X), bigint.Rat(r.Y)
	right, bottom := bigint.Rat(bigint.Add(r.X, r.Width)), bigint.Rat(bigint.Add(r.Y, r.Height))
	return []surface.Point{
		o.place(v, left, top), o.place(v, right, top), o.place(v, right, bottom), o.place(v, left, bottom),
	}
}

// boxCorners returns those of the mark's box, with its sway.
func (k *mark) boxCorners(v *paint.View) []surface.Point {
	corners := k.corners(v, k.Box)
	across, down := v.Steps()
	s := k.Sway
	outward := []surface.Point{pt(-s.Left, -s.Top), pt(s.Right, -s.Top), pt(s.Right, s.Bottom), pt(-s.Left, s.Bottom)}
	for i, cells := range outward {
		corners[i] = corners[i].Plus(across.Times(cells.X)).Plus(down.Times(cells.Y))
	}
	return corners
}

// drawBox frames the mark's cells, if it has any.
func (k *mark) drawBox(s *drawingList, v *paint.View) {
	if k.Box.Empty() {
		return
	}
	points := k.boxCorners(v)
	if v.Upright() && !v.Moving && k.Shift == nil {
		inside := surface.Hull(points...).Inset(min(k.stroke()/2, v.CellSize()/8))
		s.border(k.colorOr(k.accent), inside, k.stroke(), v.Area)
		return
	}
	near := surface.BoxOf(v.Area).Inset(-2 * k.stroke())
	var edges surface.Path
	for i, from := range points {
		if start, end, ok := clipped(from, points[(i+1)%len(points)], near); ok {
			edges = edges.Polyline(start, end)
		}
	}
	if len(edges) > 0 {
		shapes := []surface.Shape{surface.Placed(edges)}
		s.add(surface.Drawing{Color: k.colorOr(k.accent), Stroke: k.stroke(), Clip: v.Area, Shapes: shapes})
	}
}

// target returns the part of the canvas that the label stands by, which is only a point if it was given a place.
func (k *mark) target(v *paint.View) surface.Box {
	switch {
	case k.At != nil:
		return surface.Around(k.place(v, k.At.X, k.At.Y), 0, 0)
	case k.Arrow != nil:
		return surface.Around(k.place(v, k.Arrow.X, k.Arrow.Y), v.CellSize(), v.CellSize())
	}
	return surface.Hull(k.boxCorners(v)...).Inset(-k.stroke())
}

func (k *mark) inView(v *paint.View) bool {
	return k.target(v).Inset(-0.5).Overlaps(surface.BoxOf(v.Box))
}

// words returns the label's with some figures, and the size of their plate.
func (k *mark) words(v *paint.View, tally replay.Tally) (p paragraph, size surface.Point) {
	if len(k.Text) == 0 {
		return p, size
	}
	p = k.wrap(k.Text.Fill(tally), min(float64(v.Box.Dx())-4*k.padding(), 24*k.size))
	return p, p.extent().Plus(pt(3*k.padding(), k.padding()))
}

// plateAt returns where a plate of some size is in a stance, which is always within the view.
func (k *mark) plateAt(v *paint.View, target surface.Box, size surface.Point, s stance) surface.Box {
	return movedInto(s.beside(target, size), surface.BoxOf(v.Box).Inset(k.padding()/2))
}

// drawLabel draws the label, and its arrow or its leader.
func (k *mark) drawLabel(s *drawingList, m *Moment) {
	v := m.Frame.View
	if !k.inView(v) {
		return
	}
	p, size := k.words(v, m.Tally)
	box := k.plateAt(v, k.target(v), size, k.stance)
	home, staysHome := k.home(v, size)
	isAtHome := staysHome && movedInto(box, home) == box
	if k.Arrow != nil {
		k.drawArrow(s, v, box)
	} else if len(k.Text) > 0 && !isAtHome {
		k.drawLeader(s, k.target(v), box)
	}
	if len(k.Text) > 0 {
		s.plate(k.plate, box, 1.4*k.padding())
		s.texts(k.colorOr(k.accent), p.in(placed(p.extent(), box, 0.5, 0.5), 0.5)...)
	}
}

// drawLeader joins a label to its target, if it stands apart.
func (k *mark) drawLeader(s *drawingList, target, label surface.Box) {
	if label.Inset(-0.6 * k.size).Overlaps(target.Inset(-0.5)) {
		return
	}
	from, to := between(label, target)
	line := surface.Placed(surface.Path{}.Polyline(from, to))
	s.add(surface.Drawing{Color: k.colorOr(k.accent), Stroke: k.stroke() / 2, Long: true,
		Shapes: []surface.Shape{line}})
	if k.At != nil {
		dot := surface.Shape{Outline: disc, At: to, Scale: 1.6 * k.stroke()}
		s.add(surface.Drawing{Color: k.colorOr(k.accent), Shapes: []surface.Shape{dot}})
	}
}

// drawArrow points from the edge of a label to the edge of a cell.
func (k *mark) drawArrow(s *drawingList, v *paint.View, label surface.Box) {
	target := k.place(v, k.Arrow.X, k.Arrow.Y)
	_, from, _ := clipped(label.Centre(), target, label)
	_, tip, ok := clipped(from, target, surface.BoxOf(v.Area))
	way := tip.Minus(from)
	length := way.Length() - max(0.55*v.CellSize(), k.stroke())
	if !ok || length < 2*k.stroke() {
		return
	}
	ends := [2]surface.Point{from, tip}
	if k.arrow == nil || ends != k.arrowEnds {
		angle := math.Atan2(way.Y, way.X) * 180 / math.Pi
		k.arrowEnds = ends
		k.arrow = arrowOutline(length, k.stroke()).Mapped(func(p surface.Point) surface.Point {
			return p.Turned(angle).Plus(from)
		})
	}
	shapes := []surface.Shape{surface.Placed(k.arrow)}
	s.add(surface.Drawing{Color: k.plate, Shapes: shapes, Stroke: k.stroke(), Clip: v.Area})
	s.add(surface.Drawing{Color: k.colorOr(k.accent), Shapes: shapes, Clip: v.Area})
}

// arrowOutline returns an arrow that points right from the origin.
func arrowOutline(length, thickness float64) surface.Path {
	shaft := thickness / 2
	head := min(5*thickness, length)
	return surface.Path{}.Polygon(
		pt(0, -shaft), pt(length-0.8*head, -shaft), pt(length-head, -0.45*head), pt(length, 0),
		pt(length-head, 0.45*head), pt(length-0.8*head, shaft), pt(0, shaft),
	)
}
