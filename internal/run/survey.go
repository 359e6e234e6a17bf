package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/census"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// A run of up to fullSurvey generations is measured at every one, and a longer run at sparseSurvey of
// them. Each time the measuring has cost surveyWork, the generations measured become twice as far
// apart. Saved scenes' notes depend on these numbers.
const (
	fullSurvey   = 20_000
	sparseSurvey = 1024
	surveyWork   = 1 << 19
	// A run that ends by shortRun is measured without asking whether it repeats.
	shortRun = 2000
)

// extent is the box of a whole run, without the ships that fly off and with them. ash is empty if
// nothing stays behind; all never is.
type extent struct{ ash, all life.Rect }

// action returns all of a bounded world, or else the box of the whole run without the ships that fly off.
func (s *subject) action(ctx context.Context) (life.Rect, error) {
	if world, bounded := s.Rule.World().Bounds(); bounded {
		return world, nil
	}
	return s.ash(ctx)
}

func (s *subject) ash(ctx context.Context) (life.Rect, error) {
	if s.extent == nil {
		first, last, err := s.distinctGenerations(ctx)
		if err != nil {
			return life.Rect{}, err
		}
		found, err := s.measure(ctx, first, last, true)
		if err == nil && found.ash.Empty() && (first.Cmp(s.firstShown()) != 0 || last.Cmp(s.plan.Clock.To) != 0) {
			found, err = s.measure(ctx, s.firstShown(), s.plan.Clock.To, false)
		}
		if err != nil {
			return life.Rect{}, err
		}
		s.extent = &found
	}
	if s.extent.ash.Empty() {
		return s.extent.all, nil
	}
	return s.extent.ash, nil
}

// survey calls visit with count instants, spread evenly in time from the first generation to the last.
func (s *subject) survey(ctx context.Context, stage string, count int, visit func(timeline.Instant, life.Snapshot)) error {
	r, c := s.newReplay(), s.plan.Clock
	for i := range count {
		s.plan.options.progress(stage, i, count)
		instant := c.AtProgress(bigint.Product(bigint.Rat(c.Generations()), bigint.Fraction(i, max(count-1, 1))))
		cells, err := r.At(ctx, instant.Generation)
		if err != nil {
			return err
		}
		visit(instant, cells)
	}
	return nil
}

// firstShown returns the first generation that a picture can show. A long exposure of one generation
// shows everything up to it.
func (s *subject) firstShown() *big.Int {
	if c := s.plan.Clock; s.accumulates() && c.From.Cmp(c.To) == 0 {
		return new(big.Int)
	}
	return s.plan.Clock.From
}

// distinctGenerations returns generations that cover the same stage as the piece's. They are fewer
// and earlier if the pattern has begun to repeat in place.
func (s *subject) distinctGenerations(ctx context.Context) (first, last *big.Int, err error) {
	first, last = s.firstShown(), s.plan.Clock.To
	if !bigint.Above(last, shortRun) {
		return first, last, nil
	}
	fate, err := s.analyse(ctx, plainEffort)
	if fate.Period == 0 || fate.DX != 0 || fate.DY != 0 {
		return first, last, err
	}
	start, period := bigint.Of(fate.RepeatsFrom), bigint.Of(fate.Period)
	if past := bigint.Sub(first, start); past.Sign() > 0 {
		skipped := bigint.Sub(past, bigint.Mod(past, period))
		first, last = bigint.Sub(first, skipped), bigint.Sub(last, skipped)
	}
	return first, bigint.Min(last, bigint.Add(bigint.Max(first, start), period)), err
}

// measure returns the extent of some generations. It looks for their ash only if asked to.
func (s *subject) measure(ctx context.Context, first, last *big.Int, findAsh bool) (found extent, err error) {
	if findAsh = findAsh && !s.Rule.Alternates(); findAsh && first.Sign() == 0 {
		found.ash = s.Seed.Bounds()
	}
	r, stage := s.newReplay(), census.NewAsh(s.Rule, found.ash)
	length, stride, work := bigint.Sub(last, first), bigint.Of(1), 0.0
	if bigint.Above(length, fullSurvey) {
		stride = bigint.Div(length, bigint.Of(sparseSurvey))
	}
	const mostCounted = 1_000_000_000
	total := bigint.Min(bigint.Plus(length, 1), bigint.Of(mostCounted))
	for generation := first; ; generation = bigint.Min(bigint.Add(generation, stride), last) {
		done := bigint.Div(bigint.Mul(bigint.Sub(generation, first), total), bigint.Plus(length, 1))
		s.plan.options.progress("measuring", int(done.Int64()), int(total.Int64()))
		cells, err := r.At(ctx, generation)
		if err != nil {
			return found, err
		}
		found.all = found.all.Union(cells.Bounds())
		_, tiles := quadtree.Tree(cells).Tiles()
		if findAsh {
			work += float64(stage.Observe(ctx, cells))
		}
		if work += float64(tiles) / 2; work > surveyWork {
			stride, work = bigint.Shl(stride, 1), 0
		}
		if generation.Cmp(last) < 0 {
			continue
		}
		if found.ash = stage.Box(); !cells.Empty() && cells.Crop(found.ash).Empty() {
			found.ash = life.Rect{}
		}
		if found.all.Empty() {
			found.all = s.Seed.Bounds().Union(life.NewRect(0, 0, 1, 1))
		}
		return found, nil
	}
}
