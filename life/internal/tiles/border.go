package tiles

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/life/internal/kernel"
)

const side = quadtree.TileSide

// border is what a tile on an edge of the world needs in order to step: the cells just outside the
// world are filled in from wherever the world's topology says, and the result is cut back to the world.
type border struct {
	columns, rows uint64       // the part of the tile that is inside the world
	inside        kernel.Reach // the neighbouring tiles that are
	ghosts        []ghostLine
	partners      []partner
}

// partner is a tile that ghosts come from. It sees this tile in the same way.
type partner struct {
	at   key
	tile *tile // nil while there is none
}

func (b *border) partnerAt(at key) int {
	return slices.IndexFunc(b.partners, func(p partner) bool { return p.at == at })
}

// ghostLine is a straight line of cells outside the world and the line that is read in its place.
type ghostLine struct {
	source int // an index into the partners
	slot   int // where the ghosts lie, as an index into a kernel.Around
	from   ray
	to     ray
	length int
	// whole says that the source tile can stand in for the slot as it is, as on a torus whose edges
	// fall between tiles.
	whole bool
}

// ray is a cell of a tile and the step to the next one.
type ray struct{ x, y, dx, dy int }

func (r ray) at(i int) (x, y int) { return r.x + i*r.dx, r.y + i*r.dy }

// newBorder returns nil for a tile whose cells and their neighbours are all inside the world.
func newBorder(grid topology.Grid, at key) *border {
	x0, y0 := at.x*side, at.y*side
	if grid.Contains(x0-1, y0-1) && grid.Contains(x0+side, y0+side) {
		return nil
	}
	left, right := grid.Columns()
	top, bottom := grid.Rows()
	b := &border{columns: quadtree.Span(left-x0, right-x0), rows: quadtree.Span(top-y0, bottom-y0)}
	first, last := keyOf(left, top), keyOf(right-1, bottom-1)
	for i := range len(kernel.Around{}) {
		if k := at.beside(i); k.x >= first.x && k.x <= last.x && k.y >= first.y && k.y <= last.y {
			b.inside |= 1 << i
		}
	}
	left, right = max(left, x0), min(right, x0+side)
	top, bottom = max(top, y0), min(bottom, y0+side)
	for _, y := range [2]int64{top - 1, bottom} {
		for x := left - 1; x <= right; x++ {
			b.addGhost(grid, at, x, y)
		}
	}
	for _, x := range [2]int64{left - 1, right} {
		for y := top; y < bottom; y++ {
			b.addGhost(grid, at, x, y)
		}
	}
	b.markWholeLines()
	return b
}

// markWholeLines finds the lines whose source tile can stand in for their slot as it is.
func (b *border) markWholeLines() {
	var lines [len(kernel.Around{})]int
	for _, g := range b.ghosts {
		lines[g.slot]++
	}
	for i, g := range b.ghosts {
		b.ghosts[i].whole = g.from == g.to && lines[g.slot] == 1 && b.inside>>g.slot&1 == 0
	}
}

// addGhost records the source of the cell x, y if it is outside the world, extending the last line if it can.
func (b *border) addGhost(grid topology.Grid, at key, x, y int64) {
	sourceX, sourceY, ok := grid.Source(x, y)
	if !ok || grid.Contains(x, y) {
		return
	}
	home, source := keyOf(x, y), keyOf(sourceX, sourceY)
	if b.partnerAt(source) < 0 {
		b.partners = append(b.partners, partner{at: source})
	}
	cell := ghostLine{
		source: b.partnerAt(source), slot: int(home.y-at.y+1)*3 + int(home.x-at.x+1), length: 1,
		from: ray{x: int(sourceX & (side - 1)), y: int(sourceY & (side - 1))},
		to:   ray{x: int(x & (side - 1)), y: int(y & (side - 1))},
	}
	if n := len(b.ghosts); n == 0 || !b.ghosts[n-1].extend(cell) {
		b.ghosts = append(b.ghosts, cell)
	}
}

func (g *ghostLine) extend(cell ghostLine) bool {
	if g.source != cell.source || g.slot != cell.slot {
		return false
	}
	if g.length == 1 {
		g.from.dx, g.from.dy = cell.from.x-g.from.x, cell.from.y-g.from.y
		g.to.dx, g.to.dy = cell.to.x-g.to.x, cell.to.y-g.to.y
	}
	fromX, fromY := g.from.at(g.length)
	toX, toY := g.to.at(g.length)
	if fromX != cell.from.x || fromY != cell.from.y || toX != cell.to.x || toY != cell.to.y {
		return false
	}
	g.length++
	return true
}

// paint sets the line's ghosts in dst, where they are clear, from the source plane src.
func (g *ghostLine) paint(dst, src *quadtree.Tile) {
	from, to := g.from, g.to
	parallel := from.dx == to.dx && from.dy == to.dy
	switch {
	case parallel && to.dx == 1 && to.dy == 0:
		dst[to.y] |= src[from.y] >> from.x & quadtree.Span(0, int64(g.length)) << to.x
	case parallel && to.dx == 0 && to.dy == 1:
		rows, ghosts := src[from.y:][:g.length], dst[to.y:][:g.length]
		for i, row := range rows {
			ghosts[i] |= row >> (from.x & (side - 1)) & 1 << (to.x & (side - 1))
		}
	default:
		for i := range g.length {
			fromX, fromY := from.at(i)
			toX, toY := to.at(i)
			dst[toY] |= src[fromY] >> fromX & 1 << toX
		}
	}
}

// addGhosts replaces the tiles that hold a border's ghosts with copies in which they are filled in.
func (w *worker) addGhosts(in *kernel.Around, b *border, parity int) {
	var copied kernel.Reach
	for i := range b.ghosts {
		g := &b.ghosts[i]
		source := b.partners[g.source].tile
		if source == nil {
			continue
		}
		if g.whole {
			in[g.slot] = source.planes(parity)
			continue
		}
		if copied>>g.slot&1 == 0 {
			copied |= 1 << g.slot
			copy(w.scratch[g.slot], in[g.slot])
			in[g.slot] = w.scratch[g.slot]
		}
		for p := range in[g.slot] {
			g.paint(&in[g.slot][p], &source.planes(parity)[p])
		}
	}
}

// stepBorder steps a tile that has a border.
func (w *worker) stepBorder(t *tile, generation uint64) kernel.Reach {
	b := t.border
	parity := int(generation & 1)
	in := t.around[parity]
	w.addGhosts(&in, b, parity)
	if b.columns&b.rows == ^uint64(0) {
		return w.stepper.Step(t.planes(1-parity), &in, t.moment(generation))
	}
	clear(w.result) // the tile's own last generation lacks the ghosts
	gambled := w.stepper.Step(w.result, &in, t.moment(generation)) & kernel.Gambled
	for p := range w.result {
		for y := range side {
			w.result[p][y] &= b.columns & -(b.rows >> y & 1)
		}
	}
	return kernel.Replace(t.planes(1-parity), w.result) | gambled
}
