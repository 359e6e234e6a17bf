package replay

import (
	"context"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Gauge returns a function that measures one figure of a run's generations. It gives NaN for the middle of no cells.
func Gauge(run *Cursor, figure Figure) func(context.Context, *big.Int) (float64, error) {
	counter := NewCounter(run.Rule(), figure)
	return func(ctx context.Context, generation *big.Int) (float64, error) {
		tally, cells, err := counter.Count(ctx, run, generation)
		switch {
		case err != nil:
			return 0, err
		case figure == CenterX:
			x, _ := middle(run.Rule().Alive(cells))
			return x, nil
		case figure == CenterY:
			_, y := middle(run.Rule().Alive(cells))
			return -y, nil // higher is more, as for a controller
		case tally[figure] == nil:
			return math.NaN(), nil
		}
		value, _ := tally[figure].Float64()
		return value, nil
	}
}

// middle returns the mean position of some cells. A wide pattern is measured in coarse squares.
func middle(cells life.Snapshot) (x, y float64) {
	const sideBits = 9
	bounds := cells.Bounds()
	if bounds.Empty() {
		return math.NaN(), math.NaN()
	}
	window := bounds.Window(max(bigint.Max(bounds.Width, bounds.Height).BitLen()-sideBits, 0))
	var weight float64
	for sample := range cells.Samples(window) {
		weight += sample.Density
		x += float64(sample.Density * float64(sample.X))
		y += float64(sample.Density * float64(sample.Y))
	}
	left, _ := window.X.Float64()
	top, _ := window.Y.Float64()
	return math.Ldexp(left+x/weight+0.5, window.Scale), math.Ldexp(top+y/weight+0.5, window.Scale)
}
