package pen

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// start is a corner at which the pen may come down on a stroke.
type start struct {
	at             surface.Point
	stroke, corner int32
}

// tree is a k-d tree that finds the nearest of some starts. Its boxes shrink as starts are removed, so a search stays
// quick however the rest are spread.
type tree struct {
	starts []start
	sorted []int32 // the starts, leaf by leaf
	leafOf []int32 // by start
	nodes  []node
}

type node struct {
	box         surface.Box // around the starts that are left
	parent      int32
	left, right int32 // 0 in a leaf
	first, end  int32 // of a leaf's starts, among those sorted
}

const leafSize = 12

// nowhere is the box around no points, which is infinitely far from any.
var nowhere = surface.Box{Left: math.Inf(1), Top: math.Inf(1), Right: math.Inf(-1), Bottom: math.Inf(-1)}

func union(a, b surface.Box) surface.Box {
	return surface.Box{
		Left: min(a.Left, b.Left), Top: min(a.Top, b.Top), Right: max(a.Right, b.Right),
		Bottom: max(a.Bottom, b.Bottom),
	}
}

func newTree(starts []start) *tree {
	t := &tree{starts: starts, sorted: make([]int32, len(starts)), leafOf: make([]int32, len(starts))}
	for i := range t.sorted {
		t.sorted[i] = int32(i)
	}
	t.grow(-1, 0, int32(len(starts)))
	return t
}

func (t *tree) boxOf(first, end int32) surface.Box {
	box := nowhere
	for _, i := range t.sorted[first:end] {
		box = union(box, surface.Around(t.starts[i].at, 0, 0))
	}
	return box
}

// grow adds the node of some sorted starts, with all those below it, and returns its number.
func (t *tree) grow(parent, first, end int32) int32 {
	number := int32(len(t.nodes))
	box := t.boxOf(first, end)
	t.nodes = append(t.nodes, node{box: box, parent: parent, first: first, end: end})
	if end-first <= leafSize {
		for _, i := range t.sorted[first:end] {
			t.leafOf[i] = number
		}
		return number
	}
	middle := first + t.divide(t.sorted[first:end], box)
	left := t.grow(number, first, middle)
	right := t.grow(number, middle, end)
	t.nodes[number].left, t.nodes[number].right = left, right
	return number
}

// divide moves to the front the starts in one half of their box, and returns how many they are. Starts that are all
// in one place are simply halved.
func (t *tree) divide(starts []int32, box surface.Box) (count int32) {
	centre, wide := box.Centre(), box.Width() > box.Height()
	for i, number := range starts {
		if p := t.starts[number].at; wide && p.X < centre.X || !wide && p.Y < centre.Y {
			starts[i], starts[count] = starts[count], starts[i]
			count++
		}
	}
	if count == 0 {
		return int32(len(starts) / 2)
	}
	return count
}

func (t *tree) remove(number int) {
	leaf := &t.nodes[t.leafOf[number]]
	i := leaf.first
	for t.sorted[i] != int32(number) {
		i++
	}
	leaf.end--
	t.sorted[i] = t.sorted[leaf.end]
	box := t.boxOf(leaf.first, leaf.end)
	for n := leaf; n.box != box; {
		n.box = box
		if n.parent < 0 {
			return
		}
		n = &t.nodes[n.parent]
		box = union(t.nodes[n.left].box, t.nodes[n.right].box)
	}
}

// search is the nearest start to a point that has been found so far.
type search struct {
	from    surface.Point
	found   int32
	squared float64 // its distance
}

// nearest returns the start nearest to a point. There must be one left.
func (t *tree) nearest(p surface.Point) start {
	s := search{from: p, squared: math.Inf(1)}
	t.search(&t.nodes[0], &s)
	return t.starts[s.found]
}

func (t *tree) search(n *node, s *search) {
	if n.left == 0 {
		for _, i := range t.sorted[n.first:n.end] {
			if d := squaredDistance(t.starts[i].at, s.from); d < s.squared {
				s.found, s.squared = i, d
			}
		}
		return
	}
	near, far := &t.nodes[n.left], &t.nodes[n.right]
	toNear, toFar := squaredDistanceTo(near.box, s.from), squaredDistanceTo(far.box, s.from)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear < s.squared {
		t.search(near, s)
	}
	if toFar < s.squared {
		t.search(far, s)
	}
}

func squaredDistanceTo(b surface.Box, p surface.Point) float64 {
	x, y := max(b.Left-p.X, p.X-b.Right, 0), max(b.Top-p.Y, p.Y-b.Bottom, 0)
	return x*x + y*y
}
