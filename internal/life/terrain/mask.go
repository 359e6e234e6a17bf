package terrain

import "github.com/lifereel/lifereel/internal/life/quadtree"

// Mask is the cells of a world that may be occupied. It never changes.
type Mask struct {
	cells  quadtree.Tree
	leaves map[Place]*quadtree.Node
}

// NewMask returns the mask that allows some cells, which are in state 1.
func NewMask(cells quadtree.Tree) *Mask {
	m := &Mask{cells: cells, leaves: map[Place]*quadtree.Node{}}
	for p := range cells.Leaves() {
		m.leaves[Place{p.X, p.Y}] = p.Leaf
	}
	return m
}

var closed quadtree.Tile

// tile returns the cells of a tile that are allowed, and whether that is all of them.
func (m *Mask) tile(at Place) (open *quadtree.Tile, all bool) {
	leaf := m.leaves[at]
	if leaf == nil {
		return &closed, false
	}
	return &leaf.Planes[0], leaf.Count == side*side
}

func (m *Mask) equal(other *Mask) bool {
	return m == other || m != nil && other != nil && m.cells.Equal(other.cells)
}
