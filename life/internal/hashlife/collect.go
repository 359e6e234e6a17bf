package hashlife

import "slices"

// marks is a set of ids of one kind.
type marks []uint64

func newMarks(ids int) marks { return make(marks, ids/64+1) }

func (m marks) has(n id) bool { return m[n/64]>>(n%64)&1 != 0 }

func (m marks) add(n id) { m[n/64] |= 1 << (n % 64) }

// collect frees every square that the roots do not lead to. Ids of the others stay as they are.
// Remembered results are followed if keepResults is set, and otherwise forgotten.
func (s *store) collect(roots []id, keepResults bool) {
	nodes, leaves := newMarks(s.nodes.size), newMarks(s.leaves.size)
	var mark func(id)
	mark = func(n id) {
		switch {
		case n == 0 || n >= pending:
		case n&leafBit != 0:
			leaves.add(n &^ leafBit)
		case !nodes.has(n):
			nodes.add(n)
			current := s.node(n)
			for _, kid := range current.kids {
				mark(kid)
			}
			if !keepResults {
				current.result = unknown
			}
			mark(current.result)
		}
	}
	for _, root := range roots {
		mark(root)
	}
	s.nodes.keepOnly(nodes)
	s.leaves.keepOnly(leaves)
}

// firstCollection is the memory at which garbage is first collected, if the cap allows so much.
const firstCollection = 256 << 20

func (e *Engine) bytes() int64 {
	const perPartial, perExported = 32, 400
	return e.store.bytes() + int64(len(e.partial))*perPartial + int64(len(e.exported))*perExported
}

// makeRoom collects garbage if it is time to. It gives up remembered results only when the cap
// demands it, and reports false if even the squares in use leave too little room to work in.
func (e *Engine) makeRoom() bool {
	if e.bytes() <= e.threshold {
		return true
	}
	clear(e.partial)
	clear(e.exported)
	roots := []id{e.root}
	for _, b := range e.lead.batches {
		roots = append(roots, slices.Concat(b.squares, b.results, b.nine, b.four)...)
	}
	for _, w := range slices.Concat(e.crew.resting, []*worker{e.lead}) {
		w.nodeIDs.left = 0
		w.leafIDs.left = 0
	}
	e.collect(roots, true)
	if e.bytes() > e.maxBytes/4*3 {
		e.collect(roots, false)
	}
	e.threshold = min(max(e.threshold, 2*e.bytes()), e.maxBytes)
	return e.bytes() <= e.maxBytes/8*7
}
