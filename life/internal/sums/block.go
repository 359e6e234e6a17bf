package sums

import (
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life/internal/topology"
)

// pieces calls visit with each part of an area that lies in the world, or in a copy of it beside a
// torus. The part is given in the world's own coordinates, with the move that brought it there.
func (e *Engine) pieces(a area, visit func(part area, dx, dy int64)) {
	for i := range int64(9) {
		if i != 4 && e.grid.Kind != topology.Torus {
			continue
		}
		dx, dy := (i%3-1)*e.grid.Width, (i/3-1)*e.grid.Height
		if part := a.moved(dx, dy).within(e.world); !part.empty() {
			visit(part, dx, dy)
		}
	}
}

// worker holds what one goroutine needs to step blocks.
type worker struct {
	*Engine
	states []uint8
	tables [tableCount][]int32
	counts []int32
	row    []uint8
	out    quadtree.Builder
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// step adds the next generation of an area to the worker's output.
func (w *worker) step(a area) {
	margin := w.rule.Sum.Range + 2
	width, height := int(a.right-a.left), int(a.bottom-a.top)
	stride := width + 2*margin
	w.gather(a.grown(int64(margin)), stride, height+2*margin)
	w.addUp(stride)
	w.counts = resized(w.counts, width)
	w.row = resized(w.row, width)
	for y := range height {
		first := (y+margin)*stride + margin
		clear(w.counts)
		for four := range slices.Chunk(w.terms, termsAtOnce) {
			at := func(i int) []int32 {
				return w.tables[four[i].table][first+four[i].dy*stride+four[i].dx:][:width]
			}
			counts := w.counts[:width]
			a, wa := at(0), four[0].weight
			b, wb := at(1), four[1].weight
			c, wc := at(2), four[2].weight
			d, wd := at(3), four[3].weight
			for x := range counts {
				counts[x] += wa*a[x] + wb*b[x] + wc*c[x] + wd*d[x]
			}
		}
		w.decide(w.states[first:][:width])
		w.out.AddRow(a.left, a.top+int64(y), w.row)
	}
}

func (w *worker) gather(a area, stride, rows int) {
	w.states = resized(w.states, stride*rows)
	clear(w.states)
	w.pieces(a, func(part area, dx, dy int64) {
		width, height := part.right-part.left, part.bottom-part.top
		first := (part.top-dy-a.top)*int64(stride) + part.left - dx - a.left
		for p := range w.cells.LeavesIn(bigint.Of(part.left), bigint.Of(part.top), width, height) {
			columns := quadtree.Span(-p.X, width-p.X)
			planes := p.Leaf.Planes
			for y := max(0, -p.Y); y < min(quadtree.TileSide, height-p.Y); y++ {
				start := int(first + (p.Y+y)*int64(stride) + p.X)
				for row := planes[0][y] & columns; row != 0; row &= row - 1 {
					x := bits.TrailingZeros64(row)
					w.states[start+x] = quadtree.StateAt(planes, x, int(y))
				}
			}
		}
	})
}

// addUp fills the tables that the terms use. Sums may overflow, since only their differences count.
func (w *worker) addUp(stride int) {
	weights := &w.rule.Sum.StateWeights
	rows := resized(w.tables[alongRows], len(w.states))
	w.tables[alongRows] = rows
	for first := 0; first < len(rows); first += stride {
		out := rows[first:][:stride]
		var sum int32
		for x, state := range w.states[first:][:stride] {
			sum += int32(weights[state])
			out[x] = sum
		}
	}
	for table := downLeft; table <= downRight; table++ {
		if !w.used[table] {
			continue
		}
		// A line that runs off one side comes back on the other, which no lookup spans.
		sums := resized(w.tables[table], len(rows))
		back := stride + slope(table)
		copy(sums, rows[:back])
		for i := back; i < len(sums); i++ {
			sums[i] = sums[i-back] + rows[i]
		}
		w.tables[table] = sums
	}
}

func (w *worker) decide(states []uint8) {
	birth, survival := w.rule.Sum.Birth, w.rule.Sum.Survival
	last := uint8(w.rule.States - 1)
	for x, state := range states {
		switch count := int(w.counts[x]); {
		case state == 0 && birth.Has(count), state == 1 && survival.Has(count):
			w.row[x] = 1
		case state == 0 || state == last:
			w.row[x] = 0
		default:
			w.row[x] = state + 1
		}
	}
}
