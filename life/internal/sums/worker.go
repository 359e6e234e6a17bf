package sums

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// worker holds what one goroutine needs to step blocks.
type worker struct {
	*Engine
	window   window
	counter  counter
	verdicts verdicts
	result   []quadtree.Tile
	free     quadtree.Tile
	made     int // stacks that it has allocated, and that the engine has yet to count
}

func newWorker(e *Engine) *worker {
	return &worker{Engine: e, counter: newCounter(e.rule.Sum, e.terms), result: slices.Clone(e.blank)}
}

// work steps awake blocks until every one has been taken.
func (w *worker) work() {
	for i := int(w.claimed.Add(1)); i <= len(w.awake); i = int(w.claimed.Add(1)) {
		w.step(w.awake[i-1])
	}
}

// step overwrites the older generation of a block's due cells with the next one.
func (w *worker) step(b *block) {
	w.window.cover(b.due, w.rule.Sum.Range)
	for layer := range w.states.layers {
		w.gather(b.due.grown(int64(w.rule.Sum.Range)), w.states.height-w.states.layers+layer)
		w.counter.addLayer(&w.window, layer)
	}
	w.counter.addLines()
	b.changed = area{}
	for corner, part := range b.due.squares(quadtree.TileSide) {
		p := part.in(corner)
		w.counter.judge(&w.verdicts, w.window.place(corner.x, part.top), p)
		now := b.tileAt(corner, w.parity).planes
		if now == nil {
			now = w.blank
		}
		w.states.advance(w.result, now, &w.verdicts, p)
		w.hold(now, corner)
		if columns, rows := w.store(b.tileAt(corner, 1-w.parity), p); rows != 0 {
			b.changed = b.changed.union(marked(corner, columns, rows))
		}
	}
}

// gather fills the window with one plane of the cells in an area.
func (w *worker) gather(a area, plane int) {
	clear(w.window.words)
	w.pieces(a, func(piece area, dx, dy int64) {
		for blockCorner, inBlock := range piece.squares(w.blockSide) {
			b := w.index[blockCorner]
			if b == nil {
				continue
			}
			for corner, part := range inBlock.squares(quadtree.TileSide) {
				if planes := b.tileAt(corner, w.parity).planes; planes != nil {
					w.window.paste(&planes[plane], point{corner.x - dx, corner.y - dy}, part.in(corner))
				}
			}
		}
	})
}

// store puts a patch of the result in a tile, and returns the columns and rows that this changed.
func (w *worker) store(t *tile, p patch) (columns, rows uint64) {
	if t.planes == nil {
		if !p.occupies(&w.result[0]) {
			return 0, 0
		}
		t.planes = make([]quadtree.Tile, w.states.height)
		w.made++
	}
	columns, rows = t.overwrite(w.result, p)
	if rows != 0 {
		w.states.weigh(t.planes, p)
	}
	return columns, rows
}
