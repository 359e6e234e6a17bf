package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// ageing is a replay that also knows the ages of some cells.
type ageing struct {
	replay *Replay
	reach  *big.Int // how many generations back can matter
	trail  int

	ages    *life.Ages
	watched life.Rect
	next    *big.Int // the generation that ages is ready to observe
}

// observe brings the ages in a region up to a generation. It skips whatever lies beyond its reach,
// so a jump gives what a plain run would.
func (a *ageing) observe(ctx context.Context, generation *big.Int, region life.Rect) error {
	first, window := bigint.Max(bigint.Sub(generation, a.reach), a.replay.first()), region.Window(0)
	if a.ages == nil || first.Cmp(a.next) > 0 || bigint.Above(bigint.Sub(a.next, generation), 1) || !a.watched.Contains(region) {
		a.ages, a.next = life.NewAges(a.trail), first
	}
	for a.watched = region; a.next.Cmp(generation) <= 0; a.next = bigint.Plus(a.next, 1) {
		cells, err := a.replay.At(ctx, a.next)
		if err != nil {
			return err
		}
		a.ages.Observe(cells, window)
	}
	return nil
}
