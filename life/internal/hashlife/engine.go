// Package hashlife evolves a rule of range 1 on the infinite plane by Bill Gosper's HashLife.
//
// The plane is a quadtree in which equal squares are one node. Nothing travels faster than a cell a
// generation, so a square of side 4n decides its own middle half for the next n generations. That
// result is found from thirteen results of half the size: nine overlapping squares give the state
// half-way, and four made from those give the end. Each node remembers its result, so a pattern that
// repeats itself in space or time is computed once, and a jump costs about its logarithm.
//
// A shorter jump skips the second half-way step in the nodes that are too big for it. Those results
// are remembered by node and length, and never displace the full ones. The recursion ends at a square of
// four leaves, whose size and form depend on the rule.
//
// Most of the time goes in waiting for memory, so squares of one size are computed in batches, whose waits overlap,
// and a long jump is shared among cores.
package hashlife

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/rules"
)

var (
	// ErrFull is returned when the squares in use do not fit the memory cap.
	ErrFull = errors.New("hashlife: out of memory")
	// ErrBudget is returned when a jump would take more work than it was allowed.
	ErrBudget = errors.New("hashlife: out of work")
)

const (
	checkedCost = 120_000 // between looks at the context, the budget and the memory
	// smallestRoot is the level of the smallest root that a quadtree has.
	smallestRoot = quadtree.TileLevel + 1
)

// Engine is an evolving plane.
type Engine struct {
	store
	rule  *rules.Rule
	shape leafShape
	depth int // planes to a tile
	root  id  // centred on the origin
	level int

	partial  map[partialKey]id
	exported map[id]*quadtree.Node

	maxBytes, threshold int64
	jump                jump
	lead                *worker
	crew                crew
	cost                atomic.Int64
}

// jump is the call of Jump that is under way.
type jump struct {
	cancelled    func() error
	power, phase int
	limit        budget.Cost
}

// New returns an empty engine that holds at most about maxBytes.
func New(rule *rules.Rule, maxBytes int64) *Engine {
	const idsRunOut = 48 << 30
	shape := formOf(rule).shape()
	e := &Engine{
		store: newStore(shape.words), rule: rule, shape: shape,
		depth: quadtree.PlanesFor(rule.States), level: smallestRoot,
		partial: map[partialKey]id{}, exported: map[id]*quadtree.Node{},
		maxBytes: min(maxBytes, idsRunOut), threshold: min(maxBytes, firstCollection),
	}
	e.lead = e.newWorker()
	return e
}

// Cost returns what all the jumps so far have cost.
func (e *Engine) Cost() budget.Cost { return budget.Cost(e.cost.Load()) }

// Work returns that cost in steps of one tile by package tiles.
func (e *Engine) Work() float64 { return float64(e.Cost() / e.shape.stepCost) }

// Jump advances 2^power generations from one of parity phase, which must be 0 if power is not, within
// about so much work, on up to so many cores. After an error the cells are as they were, but what was learnt is
// kept. The cost is the same every time only on one core.
func (e *Engine) Jump(ctx context.Context, power, phase int, work float64, cores int) error {
	e.jump = jump{cancelled: ctx.Err, power: power, phase: phase, limit: e.Cost() + budget.Cost(work)*e.shape.stepCost}
	e.crew.idleCores.Store(int32(min(cores, mostHelpers) - 1))
	w := e.lead
	for e.level > smallestRoot && w.expanded(w.middle(e.root, e.level)) == e.root {
		e.root = w.middle(e.root, e.level)
		e.level--
	}
	root, level := e.root, e.level
	for end := max(level, power+1) + 2; level < end; level++ {
		root = w.expanded(root)
	}
	w.prepare(level)
	w.untilCheck = 0
	whole := []id{root}
	w.advance(whole, level)
	w.pay()
	e.crew.working.Wait()
	if w.err == nil {
		e.root, e.level = whole[0], level-1
	}
	return w.err
}
