package hashlife

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/lifereel/lifereel/life/internal/budget"
)

const (
	// mostHelpers counts those that wait for helpers of their own.
	mostHelpers = 16
	// leastNodesShared is how many nodes there are before a jump is shared. Until then the cache holds them all.
	leastNodesShared = 100_000
	// leastSquaresShared is the smallest batch that is shared. The halves of a smaller one overlap so much that
	// both workers would do most of the work.
	leastSquaresShared = 24
	// leastSharedLevel is how far above the leaves squares must be for half a batch to repay waking a core.
	leastSharedLevel = 3
)

// errRecalled stops a helper, whose work then falls to the worker that hired it.
var errRecalled = errors.New("hashlife: recalled")

// worker computes results on one goroutine. The lead worker runs on the caller's; any worker may hire a helper for
// half of a batch. All share the squares and their results without locks. Whatever needs them to hold still, such
// as growing an index or collecting garbage, is done by the lead after it has recalled the helpers.
type worker struct {
	*Engine
	store            // a copy, which saves a step in every look-up
	form             leafForm
	batches          []batch // by level
	nodeIDs, leafIDs stock
	unpaid           budget.Cost // work that is not yet in the engine's cost
	untilCheck       budget.Cost // how much of that brings the next check
	err              error       // why it must stop
	partners         int         // workers that it has hired, or that hired it

	// Scratch space.
	fourLeaves [4]leaf
	groups     []quadrants
	across     []id
	hashes     []uint32
}

func (e *Engine) newWorker() *worker { return &worker{Engine: e, store: e.store, form: formOf(e.rule)} }

// prepare readies a worker for squares of up to some level.
func (w *worker) prepare(level int) {
	w.err = nil
	w.batches = append(w.batches, make([]batch, max(level+1-len(w.batches), 0))...)
}

// isAlone reports whether no other worker is at work, so that it need not pay for atomic writes.
func (w *worker) isAlone() bool { return w.partners == 0 }

// crew is the helpers of an engine.
type crew struct {
	idleCores atomic.Int32
	recalled  atomic.Bool
	working   sync.WaitGroup

	lock    sync.Mutex // guards the rest
	resting []*worker
	hired   int
}

// hire returns a helper for some squares of a level, or nil if there is none or it would not pay.
func (w *worker) hire(squares, level int) *worker {
	c := &w.crew
	if squares < leastSquaresShared || level < w.shape.level+leastSharedLevel || !w.full(level) {
		return nil
	}
	if c.idleCores.Load() <= 0 || w.nodes.used.Load() < leastNodesShared {
		return nil
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.hired == mostHelpers {
		return nil
	}
	c.hired++
	c.idleCores.Add(-1)
	if len(c.resting) == 0 {
		return w.newWorker()
	}
	helper := c.resting[len(c.resting)-1]
	c.resting = c.resting[:len(c.resting)-1]
	return helper
}

func (c *crew) dismiss(helper *worker) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.resting = append(c.resting, helper)
	c.hired--
	c.idleCores.Add(1)
}

// share computes the results of some squares, of which a helper takes half.
func (w *worker) share(helper *worker, squares, results []id, level int) {
	half := len(squares) / 2
	outcome := make(chan error, 1)
	w.partners++
	helper.partners = 1
	w.crew.working.Go(func() {
		helper.prepare(level)
		helper.compute(squares[half:], results[half:], level)
		helper.pay()
		outcome <- helper.err
		helper.crew.dismiss(helper)
	})
	w.compute(squares[:half], results[:half], level)
	w.crew.idleCores.Add(1) // while it waits, the helper may hire in turn
	err := <-outcome
	w.crew.idleCores.Add(-1)
	w.partners--
	if err != nil {
		w.compute(squares[half:], results[half:], level)
	}
}

// onceAlone has the lead do something once no helper is at work. A helper only calls the others back, so that the lead
// finds out at its next check.
func (w *worker) onceAlone(task func()) {
	w.crew.recalled.Store(true)
	if w != w.lead {
		w.err = errRecalled
		return
	}
	w.crew.working.Wait()
	w.crew.recalled.Store(false)
	task()
}

func (w *worker) pay() {
	w.cost.Add(int64(w.unpaid))
	w.unpaid = 0
}

// check stops a worker that is recalled, and now and then looks at the context, the budget and the memory.
func (w *worker) check() {
	recalled := w.crew.recalled.Load()
	if w.err != nil || w.unpaid < w.untilCheck && !recalled {
		return
	}
	w.pay()
	w.untilCheck = checkedCost
	if recalled || w.mustEnd() != nil || w.Engine.bytes() > w.threshold {
		w.onceAlone(func() { w.err = w.tidy() })
	}
}

// mustEnd returns why the jump cannot go on, or nil.
func (e *Engine) mustEnd() error {
	err := e.jump.cancelled()
	if err == nil && e.Cost() > e.jump.limit {
		return ErrBudget
	}
	return err
}

// tidy makes the engine fit to go on with a jump, or returns why it cannot. No helper may be at work.
func (e *Engine) tidy() error {
	e.nodes.growIfCrowded()
	e.leaves.growIfCrowded()
	if err := e.mustEnd(); err != nil {
		return err
	}
	if !e.makeRoom() {
		return ErrFull
	}
	return nil
}
