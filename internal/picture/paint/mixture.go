package paint

import (
	"image"
	"math"
	"math/bits"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/life"
)

// leastRememberedScale is that of the finest samples that are kept for a leaf, in case it comes again. Finer ones
// would be larger than the leaf.
const leastRememberedScale = 3

// mixer blends the colours of states in squares of cells, straight from their tree. It serves views that have too
// many cells for a field, and costs what their distinct nodes do.
type mixer struct {
	colors [256]light.Color // by state
	scale  int
	means  map[*quadtree.Node]light.Color
	sums   map[*quadtree.Node][]light.Color
	spare  []light.Color
}

// mixVisitor is given a sample's mean colour, and the share of it that is occupied.
type mixVisitor func(p image.Point, mean light.Color, density float64)

// mixStates visits the samples of a window that are not empty. The look's levels must be states.
func (l *Look) mixStates(cells life.Snapshot, w life.Window, visit mixVisitor) {
	m := &mixer{scale: w.Scale, means: map[*quadtree.Node]light.Color{}, sums: map[*quadtree.Node][]light.Color{}}
	for state := 1; state < len(m.colors); state++ {
		m.colors[state] = l.shades[l.ink(field.Cell{Level: uint16(state - 1)})].light
	}
	tree := quadtree.Tree(cells)
	if w.Scale >= quadtree.TileLevel {
		for p := range tree.Nodes(w.Scale, w.X, w.Y, int64(w.Width), int64(w.Height)) {
			visit(image.Pt(int(p.X), int(p.Y)), m.mean(p.Leaf), min(math.Ldexp(p.Leaf.Count, -2*w.Scale), 1))
		}
		return
	}
	x, y := bigint.Shl(w.X, w.Scale), bigint.Shl(w.Y, w.Scale)
	across, inside := tileSide>>w.Scale, image.Rect(0, 0, w.Width, w.Height)
	unit := math.Ldexp(1, -2*w.Scale)
	for leaf := range tree.LeavesIn(x, y, int64(w.Width)<<w.Scale, int64(w.Height)<<w.Scale) {
		first := image.Pt(int(leaf.X>>w.Scale), int(leaf.Y>>w.Scale))
		for i, sum := range m.samples(leaf.Leaf) {
			if p := first.Add(image.Pt(i%across, i/across)); sum.A > 0 && p.In(inside) {
				visit(p, sum.Times(1/sum.A), float64(sum.A)*unit)
			}
		}
	}
}

// mean returns the colour of a node's occupied cells.
func (m *mixer) mean(n *quadtree.Node) light.Color {
	mean, known := m.means[n]
	if known {
		return mean
	}
	if n.Level == quadtree.TileLevel {
		var whole [1]light.Color
		m.addUp(n, quadtree.TileLevel, whole[:])
		mean = whole[0].Times(1 / whole[0].A)
	}
	for _, kid := range n.Kids {
		if kid == nil {
			continue
		}
		share := kid.Count / n.Count
		if math.IsNaN(share) { // both are past what a float can count
			share = 1
		}
		mean = mean.Plus(m.mean(kid).Times(float32(share)))
	}
	mean = mean.Times(1 / mean.A)
	m.means[n] = mean
	return mean
}

// samples returns the sum of the colours in each of a leaf's, row by row. They are valid until the next call.
func (m *mixer) samples(leaf *quadtree.Node) []light.Color {
	if sums, known := m.sums[leaf]; known {
		return sums
	}
	sums := m.spare
	if sums == nil {
		sums = make([]light.Color, tileSide*tileSide>>(2*m.scale))
	}
	clear(sums)
	m.addUp(leaf, m.scale, sums)
	if m.scale >= leastRememberedScale {
		m.sums[leaf] = sums
	} else {
		m.spare = sums
	}
	return sums
}

// addUp adds the colour of each cell of a leaf to its sample at some scale.
func (m *mixer) addUp(leaf *quadtree.Node, scale int, sums []light.Color) {
	square := quadtree.Span(0, 1<<scale)
	for y := range tileSide {
		row := sums[y>>scale*(tileSide>>scale):]
		quadtree.EachState(leaf.Planes, y, ^uint64(0), func(state uint8, columns uint64) {
			for columns != 0 {
				x := bits.TrailingZeros64(columns) >> scale
				within := columns & (square << (x << scale))
				row[x] = row[x].Plus(m.colors[state].Times(float32(bits.OnesCount64(within))))
				columns &^= within
			}
		})
	}
}
