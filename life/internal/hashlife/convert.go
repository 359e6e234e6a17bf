package hashlife

import "github.com/lifereel/lifereel/internal/life/quadtree"

// tileLevel is the level of a node whose quadrants are leaves. It is the size of a quadtree's leaf.
const tileLevel = quadtree.TileLevel

// Load replaces the cells.
func (e *Engine) Load(cells quadtree.Tree) {
	known := map[*quadtree.Node]id{nil: 0}
	var load func(*quadtree.Node) id
	load = func(n *quadtree.Node) id {
		result, ok := known[n]
		if ok {
			return result
		}
		if n.Level == tileLevel {
			clear(e.tile)
			copy(e.tile, n.Planes)
			result = e.join(e.cut(0, 0), e.cut(leafSide, 0), e.cut(0, leafSide), e.cut(leafSide, leafSide))
		} else {
			result = e.join(load(n.Kids[0]), load(n.Kids[1]), load(n.Kids[2]), load(n.Kids[3]))
		}
		known[n] = result
		return result
	}
	e.level = cells.Level()
	e.root = load(cells.Root(e.level))
}

// Cells returns the cells. Squares that earlier calls returned are shared, so the cost follows what is new.
func (e *Engine) Cells() quadtree.Tree { return quadtree.Centred(e.export(e.root, e.level)) }

func (e *Engine) export(n id, level int) *quadtree.Node {
	result, ok := e.exported[n]
	if ok || n == 0 {
		return result
	}
	kids := &e.node(n).kids
	if level == tileLevel {
		planes := make([]quadtree.Tile, e.depth)
		e.assemble(planes, kids)
		result = quadtree.Leaf(planes)
	} else {
		var quadrants [4]*quadtree.Node
		for q, kid := range kids {
			quadrants[q] = e.export(kid, level-1)
		}
		result = quadtree.Join(quadrants)
	}
	e.exported[n] = result
	return result
}

// assemble lays four leaves out as one tile.
func (e *Engine) assemble(tile []quadtree.Tile, leaves *[4]id) {
	for half := range 2 {
		west, east := e.leaf(leaves[2*half]), e.leaf(leaves[2*half+1])
		for p := range tile {
			rows := (*[leafSide]uint64)(tile[p][half*leafSide:])
			left, right := &west[p], &east[p]
			for y := range leafSide {
				rows[y] = uint64(left[y]) | uint64(right[y])<<leafSide
			}
		}
	}
}

// cut returns the leaf whose top-left cell is at x, y in the scratch tile.
func (e *Engine) cut(x, y uint) id {
	for p := range e.planes {
		rows := (*[leafSide]uint64)(e.tile[p][y:])
		out := &e.planes[p]
		for i := range leafSide {
			out[i] = uint32(rows[i] >> (x & 63))
		}
	}
	return e.intern(e.planes)
}
