package replay

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Figure is a number that each generation has.
type Figure int

// The figures.
const (
	Generation Figure = iota
	Population
	Births
	Deaths
)

// FigureNames are what scenes and tables call the figures.
var FigureNames = [...]string{"generation", "population", "births", "deaths"}

// Tally is the figures of one generation. Those that were not counted are nil.
type Tally [len(FigureNames)]*big.Int

// Count returns the figures of a generation, and its cells. Births and deaths are counted only if changes is
// set. The seed's cells are the births of generation 0, even of a run that starts earlier.
func Count(ctx context.Context, run *Cursor, generation *big.Int, changes bool) (Tally, life.Snapshot, error) {
	var before life.Snapshot
	var err error
	if changes && generation.Sign() > 0 {
		before, err = run.read(ctx, bigint.Plus(generation, -1))
		if err != nil {
			return Tally{}, life.Snapshot{}, err
		}
	}
	cells, err := run.At(ctx, generation)
	if err != nil {
		return Tally{}, life.Snapshot{}, err
	}
	tally := Tally{Generation: generation, Population: cells.Population()}
	if changes {
		tally[Births] = run.Rule().Births(before, cells).Population()
		tally[Deaths] = run.Rule().Deaths(before, cells).Population()
	}
	return tally, cells, nil
}

// History returns the figures of some generations: of every one, or of as many as a plot can show, evenly spread.
func History(ctx context.Context, run *Cursor, span Span, changes bool, progress Progress) ([]Tally, error) {
	const mostPlotted = 2048
	length := bigint.Sub(span.Last, span.First)
	intervals := int(bigint.Min(length, bigint.Of(mostPlotted)).Int64())
	history := make([]Tally, intervals+1)
	for i := range history {
		progress.Tell("counting", i, len(history))
		past := bigint.Div(bigint.Mul(length, bigint.Of(i)), bigint.Of(max(intervals, 1)))
		tally, _, err := Count(ctx, run, bigint.Add(span.First, past), changes)
		if err != nil {
			return nil, err
		}
		history[i] = tally
	}
	return history, nil
}
