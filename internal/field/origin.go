package field

import (
	"context"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// dyedTop leaves most of a table's colours to the fade of a trail.
const dyedTop = 63

// Origin gives the cells of a seed the colours of their parts, and a newborn the mean of its live neighbours'. A
// level is the place along the palette of a cell, as far as it has no colour of its own.
type Origin struct{}

// Name implements [Kind].
func (Origin) Name() string { return "origin" }

// Traits implements [Kind].
func (Origin) Traits() Traits { return Traits{Historic: true, Dyed: true, Inherited: true} }

// Top implements [Kind].
func (Origin) Top(life.Rule) int { return dyedTop }

// Legend implements [Kind].
func (Origin) Legend(_ life.Rule, top int) []Entry { return gradient("where it came from", top) }

func (Origin) newReader(s Setup) reader {
	// A cell further than this from the view cannot affect it, by any rule in as many generations as can be followed,
	// and no world's edges join over such a distance.
	const farthest = 1 << 33
	s.Gathering.Span.First = s.Run.First
	felt := s.Gathering.Region.Grow(bigint.Of(farthest)).Window(tileLevel).Rect().Window(0)
	r := &originReader{rewinder: newRewinder(s, newHeredity(felt))}
	r.observe = r.observeNext
	r.redye(s.Dyes)
	return r
}

// originReader follows every cell that could reach the view, from the run's first generation.
type originReader struct {
	rewinder[*heredity]
	dyes         placedDyes
	neighborhood *neighborhood // of the latest rule
}

func (r *originReader) redye(dyes Dyes) { r.dyes = dyes.from(r.record.window.X, r.record.window.Y) }

func (r *originReader) read(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error) {
	if err := r.seek(ctx, generation); err != nil {
		return nil, err
	}
	felt := r.record.window
	region = region.Intersect(felt.Rect())
	if region.Empty() {
		return nil, nil
	}
	window := region.Window(0)
	corner := image.Pt(int(bigint.Sub(window.X, felt.X).Int64()), int(bigint.Sub(window.Y, felt.Y).Int64()))
	area := image.Rect(0, 0, window.Width, window.Height).Add(corner)
	b := NewBuilder(window)
	r.record.each(area, r.Trail, func(p image.Point, t tint, dead int) {
		b.setColored(p.Sub(corner), Cell{Level: t.level(r.Top), Dead: uint16(dead)}, t.color())
	})
	return b.Field(), nil
}

func (r *originReader) observeNext(ctx context.Context, generation *big.Int) error {
	cells, err := r.Run.At(ctx, generation)
	if err != nil {
		return err
	}
	h := r.record
	if rule := r.Run.RuleFrom(bigint.Plus(generation, -1)); r.neighborhood == nil || r.neighborhood.rule != rule {
		r.neighborhood = neighborhoodOf(rule, h.window)
	}
	if err := r.afford(generation, h.bytesFor(cells, r.bytesAllowed())); err != nil {
		return err
	}
	present := r.dyes.upTo(generation)
	h.observe(cells, r.Run.RuleFrom(generation).Alive(cells), r.neighborhood, present)
	for _, dye := range present {
		if dye.Generation.Cmp(generation) == 0 {
			h.dye(dye)
		}
	}
	h.forget(r.Trail)
	return nil
}
