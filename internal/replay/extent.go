package replay

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/census"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// A run of up to fullSurvey generations is measured at every one, and a longer run at sparseSurvey of
// them. Each time the measuring has cost surveyWork, the generations measured become twice as far
// apart. Saved scenes' notes depend on these numbers.
const (
	fullSurvey   = 20_000
	sparseSurvey = 1024
	surveyWork   = 1 << 19
)

// Span is the generations from First to Last, which is one of them.
type Span struct{ First, Last *big.Int }

// Length returns how many generations there are.
func (s Span) Length() *big.Int { return bigint.Plus(bigint.Sub(s.Last, s.First), 1) }

// Equal reports whether two spans have the same generations.
func (s Span) Equal(other Span) bool {
	return s.First.Cmp(other.First) == 0 && s.Last.Cmp(other.Last) == 0
}

// Extent is the box of some generations.
type Extent struct {
	All life.Rect // never empty
	Ash life.Rect // without the ships that fly off; empty if nothing stays behind
}

// Measure returns the extent of some generations. It looks for their ash only if asked to.
func Measure(ctx context.Context, run *Cursor, span Span, findAsh bool, progress Progress) (Extent, error) {
	findAsh = findAsh && !run.Rule().Alternates()
	var found Extent
	if findAsh && span.First.Sign() == 0 {
		found.Ash = run.source.Seed.Bounds()
	}
	ash := census.NewAsh(run.Rule(), found.Ash)
	samples := newSampling(span)
	var cells life.Snapshot
	for generation := range samples.generations {
		samples.report(generation, progress)
		var err error
		cells, err = run.At(ctx, generation)
		if err != nil {
			return Extent{}, err
		}
		found.All = found.All.Union(cells.Bounds())
		_, distinctTiles := quadtree.Tree(cells).Tiles()
		looked := 0
		if findAsh {
			looked = ash.Observe(ctx, cells)
		}
		samples.charge(float64(looked) + float64(distinctTiles)/2)
	}
	found.Ash = ash.Box()
	if !cells.Empty() && cells.Crop(found.Ash).Empty() {
		found.Ash = life.Rect{}
	}
	if found.All.Empty() {
		found.All = run.source.Seed.Bounds().Union(life.NewRect(0, 0, 1, 1))
	}
	return found, nil
}

// sampling picks the generations of a span that are measured.
type sampling struct {
	span   Span
	stride *big.Int
	work   float64 // since the stride last grew
}

func newSampling(span Span) *sampling {
	s := &sampling{span: span, stride: bigint.Of(1)}
	if length := bigint.Sub(span.Last, span.First); bigint.Above(length, fullSurvey) {
		s.stride = bigint.Div(length, bigint.Of(sparseSurvey))
	}
	return s
}

// generations yields the first, the last, and some between.
func (s *sampling) generations(yield func(*big.Int) bool) {
	generation := s.span.First
	for yield(generation) && generation.Cmp(s.span.Last) < 0 {
		generation = bigint.Min(bigint.Add(generation, s.stride), s.span.Last)
	}
}

func (s *sampling) charge(work float64) {
	s.work += work
	if s.work > surveyWork {
		s.stride = bigint.Shl(s.stride, 1)
		s.work = 0
	}
}

func (s *sampling) report(generation *big.Int, progress Progress) {
	const mostCounted = 1_000_000_000
	total := bigint.Min(s.span.Length(), bigint.Of(mostCounted))
	done := bigint.Div(bigint.Mul(bigint.Sub(generation, s.span.First), total), s.span.Length())
	progress.Tell("measuring", int(done.Int64()), int(total.Int64()))
}
