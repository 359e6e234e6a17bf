package hashlife

import (
	"slices"

	"github.com/lifereel/lifereel/life/internal/budget"
)

const (
	// mostInBatch is enough squares to keep the memory busy, and few enough for their nodes to stay in the cache.
	mostInBatch = 64
	nodeCost    = 360
)

// batch is the squares of one level that are being computed together. A collection keeps every id in it.
type batch struct {
	squares, results []id
	nine, four       []id // so many for each square
	waiting          []waiter
}

// waiter is a place that gets the result of one of a batch's squares.
type waiter struct{ place, square int }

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
func (e *Engine) advance(squares []id, level int) {
	b := &e.batches[level]
	full := e.full(level)
	for place, n := range squares {
		result := e.node(n).result
		if !full {
			result = e.partialResult(n)
		}
		if result != unknown {
			squares[place] = result
			continue
		}
		i := slices.Index(b.squares, n)
		if i < 0 {
			i = len(b.squares)
			b.squares = append(b.squares, n)
		}
		b.waiting = append(b.waiting, waiter{place, i})
		if len(b.squares) == mostInBatch {
			e.finish(b, squares, level)
		}
	}
	if len(b.squares) > 0 {
		e.finish(b, squares, level)
	}
}

// finish computes a batch, remembers its results, hands them to the places that wait, and empties it.
func (e *Engine) finish(b *batch, places []id, level int) {
	if e.cost >= e.jump.nextCheck {
		e.check()
	}
	b.results = resized(b.results, len(b.squares))
	switch {
	case e.jump.err != nil:
	case level == e.shape.level+1:
		e.evolveLeaves(b, level)
	default:
		e.recurse(b, level)
	}
	if e.jump.err == nil {
		e.remember(b, level)
		for _, w := range b.waiting {
			places[w.place] = b.results[w.square]
		}
	}
	b.squares = b.squares[:0]
	b.waiting = b.waiting[:0]
	b.nine = b.nine[:0]
	b.four = b.four[:0]
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

func (e *Engine) remember(b *batch, level int) {
	for i, n := range b.squares {
		if e.full(level) {
			e.node(n).result = b.results[i]
		} else {
			e.partial[e.partialKey(n)] = b.results[i]
		}
	}
}

func (e *Engine) evolveLeaves(b *batch, level int) {
	e.cost += e.shape.evolveCost * budget.Cost(len(b.squares))
	for i, n := range b.squares {
		b.results[i] = e.evolved(&e.node(n).kids, 1<<min(e.jump.power, level-2))
	}
}

// recurse finds the results of a batch from those of smaller squares.
func (e *Engine) recurse(b *batch, level int) {
	e.cost += nodeCost * budget.Cost(len(b.squares))
	e.cutInNine(b)
	e.advance(b.nine, level-1)
	if e.jump.err != nil {
		return
	}
	b.four = resized(b.four, 4*len(b.squares))
	groups := e.groupInFour(b.nine)
	if e.full(level) {
		e.joinAll(b.four, groups)
		e.advance(b.four, level-1)
	} else {
		for i, group := range groups {
			b.four[i] = e.between(group, level-1)
		}
	}
	if e.jump.err != nil {
		return
	}
	e.groups = resized(e.groups, len(b.squares))
	for i := range e.groups {
		e.groups[i] = quadrants(b.four[4*i:])
	}
	e.joinAll(b.results, e.groups)
}

// cutInNine finds the nine overlapping squares of half the side in each square of a batch, row by row.
func (e *Engine) cutInNine(b *batch) {
	e.groups = resized(e.groups, 5*len(b.squares))
	for i, n := range b.squares {
		k := &e.node(n).kids
		nw, ne := &e.node(k[0]).kids, &e.node(k[1]).kids
		sw, se := &e.node(k[2]).kids, &e.node(k[3]).kids
		groups := (*[5]quadrants)(e.groups[5*i:])
		groups[0] = quadrants{nw[1], ne[0], nw[3], ne[2]}
		groups[1] = quadrants{nw[2], nw[3], sw[0], sw[1]}
		groups[2] = quadrants{nw[3], ne[2], sw[1], se[0]}
		groups[3] = quadrants{ne[2], ne[3], se[0], se[1]}
		groups[4] = quadrants{sw[1], se[0], sw[3], se[2]}
	}
	e.across = resized(e.across, len(e.groups))
	e.joinAll(e.across, e.groups)
	b.nine = resized(b.nine, 9*len(b.squares))
	for i, n := range b.squares {
		k := &e.node(n).kids
		across := (*[5]id)(e.across[5*i:])
		*(*[9]id)(b.nine[9*i:]) = [9]id{k[0], across[0], k[1], across[1], across[2], across[3], k[2], across[4], k[3]}
	}
}

// groupInFour returns the four overlapping groups of four in each nine squares. They last until the next join.
func (e *Engine) groupInFour(nines []id) []quadrants {
	e.groups = resized(e.groups, len(nines)/9*4)
	for i := range len(nines) / 9 {
		nine := (*[9]id)(nines[9*i:])
		groups := (*[4]quadrants)(e.groups[4*i:])
		groups[0] = quadrants{nine[0], nine[1], nine[3], nine[4]}
		groups[1] = quadrants{nine[1], nine[2], nine[4], nine[5]}
		groups[2] = quadrants{nine[3], nine[4], nine[6], nine[7]}
		groups[3] = quadrants{nine[4], nine[5], nine[7], nine[8]}
	}
	return e.groups
}
