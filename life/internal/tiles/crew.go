package tiles

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/kernel"
)

const (
	// batch is how many tiles a worker claims at once.
	batch = 32
	// tilesPerWorker is the least work that repays handing a share to another core.
	tilesPerWorker = 192
)

// worker holds what one goroutine needs to step tiles.
type worker struct {
	engine  *Engine
	stepper *kernel.Stepper
	scratch kernel.Around
	result  []quadtree.Tile
}

func newWorker(e *Engine) *worker {
	w := &worker{engine: e, stepper: kernel.New(e.rule), result: slices.Clone(e.blank)}
	for i := range w.scratch {
		w.scratch[i] = slices.Clone(e.blank)
	}
	return w
}

func (w *worker) step(tiles []*tile, changes []kernel.Reach, parity int) {
	for i, t := range tiles {
		if t.border != nil {
			changes[i] = w.stepBorder(t, parity)
		} else {
			changes[i] = w.stepper.Step(t.planes(1-parity), &t.around[parity], parity)
		}
	}
}

// crew spreads each generation over the cores. A generation takes microseconds, less than waking a
// goroutine does, so helpers spin between generations until they are dismissed.
type crew struct {
	engine  *Engine
	size    int
	workers []*worker // the first is the caller's
	helping int       // goroutines running
	current atomic.Pointer[shift]
	gone    sync.WaitGroup
	changes []kernel.Reach
}

// shift is one generation's work. Each worker does its own share from the front, and then takes from
// the back of the others', so that from one generation to the next few tiles change cores.
type shift struct {
	tiles   []*tile
	changes []kernel.Reach
	parity  int
	shares  []share
	done    atomic.Int64
}

type share struct {
	first, end int
	left       atomic.Int64 // batches not yet claimed
	stolen     atomic.Int64
	_          [32]byte // keeps shares on separate cache lines
}

// step computes the next generation of the tiles and returns the reach of each one's changes.
func (c *crew) step(tiles []*tile) []kernel.Reach {
	c.changes = slices.Grow(c.changes[:0], len(tiles))[:len(tiles)]
	hands := max(1, min(c.size, len(tiles)/tilesPerWorker))
	for len(c.workers) < hands {
		c.workers = append(c.workers, newWorker(c.engine))
	}
	if hands == 1 {
		c.dismiss()
		c.workers[0].step(tiles, c.changes, c.engine.parity)
		return c.changes
	}
	s := &shift{tiles: tiles, changes: c.changes, parity: c.engine.parity, shares: make([]share, hands)}
	for i := range s.shares {
		share := &s.shares[i]
		share.first, share.end = i*len(tiles)/hands, (i+1)*len(tiles)/hands
		share.left.Store(int64(share.batches()))
	}
	c.current.Store(s)
	for c.helping < hands-1 {
		c.helping++
		number, w := c.helping, c.workers[c.helping]
		c.gone.Go(func() { c.help(number, w) })
	}
	s.work(0, c.workers[0])
	spinUntil(func() bool { return s.done.Load() == int64(len(tiles)) })
	return c.changes
}

// cost returns what a step has cost, of so many tiles of which some have a border.
func (c *crew) cost(tiles, borders int) budget.Cost {
	const upkeepCost, borderCost = 100, 130
	stepping := budget.Cost(tiles) * (upkeepCost + c.workers[0].stepper.Cost())
	return stepping + budget.Cost(borders*len(c.engine.blank)*borderCost)
}

func (c *crew) help(number int, w *worker) {
	for s := c.current.Load(); s != nil; s = c.current.Load() {
		s.work(number, w)
		spinUntil(func() bool { return c.current.Load() != s })
	}
}

func (c *crew) dismiss() {
	if c.helping > 0 {
		c.current.Store(nil)
		c.gone.Wait()
		c.helping = 0
	}
}

func (s *share) batches() int { return (s.end - s.first + batch - 1) / batch }

func (s *shift) work(number int, w *worker) {
	done := 0
	for i := range s.shares {
		owner := (number + i) % len(s.shares)
		share := &s.shares[owner]
		for claimed := 0; share.left.Add(-1) >= 0; claimed++ {
			first := share.first + claimed*batch
			if owner != number {
				first = share.first + (share.batches()-int(share.stolen.Add(1)))*batch
			}
			end := min(first+batch, share.end)
			w.step(s.tiles[first:end], s.changes[first:end], s.parity)
			done += end - first
		}
	}
	s.done.Add(int64(done))
}

func spinUntil(ready func() bool) {
	for tries := 1; !ready(); tries++ {
		if tries%4096 == 0 {
			runtime.Gosched()
		}
	}
}
