package run

import (
	"cmp"
	"context"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/exposure"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

// maxExposure is the most generations in one picture, each of which has to be worked out.
const maxExposure = 10_000_000

// accumulates reports whether a picture shows every generation so far.
func (s *subject) accumulates() bool { return s.Style.ColorBy.Exposure() || s.Style.Spacetime != nil }

func (s *subject) exposureLength() *big.Int {
	return bigint.Plus(bigint.Sub(s.plan.Clock.To, s.firstShown()), 1)
}

// planExposure finds every cell that the camera will pass over.
func (s *subject) planExposure() error {
	const samples, widestBits = 1024, 58
	if !s.accumulates() {
		return nil
	}
	if bigint.Above(s.exposureLength(), maxExposure) {
		return s.plan.blameLength(mistake.Newf("the picture would gather %v generations, and the most is %d", s.exposureLength(), maxExposure).Try("choose fewer, with from and to"))
	}
	c := s.plan.Clock
	s.exposure = s.viewAt(c.Still(c.To)).Region
	for i := 0; i <= samples && s.view == nil; i++ {
		if region := s.viewAt(c.AtProgress(bigint.Product(bigint.Rat(c.Generations()), bigint.Fraction(i, samples)))).Region; !region.Empty() {
			s.exposure = s.exposure.Union(roomy(region))
		}
	}
	if s.exposure.Empty() {
		s.exposure = life.NewRect(0, 0, 1, 1)
	}
	if bigint.Max(s.exposure.Width, s.exposure.Height).BitLen() > widestBits {
		return s.Blame(mistake.New("the view is too wide for a long exposure", "show fewer than 10^17 cells across"), "camera", "style")
	}
	return nil
}

// gathering is a long exposure or a spacetime diagram, as far as it has got.
type gathering struct {
	next  *big.Int // the generation that it is ready for
	plate *exposure.Plate
	rows  [][]inkedColumn
	bytes int64
}

type inkedColumn struct {
	x   int
	ink uint8
}

// gathered returns the inks of every generation from the first shown up to one.
func (r *reel) gathered(ctx context.Context, generation *big.Int) (*paint.Inks, error) {
	window, g, table := r.exposure.Window(0), &r.gathering, r.Style.Colors
	if g.next == nil || g.plate != nil && g.next.Cmp(bigint.Plus(generation, 1)) > 0 {
		if *g = (gathering{next: r.firstShown()}); r.Style.Spacetime == nil {
			g.plate = exposure.NewPlate(window)
		}
	}
	const worthShowing = 1000
	for done, total := 0, int(bigint.Sub(generation, g.next).Int64())+1; done < total; done, g.next = done+1, bigint.Plus(g.next, 1) {
		if total > worthShowing {
			r.plan.options.progress("gathering", done, total)
		}
		if err := r.gather(ctx, g.next); err != nil {
			return nil, err
		}
		if most := cmp.Or(r.plan.options.MaxMemory, 4e9); g.bytes > most {
			return nil, mistake.Newf("at generation %v the picture needs more than the %d MB of memory allowed", g.next, most/1e6).
				Try("show fewer cells or generations, or raise --max-memory")
		}
	}
	return paint.NewInks(window, func(set func(x, y int, ink uint8)) {
		setLevel, top := func(x, y, level int) { set(x, y, table.Index(level, 0)) }, table.Ramp().Span
		switch r.Style.ColorBy {
		case scene.Heat:
			g.plate.Heat(top, setLevel)
		case scene.Born:
			g.plate.Born(int(r.exposureLength().Int64()), top, setLevel)
		default:
			first := bigint.Sub(r.firstShown(), window.Y)
			for i, row := range g.rows[:max(bigint.Sub(generation, r.firstShown()).Int64()+1, 0)] {
				if y := bigint.Plus(first, i); y.Sign() >= 0 && !bigint.Above(y, window.Height-1) {
					for _, column := range row {
						set(column.x, int(y.Int64()), column.ink)
					}
				}
			}
		}
	}), nil
}

func (r *reel) gather(ctx context.Context, generation *big.Int) error {
	g := &r.gathering
	if g.plate == nil {
		row, err := r.spacetimeRow(ctx, generation)
		g.rows, g.bytes = append(g.rows, row), g.bytes+int64(24+20*len(row))
		return err
	}
	cells, err := r.replay.At(ctx, generation)
	g.plate.Observe(r.Rule.Alive(cells))
	g.bytes = g.plate.Bytes()
	return err
}

// spacetimeRow flattens a generation into one row. A column has the mean age of its live cells, or
// else the freshest trail.
func (r *reel) spacetimeRow(ctx context.Context, generation *big.Int) (row []inkedColumn, err error) {
	const tallest = 1 << 58
	strip := life.Rect{X: r.exposure.X, Width: r.exposure.Width, Y: bigint.Of(-tallest / 2), Height: bigint.Of(tallest)}
	if only := r.Style.Spacetime.Row; only != nil {
		strip.Y, strip.Height = only, bigint.Of(1)
	}
	if err := r.observe(ctx, generation, strip); err != nil {
		return nil, err
	}
	type column struct{ live, levels, dead, lastLevel int }
	columns, span := map[int]column{}, r.Style.Colors.Ramp().Span
	// A one-dimensional rule keeps its old rows, and only the newest is this generation's.
	newestOnly := strings.HasPrefix(r.Rule.String(), "W")
	for cell := range r.ages.Cells(strip.Window(0)) {
		c, level := columns[cell.X], min(r.level(cell), span)
		switch {
		case newestOnly && cell.Age > 0:
			continue
		case cell.Dead == 0:
			c.live, c.levels = c.live+1, c.levels+level
		case c.dead == 0 || cell.Dead < c.dead:
			c.dead, c.lastLevel = cell.Dead, level
		}
		columns[cell.X] = c
	}
	for x, c := range columns {
		if c.live > 0 {
			c.dead, c.lastLevel = 0, (c.levels+c.live/2)/c.live
		}
		row = append(row, inkedColumn{x, r.Style.Colors.Index(c.lastLevel, c.dead)})
	}
	return row, nil
}
