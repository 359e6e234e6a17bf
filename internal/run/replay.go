package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/life"
)

// replay is one run through a scene's evolution, which is the same every time.
type replay struct {
	universe *life.Universe
	cells    *life.Snapshot // of the current generation, if it has been asked for
}

func (p *Plan) newReplay() (*replay, error) {
	universe, err := life.NewUniverse(p.Scene.Rule, p.Scene.Seed, p.options.Options)
	return &replay{universe: universe}, err
}

// at returns the cells of a generation, which may not be earlier than the last one asked for.
// Before generation 0 there are none.
func (r *replay) at(ctx context.Context, generation *big.Int) (life.Snapshot, error) {
	if generation.Sign() < 0 {
		return life.Snapshot{}, nil
	}
	if ahead := bigint.Sub(generation, r.universe.Generation()); ahead.Sign() != 0 || r.cells == nil {
		if err := r.universe.Advance(ctx, ahead); err != nil {
			return life.Snapshot{}, err
		}
		r.cells = new(r.universe.Snapshot())
	}
	return *r.cells, context.Cause(ctx)
}

// agedReplay is a replay that also knows the ages of the cells it shows.
type agedReplay struct {
	*replay
	span, trail int
	ages        *life.Ages
	next        *big.Int // the generation that ages is ready to observe
}

// observe brings the ages in a window up to a generation. It skips whatever lies more than span +
// trail generations back, which cannot affect a colour, so a jump gives what a plain run would.
func (r *agedReplay) observe(ctx context.Context, generation *big.Int, window life.Window) error {
	if first := bigint.Max(bigint.Plus(generation, -r.span-r.trail), new(big.Int)); r.ages == nil || first.Cmp(r.next) > 0 {
		r.ages, r.next = life.NewAges(r.trail), first
	}
	for ; r.next.Cmp(generation) <= 0; r.next = bigint.Plus(r.next, 1) {
		cells, err := r.at(ctx, r.next)
		if err != nil {
			return err
		}
		r.ages.Observe(cells, window)
	}
	return nil
}
