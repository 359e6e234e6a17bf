package quadtree

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Mirrored returns the tree with every x replaced by −1 − x.
func (t Tree) Mirrored() Tree { return t.rearranged([4]int{NE, NW, SE, SW}, Tile.mirrored) }

// Transposed returns the tree with x and y exchanged.
func (t Tree) Transposed() Tree { return t.rearranged([4]int{NW, SW, NE, SE}, Tile.transposed) }

func (t Tree) rearranged(order [4]int, turn func(Tile) Tile) Tree {
	if t.Valued() {
		return OfValues(t.Values().rearranged(order, turn))
	}
	return Tree{root: remembered(func(n *Node, recurse func(*Node) *Node) *Node {
		if n.Level == TileLevel {
			return mapPlanes(n, turn)
		}
		var kids [4]*Node
		for q, from := range order {
			kids[q] = recurse(n.Kids[from])
		}
		return Join(kids)
	})(t.root)}
}

func mapPlanes(leaf *Node, change func(Tile) Tile) *Node {
	planes := make([]Tile, len(leaf.Planes))
	for p := range planes {
		planes[p] = change(leaf.Planes[p])
	}
	return Leaf(planes)
}

// Translated returns the tree moved by dx, dy.
func (t Tree) Translated(dx, dy *big.Int) Tree {
	switch {
	case t == Tree{}, dx.Sign() == 0 && dy.Sign() == 0:
		return t
	case t.Valued():
		return OfValues(t.Values().Translated(dx, dy))
	}
	level := max(t.root.Level, dx.BitLen()+1, dy.BitLen()+1) + 1
	s := shifter{x: offset(bigint.Neg(dx), level), y: offset(bigint.Neg(dy), level), known: map[[4]*Node]*Node{}}
	return Centred(s.square(t.Root(level+1).Kids, level))
}

// shifter cuts squares out of 2×2 blocks of nodes. A square of level k starts at (x, y) modulo
// 2^k in its block, wherever the block lies, so results can be remembered by block alone.
type shifter struct {
	x, y  *big.Int
	known map[[4]*Node]*Node
}

func (s *shifter) square(block [4]*Node, level int) *Node {
	alignedX, alignedY := int(s.x.TrailingZeroBits()) >= level, int(s.y.TrailingZeroBits()) >= level
	if alignedX {
		block[NE], block[SE] = nil, nil
	}
	if alignedY {
		block[SW], block[SE] = nil, nil
	}
	if alignedX && alignedY || block == [4]*Node{} {
		return block[NW]
	}
	result, ok := s.known[block]
	if ok {
		return result
	}
	if level == TileLevel {
		result = s.tile(block)
	} else {
		var kids [4]*Node
		for q := range kids {
			kids[q] = s.square(s.innerBlock(&block, level, q), level-1)
		}
		result = Join(kids)
	}
	s.known[block] = result
	return result
}

// innerBlock returns the 2×2 of a block's 4×4 quadrants in which quadrant q of its square lies.
func (s *shifter) innerBlock(block *[4]*Node, level, q int) (inner [4]*Node) {
	left := int(s.x.Bit(level-1)) + q&1
	top := int(s.y.Bit(level-1)) + q>>1
	for i := range inner {
		x, y := left+i&1, top+i>>1
		inner[i] = block[x>>1+y&2].Kid(x&1 + y&1<<1)
	}
	return inner
}

func (s *shifter) tile(block [4]*Node) *Node {
	depth := 0
	for _, leaf := range block {
		if leaf != nil {
			depth = max(depth, len(leaf.Planes))
		}
	}
	dx, dy := bigint.Low(s.x)%TileSide, int(bigint.Low(s.y)%TileSide)
	planes := make([]Tile, depth)
	for p := range planes {
		for y := range TileSide {
			band, row := (y+dy)/TileSide*2, (y+dy)%TileSide
			planes[p][y] = block[band].plane(p)[row]>>dx | block[band+1].plane(p)[row]<<(TileSide-dx)
		}
	}
	return Leaf(planes)
}

// Between returns the cells whose coordinate on one axis is at least first and less than end.
func (t Tree) Between(axis Axis, first, end *big.Int) Tree {
	if t.Valued() {
		return OfValues(t.Values().Between(axis, first, end))
	}
	return t.cut(axis, first, 1).cut(axis, end, 0)
}

// cut keeps the cells below a coordinate (side 0) or those from it on (side 1).
func (t Tree) cut(axis Axis, at *big.Int, side int) Tree {
	level := t.Level()
	if at.BitLen() >= level {
		if (at.Sign() < 0) == (side == 1) {
			return t
		}
		return Tree{}
	}
	line := offset(at, level)
	keep := Span(0, int64(bigint.Low(line)%TileSide))
	if side == 1 {
		keep = ^keep
	}
	return Centred(remembered(func(n *Node, recurse func(*Node) *Node) *Node {
		if n.Level == TileLevel {
			return mapPlanes(n, func(tile Tile) Tile { return tile.masked(axis, keep) })
		}
		kids := n.Kids
		crossed := int(line.Bit(n.Level - 1))
		for q, kid := range kids {
			switch min(q&int(axis), 1) {
			case crossed:
				kids[q] = recurse(kid)
			case 1 - side:
				kids[q] = nil
			}
		}
		return Join(kids)
	})(t.root))
}

// masked keeps the columns or rows whose bits are set in keep.
func (t Tile) masked(axis Axis, keep uint64) Tile {
	for y := range t {
		if axis == X {
			t[y] &= keep
		} else {
			t[y] &= -(keep >> y & 1)
		}
	}
	return t
}
