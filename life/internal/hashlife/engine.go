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
// Most of the time goes in waiting for memory, so squares of one size are computed in batches, whose waits overlap.
package hashlife

import (
	"context"
	"errors"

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
	form  leafForm
	shape leafShape
	depth int // planes to a tile
	root  id  // centred on the origin
	level int

	partial  map[partialKey]id
	exported map[id]*quadtree.Node
	batches  []batch // by level

	// Scratch space.
	fourLeaves [4]leaf
	groups     []quadrants
	across     []id

	maxBytes, threshold int64
	cost                budget.Cost
	jump                jump
}

// jump is the call of Jump that is under way.
type jump struct {
	cancelled        func() error
	power, phase     int
	nextCheck, limit budget.Cost
	err              error
}

// New returns an empty engine that holds at most about maxBytes.
func New(rule *rules.Rule, maxBytes int64) *Engine {
	const idsRunOut = 48 << 30
	form := formOf(rule)
	return &Engine{
		store: newStore(form.shape().words), form: form, shape: form.shape(),
		depth: quadtree.PlanesFor(rule.States), level: smallestRoot,
		partial: map[partialKey]id{}, exported: map[id]*quadtree.Node{},
		maxBytes: min(maxBytes, idsRunOut), threshold: min(maxBytes, firstCollection),
	}
}

// Cost returns what all the jumps so far have cost.
func (e *Engine) Cost() budget.Cost { return e.cost }

// Work returns that cost in steps of one tile by package tiles.
func (e *Engine) Work() float64 { return float64(e.cost / e.shape.stepCost) }

// Jump advances 2^power generations from one of parity phase, which must be 0 if power is not, within
// about so much work. After an error the cells are as they were, but what was learnt is kept.
func (e *Engine) Jump(ctx context.Context, power, phase int, work float64) error {
	e.jump = jump{cancelled: ctx.Err, power: power, phase: phase, limit: e.cost + budget.Cost(work)*e.shape.stepCost}
	for e.level > smallestRoot && e.expanded(e.middle(e.root, e.level)) == e.root {
		e.root = e.middle(e.root, e.level)
		e.level--
	}
	root, level := e.root, e.level
	for end := max(level, power+1) + 2; level < end; level++ {
		root = e.expanded(root)
	}
	e.batches = append(e.batches, make([]batch, max(level+1-len(e.batches), 0))...)
	whole := []id{root}
	e.advance(whole, level)
	if e.jump.err == nil {
		e.root, e.level = whole[0], level-1
	}
	return e.jump.err
}

// expanded returns the square twice the size that has n in its middle.
func (e *Engine) expanded(n id) id {
	k := e.node(n).kids
	return e.join(e.join(0, 0, 0, k[0]), e.join(0, 0, k[1], 0), e.join(0, k[2], 0, 0), e.join(k[3], 0, 0, 0))
}

func (e *Engine) middle(n id, level int) id { return e.between(e.node(n).kids, level) }

// between returns the middle half of the square of the given level that has these quadrants.
func (e *Engine) between(k quadrants, level int) id {
	if level > e.shape.level+1 {
		return e.join(e.node(k[0]).kids[3], e.node(k[1]).kids[2], e.node(k[2]).kids[1], e.node(k[3]).kids[0])
	}
	if k == (quadrants{}) {
		return 0
	}
	return e.evolved(&k, 0)
}

// evolved returns the middle of a square of four leaves after some generations.
func (e *Engine) evolved(leaves *quadrants, generations int) id {
	for q, n := range leaves {
		e.fourLeaves[q] = e.leaf(n)
	}
	return e.intern(e.form.middle(&e.fourLeaves, generations, e.jump.phase))
}

func (e *Engine) check() {
	j := &e.jump
	j.nextCheck = e.cost + checkedCost
	switch {
	case j.cancelled() != nil:
		j.err = j.cancelled()
	case e.cost > j.limit:
		j.err = ErrBudget
	case !e.makeRoom():
		j.err = ErrFull
	}
}
