package run

import (
	"context"
	"math/big"
	"slices"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

// Replay is a scene's evolution, which is the same every time. Going forward is cheapest. To go
// back it starts again from a checkpoint, and leaves more of them at half the way, three quarters and
// so on, so that a whole run backward costs only a few runs forward.
type Replay struct {
	rule        life.Rule
	pastes      []scene.Paste
	options     life.Options
	checkpoints []checkpoint // in order; the first is never dropped
	universe    *life.Universe
	base        *big.Int // the generation at which universe started
}

type checkpoint struct {
	generation *big.Int
	cells      life.Snapshot
}

// NewReplay returns a replay of a scene's seed and of the layers that join it.
func NewReplay(s *scene.Scene, options life.Options) *Replay {
	return &Replay{rule: s.Rule, pastes: s.Pastes, options: options, checkpoints: []checkpoint{{new(big.Int), s.Seed}}}
}

// first returns the generation at which the evolution starts.
func (r *Replay) first() *big.Int { return r.checkpoints[0].generation }

func (r *Replay) generation() *big.Int { return bigint.Add(r.base, r.universe.Generation()) }

// At returns the cells of a generation. Before the first there are none.
func (r *Replay) At(ctx context.Context, generation *big.Int) (life.Snapshot, error) {
	if generation.Cmp(r.first()) < 0 {
		return life.Snapshot{}, nil
	}
	var err error
	if r.universe == nil {
		err = r.start(r.checkpoints[0])
	} else if generation.Cmp(r.generation()) < 0 {
		err = r.rewind(ctx, generation)
	}
	if err == nil {
		err = r.advance(ctx, generation)
	}
	if err != nil {
		r.universe = nil
		return life.Snapshot{}, err
	}
	return r.universe.Snapshot(), context.Cause(ctx)
}

// after returns what the rule alone makes of a generation, before any layer joins the result.
func (r *Replay) after(ctx context.Context, generation *big.Int) (life.Snapshot, error) {
	next := bigint.Plus(generation, 1)
	if !slices.ContainsFunc(r.pastes, func(p scene.Paste) bool { return p.Generation.Cmp(next) == 0 }) {
		return r.At(ctx, next)
	}
	_, err := r.At(ctx, generation)
	if err == nil {
		err = r.universe.Advance(ctx, bigint.Of(1))
	}
	if err != nil {
		return life.Snapshot{}, err
	}
	defer func() { r.universe = nil }()
	return r.universe.Snapshot(), nil
}

func (r *Replay) start(from checkpoint) (err error) {
	r.base = from.generation
	r.universe, err = life.NewUniverse(r.rule, from.cells, r.options)
	return err
}

func (r *Replay) rewind(ctx context.Context, generation *big.Int) error {
	const closest, mostNew = 32, 12
	for r.checkpoints[len(r.checkpoints)-1].generation.Cmp(generation) > 0 {
		r.checkpoints = r.checkpoints[:len(r.checkpoints)-1]
	}
	err := r.start(r.checkpoints[len(r.checkpoints)-1])
	for i := 0; i < mostNew && err == nil && bigint.Above(bigint.Sub(generation, r.generation()), closest); i++ {
		// A universe starts in the even phase of a rule that alternates.
		halfway := bigint.Shl(bigint.Shr(bigint.Add(r.generation(), generation), 2), 1)
		if err = r.advance(ctx, halfway); err == nil {
			r.checkpoints = append(r.checkpoints, checkpoint{halfway, r.universe.Snapshot()})
		}
	}
	return err
}

func (r *Replay) advance(ctx context.Context, generation *big.Int) error {
	now := r.generation()
	next := sort.Search(len(r.pastes), func(i int) bool { return r.pastes[i].Generation.Cmp(now) > 0 })
	for _, paste := range r.pastes[next:] {
		if paste.Generation.Cmp(generation) > 0 {
			break
		}
		if err := r.universe.Advance(ctx, bigint.Sub(paste.Generation, r.generation())); err != nil {
			return err
		}
		if err := r.start(checkpoint{paste.Generation, paste.Onto(r.universe.Snapshot())}); err != nil {
			return err
		}
	}
	return r.universe.Advance(ctx, bigint.Sub(generation, r.generation()))
}
