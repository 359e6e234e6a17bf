package run

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
)

// Variations are judged in whole numbers, from pictures of one size, so that the same are picked on any machine, with
// any number of cores, and in a draft.

// candidate is what is kept of a variation until all have been seen.
type candidate struct {
	variation int
	merit     int64
	likeness  *likeness // if it is judged for variety
}

// pick returns the variations to keep, in order.
func (s *series) pick(ctx context.Context, all []int) (kept []int, _ error) {
	pick := s.project.Pick
	if pick.Count == 0 || pick.Count >= len(all) {
		return all, nil
	}
	var candidates []candidate
	judge := func(variation int) (candidate, error) { return s.judge(ctx, variation) }
	err := each(ctx, s, all, s.cores(), judge, func(_ int, c candidate) error {
		candidates = append(candidates, c)
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	if pick.By == scene.Variety {
		candidates = s.mostVaried(candidates, pick.Count)
	}
	for _, c := range candidates[:pick.Count] {
		kept = append(kept, c.variation)
	}
	slices.Sort(kept)
	return kept, nil
}

func (s *series) judge(ctx context.Context, variation int) (candidate, error) {
	c := candidate{variation: variation}
	s.lock.Lock()
	piece, err := s.project.Sample(ctx, variation)
	s.lock.Unlock()
	if err != nil {
		return c, err
	}
	options := s.alone(variation)
	options.Draft, options.Warn = false, nil
	end, err := endingOf(ctx, piece, options)
	if err != nil {
		return c, err
	}
	switch s.project.Pick.By {
	case scene.Lifespan:
		c.merit, err = end.lifespan(ctx)
	case scene.Activity:
		c.merit, err = end.activity(ctx)
	default:
		var picture *image.NRGBA
		if picture, err = smallPicture(ctx, piece, options, judgedSide); err == nil {
			c.likeness = likenessOf(picture)
			c.merit = c.likeness.merit(bigint.Min(end.cells.Population(), bigint.Of(math.MaxInt32)).Int64())
		}
	}
	return c, err
}

// lifespan is greatest for a run that has not settled by its end.
func (e ending) lifespan(ctx context.Context) (int64, error) {
	generation, settled, err := e.settlesAt(ctx)
	if !settled {
		return math.MaxInt64, err
	}
	return int64(generation), err
}

// activity returns the births and deaths at some generations that are spread over the shot, or over the later half of
// the run if the shot has only one.
func (e ending) activity(ctx context.Context) (events int64, _ error) {
	const samples = 16
	first := e.first
	if first.Cmp(e.last) == 0 {
		first = bigint.Shr(e.last, 1)
	}
	run := replay.NewCursor(e.source, e.engine)
	for i := range samples {
		generation := bigint.Add(first,
			bigint.Div(bigint.Mul(bigint.Sub(e.last, first), bigint.Of(i)), bigint.Of(samples)))
		before, err := run.At(ctx, generation)
		if err != nil {
			return 0, err
		}
		after, err := run.At(ctx, bigint.Plus(generation, 1))
		if err != nil {
			return 0, err
		}
		changed := bigint.Add(run.Rule().Births(before, after).Population(),
			run.Rule().Deaths(before, after).Population())
		events += bigint.Min(changed, bigint.Pow2(56)).Int64()
	}
	return events, nil
}

// mostVaried returns so many, of some that are in order of merit: the best, and then again and again whichever is
// least like any so far. Those without merit come only when there are no others.
func (s *series) mostVaried(candidates []candidate, count int) (chosen []candidate) {
	nearest := make([]int64, len(candidates))
	for i := range nearest {
		nearest[i] = math.MaxInt32
	}
	for len(chosen) < count {
		best, bestScore := 0, int64(-1)
		for i, c := range candidates {
			if score := nearest[i] * c.merit; nearest[i] >= 0 && score > bestScore {
				best, bestScore = i, score
			}
		}
		chosen = append(chosen, candidates[best])
		for i, c := range candidates {
			nearest[i] = min(nearest[i], c.likeness.distance(candidates[best].likeness))
		}
		nearest[best] = -1
	}
	if plain := slices.IndexFunc(chosen, func(c candidate) bool { return c.merit == 0 }); plain >= 0 {
		s.options.warn(fmt.Sprintf("pick keeps some that are nearly empty or full, since only %d are not", plain))
	}
	return chosen
}
