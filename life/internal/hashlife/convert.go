package hashlife

import "github.com/lifereel/lifereel/internal/life/quadtree"

// Load replaces the cells.
func (e *Engine) Load(cells quadtree.Tree) {
	known := map[*quadtree.Node]id{nil: 0}
	var load func(*quadtree.Node) id
	load = func(n *quadtree.Node) id {
		result, ok := known[n]
		if ok {
			return result
		}
		if n.Level == quadtree.TileLevel {
			result = e.cut(n.Planes, 0, 0, n.Level)
		} else {
			result = e.lead.join(load(n.Kids[0]), load(n.Kids[1]), load(n.Kids[2]), load(n.Kids[3]))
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
	if level == quadtree.TileLevel {
		planes := make([]quadtree.Tile, e.depth)
		e.paste(planes, 0, 0, n, level)
		result = quadtree.Leaf(planes)
	} else {
		var quadrants [4]*quadtree.Node
		for q, kid := range e.node(n).kids {
			quadrants[q] = e.export(kid, level-1)
		}
		result = quadtree.Join(quadrants)
	}
	e.exported[n] = result
	return result
}

// cut returns the square of some level whose top-left cell is at x, y of a tile.
func (e *Engine) cut(planes []quadtree.Tile, x, y, level int) id {
	if level == e.shape.level {
		return e.lead.intern(e.lead.form.cut(planes, x, y))
	}
	half := 1 << (level - 1)
	var k [4]id
	for q := range k {
		k[q] = e.cut(planes, x+q%2*half, y+q/2*half, level-1)
	}
	return e.lead.join(k[0], k[1], k[2], k[3])
}

// paste puts a square of some level into a tile that is empty there.
func (e *Engine) paste(planes []quadtree.Tile, x, y int, n id, level int) {
	switch {
	case n == 0:
	case level == e.shape.level:
		e.lead.form.paste(planes, x, y, e.leaf(n))
	default:
		half := 1 << (level - 1)
		for q, kid := range e.node(n).kids {
			e.paste(planes, x+q%2*half, y+q/2*half, kid, level-1)
		}
	}
}
