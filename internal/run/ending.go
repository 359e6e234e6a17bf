package run

import (
	"context"
	"math/big"
	"strconv"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// ending is the run of a piece's last shot, and its cells at the end.
type ending struct {
	source      replay.Source
	first, last *big.Int
	cells       life.Snapshot
	engine      life.Options
}

func endingOf(ctx context.Context, piece *scene.Piece, options Options) (e ending, _ error) {
	job, err := NewJob(ctx, withOutput(piece, ".rle", ""), options)
	if err != nil {
		return e, err
	}
	shot := job.Last()
	e = ending{source: shot.Lead().Source, first: shot.Clock.From, last: shot.Clock.To, engine: options.Engine}
	e.cells, err = replay.NewCursor(e.source, e.engine).At(ctx, e.last)
	return e, err
}

// settlesAt returns the generation from which the run's population repeats, and whether that comes by its end. The
// search for it is made only if a short look at the end finds that it has.
func (e ending) settlesAt(ctx context.Context) (generation int, settled bool, _ error) {
	const glance, thorough = 1.0 / 16, 32
	isSettled := func(fate analysis.Result) bool { return fate.Kind != analysis.Unknown && fate.Kind != analysis.Gun }
	fate, err := analysis.Of(ctx, e.source.Rule, e.cells, analysis.Options{Options: e.engine, Effort: glance})
	if err != nil || !isSettled(fate) || fate.SettlesAt > 0 {
		return 0, false, err
	}
	fate, err = replay.Analyse(ctx, e.source, thorough, e.engine, nil)
	return fate.SettlesAt, isSettled(fate) && e.last.Cmp(bigint.Of(fate.SettlesAt)) >= 0, err
}

// figuresOf returns a piece's, for output.FigureColumns. Density is over the world or, if that is endless, the box of
// the cells.
func figuresOf(ctx context.Context, piece *scene.Piece, options Options) ([]string, error) {
	end, err := endingOf(ctx, piece, options)
	if err != nil {
		return nil, err
	}
	area, bounded := end.source.Rule.World().Bounds()
	if !bounded {
		area = end.cells.Bounds()
	}
	density, settlesAt, notes := 0.0, "", ""
	if !area.Empty() {
		density = bigint.Float(bigint.Ratio(end.cells.Population(), bigint.Mul(area.Width, area.Height)))
	}
	generation, settled, err := end.settlesAt(ctx)
	if settled {
		settlesAt = strconv.Itoa(generation)
	}
	if err == nil && (piece.HasMusic() || piece.Outputs[0].Gathering.Musical) {
		notes, err = countNotes(ctx, piece, options)
	}
	return []string{end.cells.Population().String(), strconv.FormatFloat(density, 'f', 6, 64), settlesAt, notes}, err
}

func countNotes(ctx context.Context, piece *scene.Piece, options Options) (string, error) {
	job, err := NewJob(ctx, withOutput(piece, ".mid", ""), options)
	if err != nil {
		return "", err
	}
	a := &attempt{Job: job, work: job.newWork()}
	if err := a.pass(ctx, a.compose); err != nil {
		return "", err
	}
	notes := 0
	for track := range a.work.Score.Tracks() {
		notes += len(a.work.Score.Notes(track))
	}
	return strconv.Itoa(notes), nil
}
