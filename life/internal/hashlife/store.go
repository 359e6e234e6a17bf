package hashlife

import (
	"math/bits"
	"sync/atomic"
)

// id names a square of cells. 0 is the empty square of any size. Equal squares have equal ids.
type id uint32

const (
	leafBit id = 1 << 31
	unknown id = 1<<32 - 1
)

// node is a square of four smaller ones. It holds no pointers, so Go's collector never scans it.
type node struct {
	kids quadrants
	// result is the middle half of the square, a quarter of its side in generations later.
	result id
}

func (n *id) load() id { return id(atomic.LoadUint32((*uint32)(n))) }

func (n *id) store(value id) { atomic.StoreUint32((*uint32)(n), uint32(value)) }

// store holds each distinct node and leaf once.
type store struct {
	words  int // to a leaf
	nodes  *pool[node]
	leaves *pool[uint64]
}

func newStore(words int) store {
	const nodePagesAtOnce = 256
	return store{words: words, nodes: newPool[node](1, nodePagesAtOnce), leaves: newPool[uint64](words, 1)}
}

func (s *store) node(n id) *node { return &s.nodes.pages[n/pageSize][n%pageSize] }

func (s *store) leaf(n id) leaf {
	n &^= leafBit
	return s.leaves.pages[n/pageSize][int(n%pageSize)*s.words:][:s.words]
}

// fetch brings some nodes into the cache. A loop this short has many reads under way at once.
func (s *store) fetch(nodes []id) {
	pages := s.nodes.pages
	for _, n := range nodes {
		current := &pages[n/pageSize][n%pageSize]
		current.kids[0].load()
		current.result.load() // it may lie in the next line of the cache
	}
}

// bytes returns the memory that the nodes and leaves in use take, with their share of the indexes.
func (s *store) bytes() int64 {
	const (
		perNode = 36
		perLeaf = 16
		perWord = 8
	)
	return s.nodes.used.Load()*perNode + s.leaves.used.Load()*int64(perLeaf+perWord*s.words)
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

func hashLeaf(cells leaf) uint32 {
	var hash uint64
	for ; len(cells) >= 2; cells = cells[2:] {
		hash = bits.RotateLeft64(hash, 23) + mix(cells[0], cells[1])
	}
	if len(cells) == 1 {
		hash += mix(cells[0], 0)
	}
	return uint32(hash >> 32)
}
