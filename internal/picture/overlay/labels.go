package overlay

import (
	"cmp"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// A label takes one stance beside its target for a whole shot, so that it holds steady. Each in turn takes the one that
// covers least over some glimpses of the shot, and of those the nearest.

// Glimpse is what a slot shows at one instant.
type Glimpse struct {
	At       timeline.Instant
	View     *paint.View
	Overlays []Overlay // nil unless they are animated
	Cells    life.Snapshot
}

// stance is where a label is from its target. The zero stance is centred on it.
type stance struct {
	side surface.Point // each part is from −1 to 1, at which the two just touch
	gap  float64       // pixels further in that direction
}

func (s stance) beside(target surface.Box, size surface.Point) surface.Box {
	way := pt(s.side.X*(target.Width()+size.X), s.side.Y*(target.Height()+size.Y)).Times(0.5)
	if s.gap > 0 {
		way = way.Plus(s.side.Times(s.gap / s.side.Length()))
	}
	return surface.Around(target.Centre().Plus(way), size.X, size.Y)
}

// sides go round a target, from the most usual for a label to the least.
var sides = func() (all []surface.Point) {
	for _, y := range []float64{-1, 1} {
		for _, x := range []float64{0, 0.5, -0.5, 1, -1} {
			all = append(all, pt(x, y))
		}
	}
	for _, y := range []float64{0, -0.5, 0.5} {
		all = append(all, pt(1, y), pt(-1, y))
	}
	return all
}()

// choice is a stance, and what is against it. A cost of 1 is that of moving by the height of the text.
type choice struct {
	stance
	cost float64
}

// choices returns those of a mark, before anything is in its way.
func (k *mark) choices() (all []choice) {
	least := 0.15
	if k.At != nil {
		all = []choice{{cost: -1}}
	} else if k.Arrow != nil {
		least = 1.8 // which leaves room for the arrow
	}
	for _, further := range []float64{0, 0.5, 1, 2, 3, 4.5, 6, 8, 11} {
		for i, side := range sides {
			c := choice{stance{side, (least + further) * k.size}, further + 0.03*float64(i)}
			if k.At == nil && k.Arrow != nil && side.X*side.Y == 0 { // a slanting arrow is not lost in a grid
				c.cost += 0.3
			}
			all = append(all, c)
		}
	}
	return all
}

// sight is a glimpse, with all that is in the way of labels.
type sight struct {
	view     *paint.View
	cells    *crowding
	marks    []*mark  // as they are then; nil for one that is not seen
	floating []*block // those that are seen
	taken    []surface.Box
}

// PlaceLabels settles where those of a slot stand, and any overlay that roams, once the page is arranged.
func (l *Layout) PlaceLabels(slot int, glimpses []Glimpse) {
	s := l.slots[slot]
	sights := make([]sight, len(glimpses))
	for i, g := range glimpses {
		sights[i] = s.sightOf(g)
	}
	s.placeRoaming(sights)
	for i, at := range sights {
		for _, b := range at.floating {
			sights[i].taken = append(sights[i].taken, b.box.Inset(0.35*s.unit)) // plates of one colour may touch
		}
	}
	for i, k := range s.marks {
		if len(k.Text) == 0 && k.Arrow == nil {
			continue
		}
		choices := k.choices()
		seen := slices.DeleteFunc(slices.Clone(sights), func(at sight) bool { return at.marks[i] == nil })
		for _, at := range seen {
			_, size := at.marks[i].words(at.view, s.Widest)
			at.weigh(at.marks[i], size, choices, 1/float64(len(seen)))
		}
		k.stance = slices.MinFunc(choices, func(a, b choice) int { return cmp.Compare(a.cost, b.cost) }).stance
		for j, at := range sights {
			if then := at.marks[i]; then != nil && len(k.Text) > 0 {
				_, size := then.words(at.view, s.Widest)
				sights[j].taken = append(sights[j].taken, then.plateAt(at.view, then.target(at.view), size, k.stance))
			}
		}
	}
}

func (s *slotLayout) sightOf(g Glimpse) sight {
	for _, it := range s.items {
		it.update(s.layout.contents.Clock, g.At, g.Overlays)
	}
	at := sight{view: g.View, cells: newCrowding(g.View, g.Cells), marks: make([]*mark, len(s.marks))}
	for _, b := range s.floating {
		if !b.hidden {
			at.floating = append(at.floating, b)
		}
	}
	for _, it := range s.items {
		if !it.hidden && (it.Kind == Focus || it.Kind == Inset) {
			at.taken = append(at.taken, surface.Hull(it.corners(g.View, it.inFocus())...))
		}
	}
	for i, k := range s.marks {
		if k.hidden {
			continue
		}
		if k.inView(g.View) {
			at.marks[i] = &mark{appearance: k.appearance, item: new(*k.item)}
		}
		if k.Arrow != nil {
			at.taken = append(at.taken, surface.Around(k.place(g.View, k.Arrow.X, k.Arrow.Y), k.size, k.size))
		}
		if !k.Box.Empty() {
			at.taken = append(at.taken, edgesOf(surface.Hull(k.boxCorners(g.View)...), k.stroke())...)
		}
	}
	return at
}

// edgesOf returns those of a frame. A label may stand inside one, if no cell is there.
func edgesOf(b surface.Box, stroke float64) []surface.Box {
	return []surface.Box{
		surface.Around(pt(b.Centre().X, b.Top), b.Width(), stroke),
		surface.Around(pt(b.Centre().X, b.Bottom), b.Width(), stroke),
		surface.Around(pt(b.Left, b.Centre().Y), stroke, b.Height()),
		surface.Around(pt(b.Right, b.Centre().Y), stroke, b.Height()),
	}
}

// home returns the mark's box, and whether its label was put inside that and has room there. Outside, it would seem to
// name something else.
func (k *mark) home(v *paint.View, size surface.Point) (box surface.Box, staysInside bool) {
	if k.At == nil || k.Box.Empty() {
		return box, false
	}
	box = surface.Hull(k.boxCorners(v)...)
	return box, box.Overlaps(k.target(v).Inset(-0.5)) && box.Width() > 2*size.X && box.Height() > 2*size.Y
}

// weigh adds a share of what is against each choice for a mark whose plate has some size.
func (at sight) weigh(k *mark, size surface.Point, choices []choice, share float64) {
	const coversCells, coversOther, crossesCells, crossesOther, mostAvoided = 60, 200, 2, 4, 64
	target := k.target(at.view)
	reach := target.Inset(-13*k.size - max(size.X, size.Y))
	near := slices.DeleteFunc(slices.Clone(at.taken), func(b surface.Box) bool { return !b.Overlaps(reach) })
	near = near[:min(len(near), mostAvoided)] // so many leave no room, and would take long to search
	pointsTo := target
	if k.Arrow != nil {
		pointsTo = surface.Around(k.place(at.view, k.Arrow.X, k.Arrow.Y), 2*k.size, 2*k.size)
	}
	home, staysHome := k.home(at.view, size)
	for i, c := range choices {
		box := k.plateAt(at.view, target, size, c.stance)
		cost := box.Centre().Minus(c.beside(target, size).Centre()).Length() / k.size // it was pushed back into view
		if cells := at.cells.within(box); cells > 0 {
			cost += coversCells * (1 + min(float64(cells), 100)/50)
		}
		if slices.ContainsFunc(near, box.Overlaps) {
			cost += coversOther
		}
		if staysHome && movedInto(box, home) != box {
			cost += coversOther
		}
		from, to := between(box, pointsTo)
		if !box.Overlaps(pointsTo) {
			cost += crossesCells * at.cells.along(from, to, k.size/2)
			crosses := func(other surface.Box) bool {
				_, _, meets := clipped(from, to, other)
				return meets && !other.Inset(-k.stroke()).Overlaps(pointsTo.Inset(-1))
			}
			if slices.ContainsFunc(near, crosses) {
				cost += crossesOther
			}
		}
		choices[i].cost += share * cost
	}
}
