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
	kids [4]id
	// result is the middle half of the square, a quarter of its side in generations later.
	result id
	next   id // in the same bucket, or in the free list
}

// pool is the part of a hash table of ids that nodes and leaves share.
type pool struct {
	buckets []id
	size    int // ids ever given out, counting 0
	used    int
	free    id
}

func newPool() pool { return pool{buckets: make([]id, pageSize), size: 1} }

func (p *pool) bucket(hash uint64) *id { return &p.buckets[(hash>>32)*uint64(len(p.buckets))>>32] }

// store holds each distinct node and leaf once.
type store struct {
	words         int // to a leaf
	nodes, leaves pool
	nodePages     []*[pageSize]node
	leafPages     [][]uint64
	leafNext      []id
}

func newStore(words int) store {
	return store{
		words: words, nodes: newPool(), leaves: newPool(), leafNext: []id{0},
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

func hashKids(nw, ne, sw, se id) uint64 {
	return mix(uint64(nw)|uint64(ne)<<32, uint64(sw)|uint64(se)<<32)
}

// join returns the node with the given quadrants.
func (s *store) join(nw, ne, sw, se id) id {
	if nw|ne|sw|se == 0 {
		return 0
	}
	bucket := s.nodes.bucket(hashKids(nw, ne, sw, se))
	for n := *bucket; n != 0; {
		candidate := s.node(n)
		if k := &candidate.kids; (k[0]^nw)|(k[1]^ne)|(k[2]^sw)|(k[3]^se) == 0 {
			return n
		}
		n = candidate.next
	}
	n := s.nodes.free
	if n != 0 {
		s.nodes.free = s.node(n).next
	} else {
		n = id(s.nodes.size)
		if n%pageSize == 0 {
			s.nodePages = append(s.nodePages, new([pageSize]node))
		}
		s.nodes.size++
	}
	*s.node(n) = node{kids: [4]id{nw, ne, sw, se}, result: unknown, next: *bucket}
	*bucket = n
	s.nodes.used++
	if s.nodes.used > len(s.nodes.buckets) {
		s.nodes.buckets = make([]id, 2*len(s.nodes.buckets))
		s.fileNodes(nil)
	}
	return n
}

// fileNodes puts the nodes into empty buckets, or into the free list if keep is given and lacks them.
// Without keep, the free list must be empty.
func (s *store) fileNodes(keep marks) {
	s.nodes.used, s.nodes.free = 0, 0
	for n := id(s.nodes.size - 1); n > 0; n-- {
		list := &s.nodes.free
		current := s.node(n)
		if keep == nil || keep.has(n) {
			k := &current.kids
			list = s.nodes.bucket(hashKids(k[0], k[1], k[2], k[3]))
			s.nodes.used++
		}
		current.next = *list
		*list = n
	}
}

func hashLeaf(cells leaf) (hash uint64) {
	for ; len(cells) >= 2; cells = cells[2:] {
		hash = bits.RotateLeft64(hash, 23) + mix(cells[0], cells[1])
	}
	return hash
}

// intern returns the id of a copy of a leaf.
func (s *store) intern(cells leaf) id {
	if !slices.ContainsFunc(cells, func(word uint64) bool { return word != 0 }) {
		return 0
	}
	bucket := s.leaves.bucket(hashLeaf(cells))
	for n := *bucket; n != 0; n = s.leafNext[n] {
		if slices.Equal(s.leaf(n), cells) {
			return n | leafBit
		}
	}
	n := s.leaves.free
	if n != 0 {
		s.leaves.free = s.leafNext[n]
	} else {
		n = id(s.leaves.size)
		if n%pageSize == 0 {
			s.leafPages = append(s.leafPages, make([]uint64, pageSize*s.words))
		}
		s.leaves.size++
		s.leafNext = append(s.leafNext, 0)
	}
	copy(s.leaf(n), cells)
	s.leafNext[n] = *bucket
	*bucket = n
	s.leaves.used++
	if s.leaves.used > len(s.leaves.buckets) {
		s.leaves.buckets = make([]id, 2*len(s.leaves.buckets))
		s.fileLeaves(nil)
	}
	return n | leafBit
}

// fileLeaves is fileNodes for leaves.
func (s *store) fileLeaves(keep marks) {
	s.leaves.used, s.leaves.free = 0, 0
	for n := id(s.leaves.size - 1); n > 0; n-- {
		list := &s.leaves.free
		if keep == nil || keep.has(n) {
			list = s.leaves.bucket(hashLeaf(s.leaf(n)))
			s.leaves.used++
		}
		s.leafNext[n] = *list
		*list = n
	}
}

// bytes returns the memory that the nodes and leaves in use take, with their share of the tables.
func (s *store) bytes() int64 {
	const (
		perNode = 32
		perLeaf = 16
		perWord = 8
	)
	return int64(s.nodes.used)*perNode + int64(s.leaves.used)*int64(perLeaf+perWord*s.words)
}
