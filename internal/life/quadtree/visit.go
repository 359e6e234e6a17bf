package quadtree

import (
	"cmp"
	"iter"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// SmallLevel is the highest level at which positions inside a node are worked out in 64 bits.
const SmallLevel = 61

// Nodes yields the non-empty nodes of one level, TileLevel or above, in a rectangle that is measured
// in such nodes. Each comes with its position from the rectangle's corner. The width and height
// must be below 2^SmallLevel.
func (t Tree) Nodes(level int, x, y *big.Int, width, height int64) iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		root := t.Root(level + 1)
		if root == nil {
			return
		}
		v := visitor{level, width, height, yield}
		depth := root.Level - level
		v.far(root, bigint.Neg(offset(x, depth)), bigint.Neg(offset(y, depth)))
	}
}

// Leaves yields every leaf, with its position in tiles, of a tree of at most SmallLevel.
func (t Tree) Leaves() iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		half := int64(1) << (t.Level() - TileLevel - 1)
		for p := range t.Nodes(TileLevel, bigint.Of(-half), bigint.Of(-half), 2*half, 2*half) {
			if !yield(Placed{p.X - half, p.Y - half, p.Leaf}) {
				return
			}
		}
	}
}

// LeavesInOrder returns what Leaves yields, row by row from the top left.
func (t Tree) LeavesInOrder() []Placed {
	return slices.SortedFunc(t.Leaves(), func(a, b Placed) int {
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
}

type visitor struct {
	level         int
	width, height int64
	yield         func(Placed) bool
}

// far visits a node whose corner lies at x, y from the rectangle's, at any distance. It returns
// false once the caller has had enough.
func (v *visitor) far(n *Node, x, y *big.Int) bool {
	if n == nil || bigint.Above(x, v.width-1) || bigint.Above(y, v.height-1) {
		return true
	}
	depth := n.Level - v.level
	side := bigint.Pow2(depth)
	if bigint.Add(bigint.Min(x, y), side).Sign() <= 0 {
		return true
	}
	if depth <= SmallLevel {
		return v.near(n, x.Int64(), y.Int64())
	}
	half := bigint.Shr(side, 1)
	east, south := bigint.Add(x, half), bigint.Add(y, half)
	return v.far(n.Kids[NW], x, y) && v.far(n.Kids[NE], east, y) &&
		v.far(n.Kids[SW], x, south) && v.far(n.Kids[SE], east, south)
}

func (v *visitor) near(n *Node, x, y int64) bool {
	if n == nil || x >= v.width || y >= v.height {
		return true
	}
	side := int64(1) << (n.Level - v.level)
	switch {
	case min(x, y)+side <= 0:
		return true
	case side == 1:
		return v.yield(Placed{x, y, n})
	}
	half := side / 2
	return v.near(n.Kids[NW], x, y) && v.near(n.Kids[NE], x+half, y) &&
		v.near(n.Kids[SW], x, y+half) && v.near(n.Kids[SE], x+half, y+half)
}

// LeavesIn yields the leaves that touch a rectangle of cells. Each comes with the position of its
// top-left cell from the rectangle's corner, which may be negative.
func (t Tree) LeavesIn(x, y *big.Int, width, height int64) iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		dx, dy := int64(bigint.Low(x)%TileSide), int64(bigint.Low(y)%TileSide)
		across, down := (dx+width+TileSide-1)/TileSide, (dy+height+TileSide-1)/TileSide
		for p := range t.Nodes(TileLevel, bigint.Shr(x, TileLevel), bigint.Shr(y, TileLevel), across, down) {
			if !yield(Placed{p.X*TileSide - dx, p.Y*TileSide - dy, p.Leaf}) {
				return
			}
		}
	}
}
