package overlay

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// mark is a label, an arrow and a box that are fixed to cells, or any of them.
type mark struct {
	appearance
	*item
	// The last arrow is kept, since a surface draws an outline faster when it has seen it before.
	arrowEnds [2]surface.Point
	arrow     surface.Path
}

func (k *mark) stroke() float64 { return max(k.size/8, 1.5) }

// corners returns those of some cells on the canvas, clockwise.
func corners(v *paint.View, r life.Rect) []surface.Point {
	left, top := bigint.Rat(r.X), bigint.Rat(r.Y)
	right, bottom := bigint.Rat(bigint.Add(r.X, r.Width)), bigint.Rat(bigint.Add(r.Y, r.Height))
	return []surface.Point{v.Place(left, top), v.Place(right, top), v.Place(right, bottom), v.Place(left, bottom)}
}

// drawBox frames the mark's cells, if it has any.
func (k *mark) drawBox(s *drawingList, v *paint.View) {
	if k.Box.Empty() {
		return
	}
	points := corners(v, k.Box)
	if v.Upright() && !v.Moving {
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

// preferredBox returns where a label of some size would be with nothing in its way, and whether it is in view.
func (k *mark) preferredBox(v *paint.View, size surface.Point) (box surface.Box, seen bool) {
	viewport := surface.BoxOf(v.Box)
	switch {
	case k.At != nil:
		at := v.Place(k.At.X, k.At.Y)
		return surface.Around(at, size.X, size.Y), surface.Around(at, 1, 1).Overlaps(viewport)
	case k.Arrow != nil:
		// It stands toward the middle of the viewport, where there is most room.
		tip := v.Place(k.Arrow.X, k.Arrow.Y)
		middle := viewport.Centre().Minus(tip)
		away := 2*k.size + v.CellSize()
		at := tip.Plus(pt(math.Copysign(away+size.X/4, middle.X), math.Copysign(away+size.Y/2, middle.Y-1)))
		return surface.Around(at, size.X, size.Y), surface.Around(tip, 1, 1).Overlaps(viewport)
	}
	framed := surface.Hull(corners(v, k.Box)...).Inset(-k.stroke() - k.padding()/2)
	box = surface.Around(pt(framed.Centre().X, framed.Top-size.Y/2), size.X, size.Y)
	if box.Top < viewport.Top {
		box = box.Moved(pt(0, framed.Height()+size.Y))
	}
	return box, framed.Overlaps(viewport)
}

// clearOf returns a box moved up or down as little as it takes to cover none of some others, if there is room.
func clearOf(box surface.Box, taken []surface.Box, within surface.Box) surface.Box {
	const mostAvoided = 100 // so many leave no room, and would take long to search
	if len(taken) > mostAvoided {
		return box
	}
	shifts := []float64{0}
	for _, other := range taken {
		shifts = append(shifts, other.Bottom-box.Top+1, other.Top-box.Bottom-1)
	}
	slices.SortStableFunc(shifts, func(a, b float64) int { return surface.Round(math.Abs(a) - math.Abs(b)) })
	for _, shift := range shifts {
		moved := box.Moved(pt(0, shift))
		fits := moved.Top >= within.Top-1 && moved.Bottom <= within.Bottom+1
		if fits && !slices.ContainsFunc(taken, moved.Overlaps) {
			return moved
		}
	}
	return box
}

// subject returns the part of the canvas that the mark points out, which may have no area.
func (k *mark) subject(v *paint.View) surface.Box {
	switch {
	case !k.Box.Empty():
		return surface.Hull(corners(v, k.Box)...).Inset(-k.stroke())
	case k.Arrow != nil:
		return surface.Around(v.Place(k.Arrow.X, k.Arrow.Y), v.CellSize(), v.CellSize()+2*k.size)
	}
	return surface.Box{}
}

// avoided returns what the label keeps off, given the subjects of every mark. A label that was given a place
// keeps off only the cell that its own arrow points to.
func (k *mark) avoided(v *paint.View, subjects []surface.Box) []surface.Box {
	switch {
	case k.At == nil:
		return subjects
	case k.Arrow != nil && k.Box.Empty():
		return []surface.Box{k.subject(v)}
	}
	return nil
}

// drawLabel draws the label and the arrow clear of the boxes that are taken, and returns those with its own.
func (k *mark) drawLabel(s *drawingList, m *Moment, taken, subjects []surface.Box) []surface.Box {
	v := m.Frame.View
	viewport := surface.BoxOf(v.Box).Inset(k.padding() / 2)
	p := k.wrap(k.Text.Fill(m.Tally), min(viewport.Width()-3*k.padding(), 24*k.size))
	var size surface.Point
	if len(k.Text) > 0 {
		size = p.extent().Plus(pt(3*k.padding(), k.padding()))
	}
	box, seen := k.preferredBox(v, size)
	if !seen {
		return taken
	}
	box = movedInto(box, viewport)
	if len(k.Text) > 0 {
		box = clearOf(box, slices.Concat(taken, k.avoided(v, subjects)), viewport)
	}
	if k.Arrow != nil {
		k.drawArrow(s, v, box)
	}
	if len(k.Text) == 0 {
		return taken
	}
	s.plate(k.plate, box, 1.4*k.padding())
	s.texts(k.colorOr(k.accent), p.in(placed(p.extent(), box, 0.5, 0.5), 0.5)...)
	return append(taken, box)
}

// drawArrow points from the edge of a label to the edge of a cell.
func (k *mark) drawArrow(s *drawingList, v *paint.View, label surface.Box) {
	target := v.Place(k.Arrow.X, k.Arrow.Y)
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
