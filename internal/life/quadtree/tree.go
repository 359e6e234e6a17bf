// Package quadtree stores any set of cells as an immutable quadtree with 64×64 tiles for leaves.
//
// Every engine hands its cells over in this form, so reading, measuring and moving cells is written
// once. Nodes may be shared within and between trees. Operations remember their result for each
// distinct node, so their cost follows the size of the description, not the number of cells.
package quadtree

import (
	"math/big"
	"math/bits"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// The quadrants of a node. Bit 0 of the index is east and bit 1 is south.
const (
	NW = iota
	NE
	SW
	SE
)

// Node is a square of 2^Level cells a side. Nil is the empty square of any level; no other node is
// empty. A node never changes once made.
type Node struct {
	Level  int
	Kids   [4]*Node // above TileLevel
	Planes []Tile   // at TileLevel
	Count  float64  // occupied cells; exact below 2^53
}

// Leaf returns the node that holds planes, which the caller must not change afterwards.
func Leaf(planes []Tile) *Node {
	count := planes[0].Count()
	if count == 0 {
		return nil
	}
	for planes[len(planes)-1].Empty() {
		planes = planes[:len(planes)-1]
	}
	return &Node{Level: TileLevel, Planes: planes, Count: float64(count)}
}

// Join returns the node with the given quadrants, which share one level.
func Join(kids [4]*Node) *Node {
	level := 0
	count := 0.0
	for _, kid := range kids {
		if kid != nil {
			level = kid.Level + 1
			count += kid.Count
		}
	}
	if level == 0 {
		return nil
	}
	return &Node{Level: level, Kids: kids, Count: count}
}

// Kid returns a quadrant of a node that may be nil.
func (n *Node) Kid(quadrant int) *Node {
	if n == nil {
		return nil
	}
	return n.Kids[quadrant]
}

// plane returns plane p of a leaf that may be nil or lack it.
func (n *Node) plane(p int) *Tile {
	if n == nil || p >= len(n.Planes) {
		return &blank
	}
	return &n.Planes[p]
}

var blank Tile

// Tree is a set of cells. Its root is centred on the origin, so nodes of level k always start at
// multiples of 2^k. The zero Tree is empty.
type Tree struct {
	root *Node
	// values is set if cells have them, and root is then the cells whose values make them alive. See [Tree.Values].
	values *Node
}

// Centred returns the tree whose root, of a level above TileLevel, is centred on the origin.
func Centred(root *Node) Tree {
	for root != nil && root.Level > TileLevel+1 {
		var inner [4]*Node
		for q, kid := range root.Kids {
			for k := range 4 {
				if k != SE-q && kid.Kid(k) != nil {
					return Tree{root: root}
				}
			}
			inner[q] = kid.Kid(SE - q)
		}
		root = Join(inner)
	}
	return Tree{root: root}
}

// Level returns the level of the smallest root that holds the cells.
func (t Tree) Level() int {
	if t.root == nil {
		return TileLevel + 1
	}
	return t.root.Level
}

// Root returns the root, padded with empty space to at least the given level.
func (t Tree) Root(level int) *Node {
	root := t.root
	for root != nil && root.Level < level {
		var kids [4]*Node
		for q, kid := range root.Kids {
			var corner [4]*Node
			corner[SE-q] = kid
			kids[q] = Join(corner)
		}
		root = Join(kids)
	}
	return root
}

// Empty reports whether the tree holds no cell.
func (t Tree) Empty() bool { return t.root == nil }

// Placed is a leaf and its position, counted in tiles.
type Placed struct {
	X, Y int64
	Leaf *Node
}

// FromLeaves builds a tree from non-empty leaves at distinct positions. It reorders the slice.
func FromLeaves(leaves []Placed) Tree {
	var reach int64
	for _, p := range leaves {
		reach |= (p.X ^ p.X>>63) | (p.Y ^ p.Y>>63)
	}
	half := int64(1) << bits.Len64(uint64(reach))
	return Tree{root: assemble(leaves, -half, -half, half)}
}

func assemble(leaves []Placed, x, y, half int64) *Node {
	switch {
	case len(leaves) == 0:
		return nil
	case half == 0:
		return leaves[0].Leaf
	}
	north, south := partition(leaves, func(p *Placed) bool { return p.Y < y+half })
	var kids [4]*Node
	for row, band := range [2][]Placed{north, south} {
		west, east := partition(band, func(p *Placed) bool { return p.X < x+half })
		top := y + int64(row)*half
		kids[2*row] = assemble(west, x, top, half/2)
		kids[2*row+1] = assemble(east, x+half, top, half/2)
	}
	return Join(kids)
}

func partition(leaves []Placed, first func(*Placed) bool) (before, after []Placed) {
	n := 0
	for i := range leaves {
		if first(&leaves[i]) {
			leaves[n], leaves[i] = leaves[i], leaves[n]
			n++
		}
	}
	return leaves[:n], leaves[n:]
}

// offset turns a coordinate into its distance from the edge of a centred root of the given level.
func offset(coordinate *big.Int, level int) *big.Int {
	return bigint.Add(coordinate, bigint.Pow2(level-1))
}

// remembered returns a recursive function of a node that is computed once for each distinct node.
// Nil gives the zero value.
func remembered[T any](compute func(n *Node, recurse func(*Node) T) T) func(*Node) T {
	known := map[*Node]T{}
	var recurse func(*Node) T
	recurse = func(n *Node) T {
		result, ok := known[n]
		if !ok && n != nil {
			result = compute(n, recurse)
			known[n] = result
		}
		return result
	}
	return recurse
}

func (t Tree) mapLeaves(change func(*Node) *Node) Tree {
	return Centred(remembered(func(n *Node, recurse func(*Node) *Node) *Node {
		if n.Level == TileLevel {
			return change(n)
		}
		return Join([4]*Node{recurse(n.Kids[NW]), recurse(n.Kids[NE]), recurse(n.Kids[SW]), recurse(n.Kids[SE])})
	})(t.root))
}

// Full returns a square of cells in state 1 that is centred on the origin. Its level must be above TileLevel.
func Full(level int) Tree {
	planes := make([]Tile, 1)
	for y := range TileSide {
		planes[0][y] = ^uint64(0)
	}
	n := Leaf(planes)
	for n.Level < level {
		n = Join([4]*Node{n, n, n, n})
	}
	return Tree{root: n}
}
