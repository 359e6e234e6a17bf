package quadtree

// Over returns the union of two trees. Where both have a cell, t's state wins.
func (t Tree) Over(under Tree) Tree {
	if t.Valued() || under.Valued() {
		return OfValues(t.Values().Over(under.Values()))
	}
	return combine(t, under, true, func(top, bottom, topCells, _ uint64) uint64 { return top | bottom&^topCells })
}

// Without returns the cells of t that are empty in other.
func (t Tree) Without(other Tree) Tree {
	if t.Valued() {
		return OfValues(t.Values().Without(other.Values()))
	}
	return combine(t, other, false, func(kept, _, _, otherCells uint64) uint64 { return kept &^ otherCells })
}

// combine merges two trees word by word; merge also gets the matching words of plane 0. A node of
// a with nothing opposite is kept. So is one of b, or one shared by both, if union is set.
func combine(a, b Tree, union bool, merge func(a, b, aCells, bCells uint64) uint64) Tree {
	known := map[[2]*Node]*Node{}
	var recurse func(a, b *Node) *Node
	recurse = func(a, b *Node) *Node {
		switch {
		case b == nil:
			return a
		case a == nil || a == b:
			if union {
				return b
			}
			return nil
		}
		result, ok := known[[2]*Node{a, b}]
		if ok {
			return result
		}
		if a.Level == TileLevel {
			planes := make([]Tile, max(len(a.Planes), len(b.Planes)))
			for p := range planes {
				first, second := a.plane(p), b.plane(p)
				for y := range TileSide {
					planes[p][y] = merge(first[y], second[y], a.Planes[0][y], b.Planes[0][y])
				}
			}
			result = Leaf(planes)
		} else {
			var kids [4]*Node
			for q := range kids {
				kids[q] = recurse(a.Kids[q], b.Kids[q])
			}
			result = Join(kids)
		}
		known[[2]*Node{a, b}] = result
		return result
	}
	level := max(a.Level(), b.Level())
	return Centred(recurse(a.Root(level), b.Root(level)))
}

// Differing returns the cells whose state is not the same in two trees, all put in state 1.
func (t Tree) Differing(other Tree) Tree {
	known := map[[2]*Node]*Node{}
	var recurse func(a, b *Node, level int) *Node
	recurse = func(a, b *Node, level int) *Node {
		result, ok := known[[2]*Node{a, b}]
		if ok || a == b {
			return result
		}
		if level == TileLevel {
			result = differingCells(a, b)
		} else {
			var kids [4]*Node
			for q := range kids {
				kids[q] = recurse(a.Kid(q), b.Kid(q), level-1)
			}
			result = Join(kids)
		}
		known[[2]*Node{a, b}] = result
		return result
	}
	level := max(t.Level(), other.Level())
	return Centred(recurse(t.Root(level), other.Root(level), level))
}

// differingCells compares two leaves, either of which may be nil.
func differingCells(a, b *Node) *Node {
	planes := make([]Tile, 1)
	for p := range mostPlanes {
		first, second := a.plane(p), b.plane(p)
		for y := 0; y < TileSide && first != second; y++ {
			planes[0][y] |= first[y] ^ second[y]
		}
	}
	return Leaf(planes)
}
