package analysis

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/budget"
)

// lifespan fills in when a pattern began to repeat.
func (w *watcher) lifespan(ctx context.Context, r Result) Result {
	r.SettlesAt = r.RepeatsFrom
	for r.SettlesAt > w.certainSince() && w.populations[r.SettlesAt-1] == w.populations[r.SettlesAt-1+r.Period] {
		r.SettlesAt--
	}
	if w.rule.Abilities().Automaton {
		r.SettlesAt = w.firstRepeat(ctx, r)
	}
	r.FinalPopulation = big.NewInt(w.populations[r.SettlesAt])
	return r
}

// firstRepeat returns the first generation from SettlesAt whose cells come again a period later, or else RepeatsFrom.
// An automaton's cells may go on changing long after their number has stopped.
func (w *watcher) firstRepeat(ctx context.Context, r Result) int {
	if r.SettlesAt == r.RepeatsFrom {
		return r.RepeatsFrom
	}
	var runs [2]*life.Universe
	for i := range runs {
		runs[i], _ = life.NewUniverse(w.rule, w.seed.cells, w.options) // the watcher's own started alike
		if runs[i].Advance(ctx, bigint.Of(r.SettlesAt+i*r.Period)) != nil {
			return r.RepeatsFrom
		}
	}
	for g := r.SettlesAt; g < r.RepeatsFrom; g++ {
		budget.Charge(ctx, 2*snapshotCost*w.tiles)
		if _, _, same := quadtree.Tree(runs[0].Snapshot()).ShiftTo(quadtree.Tree(runs[1].Snapshot())); same {
			return g
		}
		if runs[0].Advance(ctx, bigint.Of(1)) != nil || runs[1].Advance(ctx, bigint.Of(1)) != nil {
			break
		}
	}
	return r.RepeatsFrom
}
