package pen

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// stroke is edges that are drawn without lifting the pen. A closed one ends where it starts.
type stroke struct {
	edges  []surface.Edge
	closed bool
	ink    int32
}

// An end is 2i at the start of line i, and 2i + 1 at its finish. So end^1 is the line's other end.
type end = int32

// loose is the partner of an end at which the pen is lifted.
const loose end = -1

// network is some lines, and how the pen passes from one to the next.
type network struct {
	lines   []*line
	partner []end   // by end
	leader  []int32 // by line: toward the one that stands for its stroke
	open    []bool  // by leader: the stroke has loose ends
}

// join returns lines of one ink as the fewest strokes that draw each once: one for every two places at which an odd
// number of lines meet, or one for a connected figure that has none.
//
// The ends at each place are paired, straightest first. That leaves the right number of open strokes, and some
// closed ones. Each of those is then spliced into any other stroke that it touches.
func join(lines []*line) []stroke {
	lines, junctions := junctionsOf(lines)
	n := &network{
		lines:   lines,
		partner: slices.Repeat([]end{loose}, 2*len(lines)),
		leader:  make([]int32, len(lines)),
		open:    make([]bool, len(lines)),
	}
	for i := range n.leader {
		n.leader[i] = int32(i)
	}
	for _, ends := range junctions {
		n.pair(ends)
	}
	for e, partner := range n.partner {
		if partner == loose {
			n.open[n.strokeOf(end(e))] = true
		}
	}
	for _, ends := range junctions {
		for _, e := range ends[1:] {
			n.splice(ends[0], e)
		}
	}
	return n.strokes()
}

// junctionsOf returns the lines that are more than specks, and their ends at each place that has any.
func junctionsOf(all []*line) (lines []*line, junctions [][]end) {
	points := places{}
	var placeOf []int32 // by end
	for _, l := range all {
		from, to := points.numberOf(l.From), points.numberOf(l.To)
		if from != to || distance(l.From, l.At(0.5)) > 4*placeSide {
			lines = append(lines, l)
			placeOf = append(placeOf, from, to)
		}
	}
	counts := make([]int32, len(points))
	for _, place := range placeOf {
		counts[place]++
	}
	junctions = make([][]end, len(points))
	room := make([]end, len(placeOf))
	for place, count := range counts {
		junctions[place] = room[:0:count]
		room = room[count:]
	}
	for e, place := range placeOf {
		junctions[place] = append(junctions[place], end(e))
	}
	return lines, slices.DeleteFunc(junctions, func(ends []end) bool { return len(ends) == 0 })
}

// edgeFrom returns a line, drawn from one of its ends.
func (n *network) edgeFrom(e end) surface.Edge {
	if e&1 == 1 {
		return n.lines[e/2].Reversed()
	}
	return n.lines[e/2].Edge
}

// heading returns the direction in which a line leaves one of its ends.
func (n *network) heading(e end) surface.Point {
	edge := n.edgeFrom(e)
	way := edge.At(0.01).Minus(edge.From)
	return way.Times(1 / (way.Length() + 1e-12))
}

// pair links the ends at one place, but for one if they are odd in number. It reorders them.
func (n *network) pair(ends []end) {
	const mostCompared = 8
	for ; len(ends) > 1; ends = ends[2:] {
		if len(ends) > 2 {
			first, second := n.straightest(ends[:min(len(ends), mostCompared)])
			ends[0], ends[first] = ends[first], ends[0]
			ends[1], ends[second] = ends[second], ends[1]
		}
		n.link(ends[0], ends[1])
		n.leader[n.strokeOf(ends[0])] = n.strokeOf(ends[1])
	}
}

// straightest returns the indices, in order, of the two ends between which the pen turns least.
func (n *network) straightest(ends []end) (first, second int) {
	least := math.Inf(1)
	for i := range ends {
		heading := n.heading(ends[i])
		for j := i + 1; j < len(ends); j++ {
			if turn := dot(heading, n.heading(ends[j])); turn < least {
				least = turn
				first, second = i, j
			}
		}
	}
	return first, second
}

func (n *network) link(a, b end) {
	if a != loose {
		n.partner[a] = b
	}
	if b != loose {
		n.partner[b] = a
	}
}

func (n *network) strokeOf(e end) int32 {
	i := e / 2
	for n.leader[i] != i {
		n.leader[i] = n.leader[n.leader[i]]
		i = n.leader[i]
	}
	return i
}

// splice makes one stroke of those through two ends at one place, if either is closed.
func (n *network) splice(a, b end) {
	first, second := n.strokeOf(a), n.strokeOf(b)
	if first == second || n.open[first] && n.open[second] {
		return
	}
	n.link(n.partner[a], n.partner[b])
	n.link(a, b)
	n.leader[first] = second
	n.open[second] = n.open[first] || n.open[second]
}

func (n *network) strokes() (strokes []stroke) {
	drawn := make([]bool, len(n.lines))
	edges := make([]surface.Edge, 0, len(n.lines))
	follow := func(start end) {
		first := len(edges)
		for e := start; e != loose && !drawn[e/2]; e = n.partner[e^1] {
			drawn[e/2] = true
			if edge, last := n.edgeFrom(e), len(edges)-1; last >= first && continues(edges[last], edge) {
				edges[last] = surface.Straight(edges[last].From, edge.To)
			} else {
				edges = append(edges, edge)
			}
		}
		s := stroke{edges: edges[first:], closed: n.partner[start] != loose, ink: n.lines[0].ink}
		if last := len(s.edges) - 1; s.closed && last > 1 && continues(s.edges[last], s.edges[0]) {
			s.edges[0] = surface.Straight(s.edges[last].From, s.edges[0].To)
			s.edges = s.edges[:last]
		}
		strokes = append(strokes, s)
	}
	for e, partner := range n.partner {
		if partner == loose && !drawn[e/2] {
			follow(end(e))
		}
	}
	for i := range n.lines {
		if !drawn[i] {
			follow(end(2 * i))
		}
	}
	return strokes
}

// continues reports whether one straight edge runs on from another without a turn.
func continues(a, b surface.Edge) bool {
	u, v := a.To.Minus(a.From), b.To.Minus(b.From)
	return !a.Curved && !b.Curved && math.Abs(cross(u, v)) < 1e-7*dot(u, v)
}
