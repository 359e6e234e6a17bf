package replay

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Ages follows how long the cells of a region have been alive or dead.
type Ages struct {
	// Only, if it is set, picks the cells of a region that count as alive.
	Only func(cells life.Snapshot, region life.Rect) life.Snapshot

	run   *Cursor
	reach int
	trail int

	known   *life.Ages
	watched life.Rect
	next    *big.Int // the generation that known is ready to observe
}

// NewAges returns ages that look back reach generations, and remember the dead for trail of them.
func NewAges(run *Cursor, reach, trail int) *Ages { return &Ages{run: run, reach: reach, trail: trail} }

// Watched returns the region that was last asked for. Any part of it is cheap to ask for next.
func (a *Ages) Watched() life.Rect { return a.watched }

// At returns the ages in a region at a generation, valid until the next call. It skips whatever lies beyond
// its reach, so a jump gives what a plain run would.
func (a *Ages) At(ctx context.Context, generation *big.Int, region life.Rect) (*life.Ages, error) {
	first := bigint.Max(bigint.Plus(generation, -a.reach), a.run.First)
	if !a.leadsTo(first, generation) || !a.watched.Contains(region) {
		a.known = life.NewAges(a.trail)
		a.next = first
	}
	a.watched = region
	window := region.Window(0)
	for a.next.Cmp(generation) <= 0 {
		cells, err := a.run.At(ctx, a.next)
		if err != nil {
			return nil, err
		}
		if a.Only != nil {
			cells = a.Only(cells, region)
		}
		a.known.Observe(cells, window)
		a.next = bigint.Plus(a.next, 1)
	}
	return a.known, nil
}

// leadsTo reports whether what is known has got as far as first, and not past last.
func (a *Ages) leadsTo(first, last *big.Int) bool {
	return a.known != nil && a.next.Cmp(first) >= 0 && !bigint.Above(bigint.Sub(a.next, last), 1)
}
