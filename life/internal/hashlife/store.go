package hashlife

import (
	"math/bits"
	"slices"
)

// id names a square of cells. 0 is the empty square of any size. Equal squares have equal ids.
type id uint32

const (
	leafBit id = 1 << 31
	unknown id = 1<<32 - 1

	// Nodes and leaves lie in pages, so that growing never copies them.
	pageSize = 1 << 12
)

// node is a square of four smaller ones. It holds no pointers, so Go's collector never scans it.
type node struct {
	kids quadrants
	// result is the middle half of the square, a quarter of its side in generations later.
	result id
}

// pool gives out the ids of nodes, or of leaves.
type pool struct {
	index
	size int // ids ever given out, counting 0
	// kept marks the ids that the last collection kept. The others below reused are given out again, from the top.
	kept   marks
	reused id
}

func newPool() pool { return pool{index: newIndex(), size: 1} }

// take returns an id that is not in use, and whether it is the first of a page that has yet to be made.
func (p *pool) take() (n id, newPage bool) {
	for p.reused > 1 {
		p.reused--
		if !p.kept.has(p.reused) {
			return p.reused, false
		}
	}
	n = id(p.size)
	p.size++
	return n, n%pageSize == 0
}

// keepOnly frees the ids that are not marked.
func (p *pool) keepOnly(keep marks) {
	p.index.keepOnly(keep)
	p.kept = keep
	p.reused = id(p.size)
}

// store holds each distinct node and leaf once.
type store struct {
	words         int // to a leaf
	nodes, leaves pool
	nodePages     []*[pageSize]node
	sparePages    []node
	leafPages     [][]uint64
	hashes        []uint32 // scratch
	fetched       id       // keeps the compiler from dropping reads that only fill the cache
}

func newStore(words int) store {
	return store{
		words: words, nodes: newPool(), leaves: newPool(),
		nodePages: []*[pageSize]node{new([pageSize]node)}, leafPages: [][]uint64{make([]uint64, pageSize*words)},
	}
}

func (s *store) node(n id) *node { return &s.nodePages[n/pageSize][n%pageSize] }

func (s *store) leaf(n id) leaf {
	n &^= leafBit
	return s.leafPages[n/pageSize][int(n%pageSize)*s.words:][:s.words]
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1342543de82ef95)
	return high ^ low
}

// quadrants is the north-west, north-east, south-west and south-east quarters of a square.
type quadrants [4]id

func (q *quadrants) north() uint64 { return uint64(q[0]) | uint64(q[1])<<32 }

func (q *quadrants) south() uint64 { return uint64(q[2]) | uint64(q[3])<<32 }

func (q *quadrants) hash() uint32 { return uint32(mix(q.north(), q.south()) >> 32) }

func (q *quadrants) equal(other *quadrants) bool {
	return (q.north()^other.north())|(q.south()^other.south()) == 0
}

// join returns the node with the given quadrants.
func (s *store) join(nw, ne, sw, se id) id {
	q := quadrants{nw, ne, sw, se}
	return s.find(&q, q.hash())
}

// joinAll sets each of some ids to the node with the corresponding quadrants. It reads all the slots and then all
// the nodes before it depends on any, which lets the waits for memory overlap.
func (s *store) joinAll(joined []id, groups []quadrants) {
	s.hashes = resized(s.hashes, len(groups))
	hashes := s.hashes
	joined = joined[:len(groups)]
	var fetched id
	for i := range groups {
		hashes[i] = groups[i].hash()
		fetched ^= s.nodes.slots[s.nodes.home(hashes[i])].id
	}
	for i, hash := range hashes {
		joined[i] = s.nodes.first(hash)
		fetched ^= s.node(joined[i]).result
	}
	s.fetched = fetched
	for i, likely := range joined {
		if !s.node(likely).kids.equal(&groups[i]) {
			joined[i] = s.find(&groups[i], hashes[i])
		}
	}
}

func (s *store) find(q *quadrants, hash uint32) id {
	if q.north()|q.south() == 0 {
		return 0
	}
	i := s.nodes.home(hash)
	for ; s.nodes.slots[i].id != 0; i = s.nodes.after(i) {
		if candidate := s.nodes.slots[i]; candidate.hash == hash && s.node(candidate.id).kids.equal(q) {
			return candidate.id
		}
	}
	n, newPage := s.nodes.take()
	if newPage {
		s.addNodePage()
	}
	*s.node(n) = node{*q, unknown}
	s.nodes.fill(i, slot{hash, n})
	return n
}

// addNodePage allocates many pages at once when there are many already.
func (s *store) addNodePage() {
	const mostAtOnce = 256
	if len(s.sparePages) == 0 {
		s.sparePages = allocate[node](pageSize * min(len(s.nodePages), mostAtOnce))
	}
	s.nodePages = append(s.nodePages, (*[pageSize]node)(s.sparePages))
	s.sparePages = s.sparePages[pageSize:]
}

func hashLeaf(cells leaf) uint32 {
	var hash uint64
	for ; len(cells) >= 2; cells = cells[2:] {
		hash = bits.RotateLeft64(hash, 23) + mix(cells[0], cells[1])
	}
	return uint32(hash >> 32)
}

// intern returns the id of a copy of a leaf.
func (s *store) intern(cells leaf) id {
	if !slices.ContainsFunc(cells, func(word uint64) bool { return word != 0 }) {
		return 0
	}
	hash := hashLeaf(cells)
	i := s.leaves.home(hash)
	for ; s.leaves.slots[i].id != 0; i = s.leaves.after(i) {
		if candidate := s.leaves.slots[i]; candidate.hash == hash && slices.Equal(s.leaf(candidate.id), cells) {
			return candidate.id | leafBit
		}
	}
	n, newPage := s.leaves.take()
	if newPage {
		s.leafPages = append(s.leafPages, make([]uint64, pageSize*s.words))
	}
	copy(s.leaf(n), cells)
	s.leaves.fill(i, slot{hash, n})
	return n | leafBit
}

// bytes returns the memory that the nodes and leaves in use take, with their share of the indexes.
func (s *store) bytes() int64 {
	const (
		perNode = 36
		perLeaf = 16
		perWord = 8
	)
	return int64(s.nodes.used)*perNode + int64(s.leaves.used)*int64(perLeaf+perWord*s.words)
}
