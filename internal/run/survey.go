package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/life"
)

const (
	// A run of up to fullSurvey generations is measured at every one, and a longer run at
	// sparseSurvey of them. Saved scenes' notes depend on these numbers.
	fullSurvey   = 20_000
	sparseSurvey = 1024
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

// stage returns where the action is: all of a bounded world, or else the box of the whole run.
func (p *Plan) stage(ctx context.Context) (life.Rect, error) {
	if world, bounded := p.Scene.Rule.World().Bounds(); bounded {
		return world, nil
	}
	if p.bounds != nil {
		return *p.bounds, nil
	}
	count := p.generationsUpTo(fullSurvey + 1)
	if count > fullSurvey {
		count = sparseSurvey
	}
	var box life.Rect
	err := p.survey(ctx, "measuring", count, func(_ *big.Int, cells life.Snapshot) { box = box.Union(cells.Bounds()) })
	if box.Empty() {
		box = p.Scene.Seed.Bounds().Union(life.NewRect(0, 0, 1, 1))
	}
	p.bounds = &box
	return box, err
}
