package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/census"
	"github.com/lifereel/lifereel/internal/quadtree"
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

// survey calls visit with count generations, spread evenly from the first to the last.
func (p *Plan) survey(ctx context.Context, stage string, count int, visit func(generation *big.Int, cells life.Snapshot)) error {
	r, err := p.newReplay()
	if err != nil {
		return err
	}
	length := bigint.Sub(p.Clock.To, p.Clock.From)
	for i := range count {
		p.options.progress(stage, i, count)
		generation := bigint.Add(p.Clock.From, bigint.Div(bigint.Mul(length, bigint.Of(i)), bigint.Of(max(count-1, 1))))
		cells, err := r.at(ctx, generation)
		if err != nil {
			return err
		}
		visit(generation, cells)
	}
	return nil
}

// generationsUpTo returns the number of generations in the piece, or limit if there are more.
func (p *Plan) generationsUpTo(limit int) int {
	return int(bigint.Min(p.Clock.Generations(), bigint.Of(limit)).Int64())
}

// stage returns where the action is: all of a bounded world, or else the box of the whole run without
// the ships that fly off.
func (p *Plan) stage(ctx context.Context) (life.Rect, error) {
	if world, bounded := p.Scene.Rule.World().Bounds(); bounded {
		return world, nil
	}
	if p.bounds == nil {
		first, last, err := p.distinctGenerations(ctx)
		if err != nil {
			return life.Rect{}, err
		}
		ash, all, err := p.measure(ctx, first, last)
		if err != nil {
			return life.Rect{}, err
		}
		if p.bounds = &ash; ash.Empty() {
			p.bounds = &all
		}
	}
	return *p.bounds, nil
}

// distinctGenerations returns generations that cover the same stage as the piece's. They are fewer
// and earlier if the pattern has begun to repeat in place.
func (p *Plan) distinctGenerations(ctx context.Context) (first, last *big.Int, err error) {
	first, last = p.Clock.From, p.Clock.To
	if !bigint.Above(last, shortRun) {
		return first, last, nil
	}
	fate, err := p.analyse(ctx, plainEffort)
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

// measure returns the box of some generations, without the ships that fly off and with them. ash is
// empty if nothing stays behind; all never is.
func (p *Plan) measure(ctx context.Context, first, last *big.Int) (ash, all life.Rect, err error) {
	r, err := p.newReplay()
	if err != nil {
		return ash, all, err
	}
	if first.Sign() == 0 {
		ash = p.Scene.Seed.Bounds()
	}
	stage, length, stride, work := census.NewStage(p.Scene.Rule, ash), bigint.Sub(last, first), bigint.Of(1), 0.0
	if bigint.Above(length, fullSurvey) {
		stride = bigint.Div(length, bigint.Of(sparseSurvey))
	}
	for generation := first; ; generation = bigint.Min(bigint.Add(generation, stride), last) {
		p.options.progress("measuring", int(bigint.Div(bigint.Mul(bigint.Sub(generation, first), bigint.Of(100)), bigint.Plus(length, 1)).Int64()), 100)
		cells, err := r.at(ctx, generation)
		if err != nil {
			return ash, all, err
		}
		all = all.Union(cells.Bounds())
		_, tiles := quadtree.Tree(cells).Tiles()
		if !p.Scene.Rule.Alternates() {
			work += float64(stage.Observe(ctx, cells))
		}
		if work += float64(tiles) / 2; work > surveyWork {
			stride, work = bigint.Shl(stride, 1), 0
		}
		if generation.Cmp(last) < 0 {
			continue
		}
		if ash = stage.Box(); p.Scene.Rule.Alternates() || !cells.Empty() && cells.Crop(ash).Empty() {
			ash = life.Rect{}
		}
		if all.Empty() {
			all = p.Scene.Seed.Bounds().Union(life.NewRect(0, 0, 1, 1))
		}
		return ash, all, nil
	}
}
