package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/life"
)

// spacetime returns the inks of a diagram that has a row for each of so many generations.
func (r *reel) spacetime(ctx context.Context, count int) (*paint.Inks, error) {
	g, window := &r.gathering, r.exposure.Window(0)
	if g.rows == nil {
		g.rows = paint.NewInkRows(window)
	}
	err := r.gather(count, func(generation *big.Int) (int64, error) {
		y := bigint.Sub(generation, window.Y)
		if y.Sign() < 0 || bigint.Above(y, window.Height-1) {
			return g.rows.Bytes(), context.Cause(ctx)
		}
		row, err := r.spacetimeRow(ctx, generation)
		g.rows.Add(int(y.Int64()), row)
		return g.rows.Bytes(), err
	})
	end := bigint.Sub(bigint.Plus(r.firstShown(), count), window.Y)
	end = bigint.Min(bigint.Max(end, new(big.Int)), bigint.Of(window.Height))
	return g.rows.Above(int(end.Int64())), err
}

// spacetimeRow flattens a generation into the ink of each column: that of the mean age of its live
// cells, or else of the freshest trail.
func (r *reel) spacetimeRow(ctx context.Context, generation *big.Int) (map[int]uint8, error) {
	const tallest = 1 << 58
	strip := life.Rect{X: r.exposure.X, Width: r.exposure.Width, Y: bigint.Of(-tallest / 2), Height: bigint.Of(tallest)}
	if only := r.Style.Spacetime.Row; only != nil {
		strip.Y, strip.Height = only, bigint.Of(1)
	}
	if r.Rule.Abilities().OneDimensional {
		return r.newestRow(ctx, generation, strip)
	}
	if err := r.observe(ctx, generation, strip); err != nil {
		return nil, err
	}
	type column struct{ live, levels, dead, lastLevel int }
	columns, span := map[int]column{}, r.Style.Colors.Ramp().Span
	for cell := range r.ages.Cells(strip.Window(0)) {
		c, level := columns[cell.X], min(r.level(cell), span)
		switch {
		case cell.Dead == 0:
			c.live, c.levels = c.live+1, c.levels+level
		case c.dead == 0 || cell.Dead < c.dead:
			c.dead, c.lastLevel = cell.Dead, level
		}
		columns[cell.X] = c
	}
	row := make(map[int]uint8, len(columns))
	for x, c := range columns {
		if c.live > 0 {
			c.dead, c.lastLevel = 0, (c.levels+c.live/2)/c.live
		}
		row[x] = r.Style.Colors.Index(c.lastLevel, c.dead)
	}
	return row, nil
}

// newestRow is spacetimeRow for a one-dimensional rule, which keeps its old rows, so that only the cells
// just born are this generation's.
func (r *reel) newestRow(ctx context.Context, generation *big.Int, strip life.Rect) (map[int]uint8, error) {
	before, err := r.replay.At(ctx, bigint.Plus(generation, -1))
	if err != nil {
		return nil, err
	}
	cells, err := r.replay.At(ctx, generation)
	if err != nil {
		return nil, err
	}
	row := map[int]uint8{}
	for cell := range r.Rule.Births(before, cells).Samples(strip.Window(0)) {
		row[cell.X] = r.Style.Colors.Index(0, 0)
	}
	return row, nil
}
