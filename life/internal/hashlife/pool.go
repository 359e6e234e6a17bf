package hashlife

import (
	"sync"
	"sync/atomic"
)

const (
	// Nodes and leaves lie in pages, so that growing never copies them.
	pageSize = 1 << 12
	// firstSlots leaves room in a crowded index for all that the helpers can add before they stop.
	firstSlots = 1 << 14
	// idsAtOnce is how many ids a worker takes at a time.
	idsAtOnce = 64
)

// pool holds the nodes, or the leaves, and gives out their ids.
type pool[T any] struct {
	index
	pages    [][]T // as many as the index could fill, of which only the first are made
	perPage  int   // values
	pagesMax int   // the most that are allocated at once

	used atomic.Int64 // ids that are given out

	lock  sync.Mutex // guards the rest
	spare []T        // for further pages
	size  int        // ids ever given out, counting 0
	// kept marks the ids that the last collection kept. The others below reused are given out again, from the top.
	kept   marks
	reused id
}

// newPool returns a pool whose ids stand for so many values each.
func newPool[T any](valuesToID, pagesAtOnce int) *pool[T] {
	p := &pool[T]{
		index: index{slots: make([]slot, firstSlots)}, pages: make([][]T, firstSlots/pageSize),
		perPage: pageSize * valuesToID, pagesMax: pagesAtOnce, size: 1,
	}
	p.addPage(0)
	return p
}

// addPage allocates many pages at once when there are many already.
func (p *pool[T]) addPage(number int) {
	if len(p.spare) == 0 {
		p.spare = allocate[T](p.perPage * min(max(number, 1), p.pagesMax))
	}
	p.pages[number] = p.spare[:p.perPage]
	p.spare = p.spare[p.perPage:]
}

// take fills a list with ids that are not in use.
func (p *pool[T]) take(ids *[idsAtOnce]id) {
	p.used.Add(idsAtOnce)
	p.lock.Lock()
	defer p.lock.Unlock()
	for i := range ids {
		ids[i] = p.next()
	}
}

func (p *pool[T]) next() id {
	for p.reused > 1 {
		p.reused--
		if !p.kept.has(p.reused) {
			return p.reused
		}
	}
	if p.size%pageSize == 0 {
		p.addPage(p.size / pageSize)
	}
	p.size++
	return id(p.size - 1)
}

// crowded reports whether five eighths of the index are used, so that it should grow.
func (p *pool[T]) crowded() bool { return 8*p.used.Load() > 5*int64(len(p.slots)) }

// growIfCrowded may be called only while no other worker is at work.
func (p *pool[T]) growIfCrowded() {
	if p.crowded() {
		p.grow()
		p.pages = append(p.pages, make([][]T, len(p.pages))...)
	}
}

// keepOnly frees the ids that are not marked. No other worker may be at work, and none may use the ids that it took.
func (p *pool[T]) keepOnly(keep marks) {
	p.used.Store(p.index.keepOnly(keep))
	p.kept = keep
	p.reused = id(p.size)
}

// stock is ids that a worker has taken from a pool, and not yet used.
type stock struct {
	ids  [idsAtOnce]id
	left int
}

func (s *stock) next() id { return s.ids[idsAtOnce-s.left] }
