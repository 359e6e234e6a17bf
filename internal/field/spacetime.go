package field

import (
	"context"
	"maps"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Spacetime flattens each generation into one row, whose place is the generation's number.
type Spacetime struct {
	Row *big.Int // the row of the world to show; nil for every row at once
}

type spacetimeReader struct {
	gatherer
	history historyReader
	window  life.Window
	strip   life.Rect // the cells that a row is made from
	rows    *Builder
}

func newSpacetimeReader(s Setup) reader {
	const tallest = 1 << 58
	r := &spacetimeReader{
		gatherer: gatherer{Setup: s},
		history:  s.Kind.newReader(s).(historyReader), // as for every historic kind that is not dyed
		window:   s.Gathering.Region.Window(0),
		strip:    s.Gathering.Region,
	}
	r.rows = NewBuilder(r.window)
	r.strip.Y, r.strip.Height = bigint.Of(-tallest/2), bigint.Of(tallest)
	if s.Spacetime.Row != nil {
		r.strip.Y, r.strip.Height = s.Spacetime.Row, bigint.Of(1)
	}
	return r
}

func (r *spacetimeReader) read(ctx context.Context, generation *big.Int, _ life.Rect) (*Field, error) {
	count := r.countTo(generation)
	err := r.gather(count, func(generation *big.Int) (int64, error) {
		err := r.addRow(ctx, generation)
		return r.rows.bytes(), err
	})
	if err != nil {
		return nil, err
	}
	end := bigint.Sub(bigint.Plus(r.Gathering.Span.First, count), r.window.Y)
	end = bigint.Min(bigint.Max(end, new(big.Int)), bigint.Of(r.window.Height))
	return r.rows.Above(int(end.Int64())), nil
}

func (r *spacetimeReader) addRow(ctx context.Context, generation *big.Int) error {
	y := bigint.Sub(generation, r.window.Y)
	if y.Sign() < 0 || bigint.Above(y, r.window.Height-1) {
		return context.Cause(ctx)
	}
	flatten := r.flattened
	if r.Run.Rule().Abilities().OneDimensional {
		flatten = r.newest
	}
	columns, err := flatten(ctx, generation)
	for _, x := range slices.Sorted(maps.Keys(columns)) {
		r.rows.Set(x, int(y.Int64()), columns[x].cell())
	}
	return err
}

// column is the cells of one column of a generation, added up.
type column struct {
	live, levels int
	freshest     Cell // of the dead
	// votes counts the live cells at each level. It is nil unless levels are states, which have no mean.
	votes []int
}

// cell returns the mean or the commonest of the live cells, or else the freshest trail.
func (c column) cell() Cell {
	if c.live == 0 {
		return c.freshest
	}
	if c.votes != nil {
		return Cell{Level: uint16(slices.Index(c.votes, slices.Max(c.votes)))}
	}
	return Cell{Level: uint16((c.levels + c.live/2) / c.live)}
}

func (r *spacetimeReader) flattened(ctx context.Context, generation *big.Int) (map[int]column, error) {
	ages, err := r.history.ages.At(ctx, generation, r.strip)
	if err != nil {
		return nil, err
	}
	columns := map[int]column{}
	ofStates := r.Kind == (State{}) && r.Run.Rule().Abilities().Automaton
	for cell := range ages.Cells(r.strip.Window(0)) {
		c := columns[cell.X]
		level := min(r.history.level(cell), r.Top)
		if ofStates && c.votes == nil {
			c.votes = make([]int, r.Top+1)
		}
		switch {
		case cell.Dead == 0:
			c.live++
			c.levels += level
			if ofStates {
				c.votes[level]++
			}
		case c.freshest.Dead == 0 || cell.Dead < int(c.freshest.Dead):
			c.freshest = Cell{Level: uint16(level), Dead: uint16(cell.Dead)}
		}
		columns[cell.X] = c
	}
	return columns, nil
}

// newest flattens a generation of a one-dimensional rule. That keeps its old rows, so only the cells just born
// are this generation's.
func (r *spacetimeReader) newest(ctx context.Context, generation *big.Int) (map[int]column, error) {
	before, err := r.Run.At(ctx, bigint.Plus(generation, -1))
	if err != nil {
		return nil, err
	}
	cells, err := r.Run.At(ctx, generation)
	if err != nil {
		return nil, err
	}
	columns := map[int]column{}
	for cell := range r.Run.Rule().Births(before, cells).Samples(r.strip.Window(0)) {
		columns[cell.X] = column{live: 1}
	}
	return columns, nil
}
