package run

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/exposure"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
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
	done    int // generations, from the first shown
	plate   *exposure.Plate
	earlier []*exposure.Plate // copies to go back to, in order
	rows    *paint.InkRows
}

// gathered returns the inks of every generation from the first shown up to one.
func (r *reel) gathered(ctx context.Context, generation *big.Int) (*paint.Inks, error) {
	count := max(int(bigint.Sub(generation, r.firstShown()).Int64())+1, 0)
	if r.Style.Spacetime != nil {
		return r.spacetime(ctx, count)
	}
	if err := r.expose(ctx, count); err != nil {
		return nil, err
	}
	plate, table := r.gathering.plate, r.Style.Colors
	return paint.NewInks(r.exposure.Window(0), func(set func(x, y int, ink uint8)) {
		setLevel := func(x, y, level int) { set(x, y, table.Index(level, 0)) }
		if r.Style.ColorBy == scene.Heat {
			plate.Heat(table.Ramp().Span, setLevel)
		} else {
			plate.Born(int(r.exposureLength().Int64()), table.Ramp().Span, setLevel)
		}
	}), nil
}

func (r *reel) memoryAllowed() int64 { return cmp.Or(r.plan.options.MaxMemory, 4e9) }

// gather calls take with each generation until so many have been gathered. take returns the memory in use.
func (r *reel) gather(count int, take func(generation *big.Int) (bytes int64, err error)) error {
	const worthShowing = 1000
	g := &r.gathering
	for first := g.done; g.done < count; g.done++ {
		if count-first > worthShowing {
			r.plan.options.progress("gathering", g.done-first, count-first)
		}
		generation := bigint.Plus(r.firstShown(), g.done)
		bytes, err := take(generation)
		if err != nil {
			return err
		}
		if most := r.memoryAllowed(); bytes > most {
			return mistake.Newf("at generation %v the picture needs more than the %d MB of memory allowed",
				generation, most/1e6).
				Try("show fewer cells or generations, or raise --max-memory")
		}
	}
	return nil
}

// expose brings the plate to so many generations. To go back it starts again from a copy, and leaves more
// of them at half the way, three quarters and so on, so that a run backward costs only a few runs forward.
func (r *reel) expose(ctx context.Context, count int) error {
	const closest = 32
	g := &r.gathering
	observe := func(generation *big.Int) (int64, error) {
		cells, err := r.replay.At(ctx, generation)
		if err != nil {
			return 0, err
		}
		g.plate.Observe(r.Rule.Alive(cells))
		return g.plate.Bytes(), nil
	}
	if g.plate == nil {
		g.plate = exposure.NewPlate(r.exposure.Window(0))
		g.earlier = []*exposure.Plate{g.plate.Clone()}
	}
	if count >= g.done {
		return r.gather(count, observe)
	}
	g.earlier = slices.DeleteFunc(g.earlier, func(p *exposure.Plate) bool { return p.Generations() > count })
	mostCopies := r.memoryAllowed() / 8 / max(g.plate.Bytes(), 1)
	g.plate = g.earlier[len(g.earlier)-1].Clone()
	g.done = g.plate.Generations()
	for count-g.done > closest && int64(len(g.earlier)) <= mostCopies {
		if err := r.gather((g.done+count)/2, observe); err != nil {
			return err
		}
		g.earlier = append(g.earlier, g.plate.Clone())
	}
	return r.gather(count, observe)
}
