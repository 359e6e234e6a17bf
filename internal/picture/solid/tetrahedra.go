package solid

// A surface is found by marching tetrahedra. Each box between eight nodes is cut into six around its long diagonal, and
// neighbouring boxes cut their shared face alike. So the surface is closed, and two triangles meet at each edge.
//
// A box's corners are numbered by bits: 1 for x, 2 for y and 4 for z.

// edge joins two corners of a box, the lower one first.
type edge struct{ from, to int }

// cuts has the triangles in a box, by a bit for each corner that is inside. By the cross product of their first two
// sides, they face outward.
var cuts = func() (all [256][][3]edge) {
	tetrahedra := [][4]int{{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}}
	for inside := range all {
		for _, corners := range tetrahedra {
			all[inside] = append(all[inside], cutTetrahedron(corners, inside)...)
		}
	}
	return all
}()

func cutTetrahedron(corners [4]int, inside int) (triangles [][3]edge) {
	var ins, outs []int
	for _, corner := range corners {
		if inside>>corner&1 == 1 {
			ins = append(ins, corner)
		} else {
			outs = append(outs, corner)
		}
	}
	var crossed []edge
	for _, in := range ins {
		for _, out := range outs {
			crossed = append(crossed, edge{min(in, out), max(in, out)})
		}
	}
	middle := func(e edge) Vector { return cornerOf(e.from).toward(cornerOf(e.to), 0.5) }
	for i := 0; i+3 <= len(crossed); i++ { // four edges come in the order of a strip
		t := [3]edge(crossed[i:])
		normal := middle(t[1]).minus(middle(t[0])).cross(middle(t[2]).minus(middle(t[0])))
		if normal.dot(cornerOf(outs[0]).minus(cornerOf(ins[0]))) < 0 {
			t[1], t[2] = t[2], t[1]
		}
		triangles = append(triangles, t)
	}
	return triangles
}

func cornerOf(corner int) Vector {
	return Vector{float32(corner & 1), float32(corner >> 1 & 1), float32(corner >> 2)}
}

// gridBox is the box between eight nodes of a volume of depths.
type gridBox struct {
	*volume
	first  [3]int
	depths [8]float32
	inside uint8 // has a bit for each corner
}

// load makes it the one that starts at a node, and reports whether the surface passes through it.
func (b *gridBox) load(x, y, z int) bool {
	row := b.count[0]
	below := b.values[b.index(x, y, z):]
	above := below[row*b.count[1]:]
	b.first = [3]int{x, y, z}
	b.depths = [8]float32{below[0], below[1], below[row], below[row+1], above[0], above[1], above[row], above[row+1]}
	b.inside = 0
	for corner, depth := range &b.depths {
		if depth > 0 {
			b.inside |= 1 << corner
		}
	}
	return b.inside != 0 && b.inside != 0xff
}

func (b *gridBox) node(corner int) [3]int {
	return [3]int{b.first[0] + corner&1, b.first[1] + corner>>1&1, b.first[2] + corner>>2}
}

// crossing returns where the surface crosses an edge, and how far along it that is. It keeps a share of the edge clear
// of each end. Every box that has the edge gives the very same place.
func (b *gridBox) crossing(e edge, clearance float32) (place Vector, along float32) {
	from, to := b.node(e.from), b.node(e.to)
	along = clamp(b.depths[e.from]/(b.depths[e.from]-b.depths[e.to]), clearance, 1-clearance)
	return b.place(from[0], from[1], from[2]).toward(b.place(to[0], to[1], to[2]), along), along
}
