package hashlife

import (
	"slices"

	"github.com/lifereel/lifereel/life/internal/budget"
)

const (
	// mostInBatch is enough squares to keep the memory busy, and few enough for their nodes to stay in the cache.
	mostInBatch = 256
	// pending + i stands for the result of the i-th square of a batch, while that is being computed.
	pending  = unknown - mostInBatch
	nodeCost = 360
)

// batch is the squares of one level that are being computed together. A collection keeps every id in it.
type batch struct {
	squares, results []id
	nine, four       []id // so many for each square
	waiting          []waiter
}

// waiter is a place that gets the result of one of a batch's squares.
type waiter struct{ place, square int32 }

type partialKey struct {
	node id
	step uint32 // twice the power of two, plus the parity of the first generation
}

// full reports whether the jump takes squares of some level as far as they can go: a quarter of their side.
func (e *Engine) full(level int) bool { return level-2 <= e.jump.power }

func (e *Engine) partialKey(n id) partialKey {
	return partialKey{n, uint32(2*e.jump.power + e.jump.phase)}
}

// partialResult returns the result of a square that is too big for the jump, or unknown.
func (e *Engine) partialResult(n id) id {
	if result, ok := e.partial[e.partialKey(n)]; ok || n == 0 {
		return result
	}
	return unknown
}

// advance replaces squares of some level with their results: their middle halves after the jump, or after a
// quarter of their side if that is sooner. The caller keeps them in a batch.
func (w *worker) advance(squares []id, level int) {
	b := &w.batches[level]
	full := w.full(level)
	for place, n := range squares {
		result := w.node(n).result.load()
		if !full {
			result = w.partialResult(n)
		}
		if result < pending {
			squares[place] = result
			continue
		}
		i := int(result - pending)
		if i >= len(b.squares) || b.squares[i] != n { // it is unknown, or in another worker's batch
			i = len(b.squares)
			w.remember(n, pending+id(i), full)
			b.squares = append(b.squares, n)
		}
		b.waiting = append(b.waiting, waiter{int32(place), int32(i)})
		if len(b.squares) == mostInBatch {
			w.finish(b, squares, level)
		}
	}
	if len(b.squares) > 0 {
		w.finish(b, squares, level)
	}
}

// finish computes a batch, remembers its results, hands them to the places that wait, and empties it.
func (w *worker) finish(b *batch, places []id, level int) {
	b.results = resized(b.results, len(b.squares))
	clear(b.results)
	w.compute(b.squares, b.results, level)
	full := w.full(level)
	for i, n := range b.squares {
		if w.err != nil {
			b.results[i] = unknown
		}
		w.remember(n, b.results[i], full)
	}
	if w.err == nil {
		for _, waiter := range b.waiting {
			places[waiter.place] = b.results[waiter.square]
		}
	}
	b.squares = b.squares[:0]
	b.results = b.results[:0]
	b.waiting = b.waiting[:0]
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

func (w *worker) remember(n, result id, full bool) {
	switch {
	case !full:
		w.partial[w.partialKey(n)] = result
	case w.isAlone():
		w.node(n).result = result
	default:
		w.node(n).result.store(result)
	}
}

// compute works out the results of some squares, unless the worker has to stop.
func (w *worker) compute(squares, results []id, level int) {
	w.check()
	if w.err != nil {
		return
	}
	if level == w.shape.level+1 {
		w.evolveLeaves(squares, results, level)
		return
	}
	if helper := w.hire(len(squares), level); helper != nil {
		w.share(helper, squares, results, level)
		return
	}
	b := &w.batches[level]
	w.recurse(b, squares, results, level)
	b.nine = b.nine[:0]
	b.four = b.four[:0]
}

func (w *worker) evolveLeaves(squares, results []id, level int) {
	w.unpaid += w.shape.evolveCost * budget.Cost(len(squares))
	for i, n := range squares {
		results[i] = w.evolved(&w.node(n).kids, 1<<min(w.jump.power, level-2))
	}
}

// recurse finds the results of some squares from those of smaller ones, which it keeps in a batch.
func (w *worker) recurse(b *batch, squares, results []id, level int) {
	w.unpaid += nodeCost * budget.Cost(len(squares))
	w.cutInNine(b, squares)
	w.advance(b.nine, level-1)
	if w.err != nil {
		return
	}
	b.four = resized(b.four, 4*len(squares))
	groups := w.groupInFour(b.nine)
	if w.full(level) {
		w.joinAll(b.four, groups)
		w.advance(b.four, level-1)
	} else {
		for i, group := range groups {
			b.four[i] = w.between(group, level-1)
		}
	}
	if w.err != nil {
		return
	}
	w.groups = resized(w.groups, len(squares))
	for i := range w.groups {
		w.groups[i] = quadrants(b.four[4*i:])
	}
	w.joinAll(results, w.groups)
}

// cutInNine finds the nine overlapping squares of half the side in each of some squares, row by row.
func (w *worker) cutInNine(b *batch, squares []id) {
	w.groups = resized(w.groups, 5*len(squares))
	for i, n := range squares {
		k := &w.node(n).kids
		nw, ne := &w.node(k[0]).kids, &w.node(k[1]).kids
		sw, se := &w.node(k[2]).kids, &w.node(k[3]).kids
		groups := (*[5]quadrants)(w.groups[5*i:])
		groups[0] = quadrants{nw[1], ne[0], nw[3], ne[2]}
		groups[1] = quadrants{nw[2], nw[3], sw[0], sw[1]}
		groups[2] = quadrants{nw[3], ne[2], sw[1], se[0]}
		groups[3] = quadrants{ne[2], ne[3], se[0], se[1]}
		groups[4] = quadrants{sw[1], se[0], sw[3], se[2]}
	}
	w.across = resized(w.across, len(w.groups))
	w.joinAll(w.across, w.groups)
	b.nine = resized(b.nine, 9*len(squares))
	for i, n := range squares {
		k := &w.node(n).kids
		across := (*[5]id)(w.across[5*i:])
		*(*[9]id)(b.nine[9*i:]) = [9]id{k[0], across[0], k[1], across[1], across[2], across[3], k[2], across[4], k[3]}
	}
}

// groupInFour returns the four overlapping groups of four in each nine squares. They last until the next join.
func (w *worker) groupInFour(nines []id) []quadrants {
	w.groups = resized(w.groups, len(nines)/9*4)
	for i := range len(nines) / 9 {
		nine := (*[9]id)(nines[9*i:])
		groups := (*[4]quadrants)(w.groups[4*i:])
		groups[0] = quadrants{nine[0], nine[1], nine[3], nine[4]}
		groups[1] = quadrants{nine[1], nine[2], nine[4], nine[5]}
		groups[2] = quadrants{nine[3], nine[4], nine[6], nine[7]}
		groups[3] = quadrants{nine[4], nine[5], nine[7], nine[8]}
	}
	return w.groups
}
