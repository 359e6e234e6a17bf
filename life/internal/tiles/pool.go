package tiles

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/kernel"
)

const (
	// tilesPerWorker is the least work that repays handing a share to another core, if a tile costs what Life's does.
	tilesPerWorker = 192
	// batchesPerWorker is into how many pieces that much work is cut, each of which a worker claims at once.
	batchesPerWorker = 6
	// upkeepCost is what a step of a tile costs besides its cells, and lifeCost what it costs in all under Life.
	upkeepCost = 100
	lifeCost   = 160
)

// pool spreads each generation over the cores. A generation takes microseconds, less than waking a
// goroutine does, so helpers spin between generations until they are stopped.
type pool struct {
	engine     *Engine
	size       int
	leastShare int       // of tiles, for a worker
	workers    []*worker // the first is the caller's
	helping    int       // goroutines running
	current    atomic.Pointer[round]
	helpers    sync.WaitGroup
	changes    []kernel.Reach
}

func (p *pool) start(e *Engine, size int) {
	p.engine = e
	p.size = size
	p.workers = []*worker{newWorker(e)}
	p.leastShare = max(int(tilesPerWorker*lifeCost/(upkeepCost+p.workers[0].stepper.Cost())), batchesPerWorker)
}

// round is one generation's work. Each worker does its own share from the front, and then takes from
// the back of the others', so that from one generation to the next few tiles change cores.
type round struct {
	tiles      []*tile
	changes    []kernel.Reach
	generation uint64
	batch      int
	shares     []share
	done       atomic.Int64
}

type share struct {
	first, end int
	left       atomic.Int64 // batches not yet claimed
	stolen     atomic.Int64
	_          [32]byte // keeps shares on separate cache lines
}

// step computes the next generation of the tiles and returns the reach of each one's changes.
func (p *pool) step(tiles []*tile) []kernel.Reach {
	p.changes = slices.Grow(p.changes[:0], len(tiles))[:len(tiles)]
	workers := max(1, min(p.size, len(tiles)/p.leastShare))
	for len(p.workers) < workers {
		p.workers = append(p.workers, newWorker(p.engine))
	}
	if workers == 1 {
		p.stop()
		p.workers[0].step(tiles, p.changes, p.engine.generation)
		return p.changes
	}
	r := &round{tiles: tiles, changes: p.changes, generation: p.engine.generation, shares: make([]share, workers)}
	r.batch = p.leastShare / batchesPerWorker
	for i := range r.shares {
		share := &r.shares[i]
		share.first, share.end = i*len(tiles)/workers, (i+1)*len(tiles)/workers
		share.left.Store(int64(share.batches(r.batch)))
	}
	p.current.Store(r)
	for p.helping < workers-1 {
		p.helping++
		number, w := p.helping, p.workers[p.helping]
		p.helpers.Go(func() { p.help(number, w) })
	}
	r.work(0, p.workers[0])
	spinUntil(func() bool { return r.done.Load() == int64(len(tiles)) })
	return p.changes
}

// cost returns what a step has cost, of so many tiles of which some have a border.
func (p *pool) cost(tiles, borders int) budget.Cost {
	const borderCost = 130
	stepping := budget.Cost(tiles) * (upkeepCost + p.workers[0].stepper.Cost())
	if !p.engine.land.Plain() {
		borders = tiles // holding cells back costs about as much
	}
	for _, w := range p.workers {
		stepping += w.stepper.CellCost()
	}
	return stepping + budget.Cost(borders*len(p.engine.blank)*borderCost)
}

func (p *pool) help(number int, w *worker) {
	for r := p.current.Load(); r != nil; r = p.current.Load() {
		r.work(number, w)
		spinUntil(func() bool { return p.current.Load() != r })
	}
}

func (p *pool) stop() {
	if p.helping > 0 {
		p.current.Store(nil)
		p.helpers.Wait()
		p.helping = 0
	}
}

func (s *share) batches(batch int) int { return (s.end - s.first + batch - 1) / batch }

func (r *round) work(number int, w *worker) {
	done := 0
	for i := range r.shares {
		owner := (number + i) % len(r.shares)
		share := &r.shares[owner]
		for claimed := 0; share.left.Add(-1) >= 0; claimed++ {
			first := share.first + claimed*r.batch
			if owner != number {
				first = share.first + (share.batches(r.batch)-int(share.stolen.Add(1)))*r.batch
			}
			end := min(first+r.batch, share.end)
			w.step(r.tiles[first:end], r.changes[first:end], r.generation)
			done += end - first
		}
	}
	r.done.Add(int64(done))
}

func spinUntil(ready func() bool) {
	for tries := 1; !ready(); tries++ {
		if tries%4096 == 0 {
			runtime.Gosched()
		}
	}
}
