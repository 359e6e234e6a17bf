package replay

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// remembered is enough generations for a frame's own, the one before it, the one that it tweens toward, and the
// one after that, which gives its fates.
const remembered = 4

// Cursor reads the generations of one run, in any order. Forward is cheapest, and the last few cost nothing.
// Only one goroutine may use it.
type Cursor struct {
	// First is the generation before which there are no cells. It may be set back as far as the source's first.
	First *big.Int
	// KeepPrevious makes it read each generation's predecessor on the way, so that a [Counter] need not go back.
	KeepPrevious bool

	source  Source
	options life.Options
	fetch   func(context.Context, *big.Int) (life.Snapshot, error)
	recent  []checkpoint // oldest first

	evolution *evolution // nil for a branch
	reading   bool       // it counts among the evolution's readers
}

// NewCursor returns a cursor with an evolution to itself.
func NewCursor(source Source, options life.Options) *Cursor {
	return newEvolution(source, options).newCursor()
}

func (e *evolution) newCursor() *Cursor {
	return &Cursor{First: new(big.Int), source: e.source, options: e.options, fetch: e.at, evolution: e}
}

// Rest says that the cursor will not be read for a while, so that its run's memory can be freed.
func (c *Cursor) Rest() {
	c.recent = nil
	if c.reading {
		c.reading = false
		c.evolution.leave()
	}
}

// Rule returns the run's rule.
func (c *Cursor) Rule() life.Rule { return c.source.Rule }

// At returns the cells of a generation.
func (c *Cursor) At(ctx context.Context, generation *big.Int) (life.Snapshot, error) {
	if c.KeepPrevious && c.find(generation) < 0 {
		if _, err := c.read(ctx, bigint.Plus(generation, -1)); err != nil {
			return life.Snapshot{}, err
		}
	}
	return c.read(ctx, generation)
}

func (c *Cursor) find(generation *big.Int) int {
	return slices.IndexFunc(c.recent, func(known checkpoint) bool { return known.generation.Cmp(generation) == 0 })
}

func (c *Cursor) read(ctx context.Context, generation *big.Int) (life.Snapshot, error) {
	if generation.Cmp(c.First) < 0 {
		return life.Snapshot{}, nil
	}
	if i := c.find(generation); i >= 0 {
		return c.recent[i].cells, context.Cause(ctx)
	}
	if !c.reading && c.evolution != nil {
		c.reading = true
		c.evolution.readers++
	}
	cells, err := c.fetch(ctx, generation)
	if err != nil {
		return life.Snapshot{}, err
	}
	if len(c.recent) == remembered {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.recent = append(c.recent, checkpoint{generation, cells})
	return cells, context.Cause(ctx)
}

// After returns what the rule alone makes of a generation, before any paste joins the result.
func (c *Cursor) After(ctx context.Context, generation *big.Int) (life.Snapshot, error) {
	next := bigint.Plus(generation, 1)
	if !slices.ContainsFunc(c.source.Pastes, func(p Paste) bool { return p.Generation.Cmp(next) == 0 }) {
		return c.At(ctx, next)
	}
	steps := 1
	if c.Rule().Alternates() { // a universe starts at an even generation, and pastes come only at those
		steps = 2
	}
	start := bigint.Plus(next, -steps)
	cells, err := c.At(ctx, start)
	if err != nil {
		return life.Snapshot{}, err
	}
	return newEvolution(Source{Rule: c.Rule(), from: &checkpoint{start, cells}}, c.options).at(ctx, next)
}
