package replay

import (
	"context"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// Analysing is a stage that ends when its budget of work is spent, if not before.
const Analysing = "analysing"

// Analyse says what a run does once its last paste has joined it. effort is as analysis.Options has it.
func Analyse(
	ctx context.Context, source Source, effort float64, engine life.Options, progress Progress,
) (analysis.Result, error) {
	const latest, percent = 1 << 60, 100
	options := analysis.Options{Options: engine, Effort: effort}
	options.Progress = func(done float64) { progress.Tell(Analysing, int(percent*done), percent) }
	defer options.Progress(1)
	if len(source.Pastes) == 0 {
		return analysis.Of(ctx, source.Rule, source.Seed, options)
	}
	last := source.Pastes[len(source.Pastes)-1].Generation
	cells, err := NewCursor(source, engine).At(ctx, last)
	if err != nil || bigint.Above(last, latest) {
		return analysis.Result{Kind: analysis.Unknown}, err
	}
	options.Earlier = last
	fate, err := analysis.Of(ctx, source.Rule, cells, options)
	fate.RepeatsFrom += int(last.Int64())
	fate.SettlesAt += int(last.Int64())
	if fate.FinalPopulation == nil && fate.Period > 0 && fate.Kind != analysis.Gun {
		fate.Kind = analysis.Settles
		fate.FinalPopulation = cells.Population()
	}
	return fate, err
}
