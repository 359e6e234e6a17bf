package hashlife

import (
	"slices"
	"sync/atomic"
)

// join returns the node with the given quadrants.
func (w *worker) join(nw, ne, sw, se id) id {
	q := quadrants{nw, ne, sw, se}
	return w.find(&q, q.hash())
}

// joinAll sets each of some ids to the node with the corresponding quadrants. It reads all the slots and then all
// the nodes before it depends on any, which lets the waits for memory overlap.
func (w *worker) joinAll(joined []id, groups []quadrants) {
	w.hashes = resized(w.hashes, len(groups))
	hashes, joined := w.hashes[:len(groups)], joined[:len(groups)]
	for i := range groups {
		hashes[i] = groups[i].hash()
	}
	nodes := w.nodes.index
	nodes.fetch(hashes)
	for i, hash := range hashes {
		joined[i] = nodes.first(hash)
	}
	w.fetch(joined)
	for i, likely := range joined {
		if !w.node(likely).kids.equal(&groups[i]) {
			joined[i] = w.find(&groups[i], hashes[i])
		}
	}
}

func (w *worker) find(q *quadrants, hash uint32) id {
	if q.north()|q.south() == 0 {
		return 0
	}
	restock(w, &w.nodeIDs, w.nodes)
	for i := w.nodes.home(hash); ; i = w.nodes.after(i) {
		place := &w.nodes.slots[i]
		if place.load() == 0 {
			n := w.nodeIDs.next()
			*w.node(n) = node{*q, unknown}
			if w.fill(place, slotOf(hash, n)) {
				w.nodeIDs.left--
				return n
			}
		}
		if found := place.load(); found.hash() == hash && w.node(found.id()).kids.equal(q) {
			return found.id()
		}
	}
}

// intern returns the id of a copy of a leaf.
func (w *worker) intern(cells leaf) id {
	if !slices.ContainsFunc(cells, func(word uint64) bool { return word != 0 }) {
		return 0
	}
	restock(w, &w.leafIDs, w.leaves)
	hash := hashLeaf(cells)
	for i := w.leaves.home(hash); ; i = w.leaves.after(i) {
		place := &w.leaves.slots[i]
		if place.load() == 0 {
			n := w.leafIDs.next()
			copy(w.leaf(n), cells)
			if w.fill(place, slotOf(hash, n)) {
				w.leafIDs.left--
				return n | leafBit
			}
		}
		if found := place.load(); found.hash() == hash && slices.Equal(w.leaf(found.id()), cells) {
			return found.id() | leafBit
		}
	}
}

// fill uses an empty slot. It reports false if another worker came first.
func (w *worker) fill(place *slot, with slot) bool {
	if w.isAlone() {
		*place = with
		return true
	}
	return atomic.CompareAndSwapUint64((*uint64)(place), 0, uint64(with))
}

// restock makes sure that a worker has an id from a pool.
func restock[T any](w *worker, ids *stock, from *pool[T]) {
	if ids.left > 0 {
		return
	}
	from.take(&ids.ids)
	ids.left = idsAtOnce
	if from.crowded() {
		w.onceAlone(from.growIfCrowded)
	}
}

// expanded returns the square twice the size that has n in its middle.
func (w *worker) expanded(n id) id {
	k := w.node(n).kids
	return w.join(w.join(0, 0, 0, k[0]), w.join(0, 0, k[1], 0), w.join(0, k[2], 0, 0), w.join(k[3], 0, 0, 0))
}

func (w *worker) middle(n id, level int) id { return w.between(w.node(n).kids, level) }

// between returns the middle half of the square of the given level that has these quadrants.
func (w *worker) between(k quadrants, level int) id {
	if level > w.shape.level+1 {
		return w.join(w.node(k[0]).kids[3], w.node(k[1]).kids[2], w.node(k[2]).kids[1], w.node(k[3]).kids[0])
	}
	if k == (quadrants{}) {
		return 0
	}
	return w.evolved(&k, 0)
}

// evolved returns the middle of a square of four leaves after some generations.
func (w *worker) evolved(leaves *quadrants, generations int) id {
	for q, n := range leaves {
		w.fourLeaves[q] = w.leaf(n)
	}
	return w.intern(w.form.middle(&w.fourLeaves, generations, w.jump.phase))
}
