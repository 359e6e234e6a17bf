package field

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/life"
)

// exposureTop gives a long exposure nearly as many levels as a palette can have colours.
const exposureTop = 200

// exposureReader reads a long exposure: levels that come from each cell's lifetime.
type exposureReader struct {
	rewinder[*plate]
	// develop returns how the lifetimes on a plate become levels.
	develop func(*plate) func(lifetime) int
}

func newExposureReader(s Setup, develop func(*plate) func(lifetime) int) reader {
	r := &exposureReader{newRewinder(s, newPlate(s.Gathering.Region.Window(0))), develop}
	r.observe = r.expose
	return r
}

func (r *exposureReader) read(ctx context.Context, generation *big.Int, _ life.Rect) (*Field, error) {
	if err := r.seek(ctx, generation); err != nil {
		return nil, err
	}
	b := NewBuilder(r.record.window)
	level := r.develop(r.record)
	r.record.each(func(x, y int, l lifetime) { b.Set(x, y, Cell{Level: uint16(level(l))}) })
	return b.Field(), nil
}

// expose gives the plate its next generation.
func (r *exposureReader) expose(ctx context.Context, generation *big.Int) error {
	cells, err := r.Run.At(ctx, generation)
	if err != nil {
		return err
	}
	if rule := r.Run.Rule(); rule.Abilities().Automaton {
		r.record.observeChanges(cells)
	} else {
		r.record.observe(rule.Alive(cells))
	}
	return nil
}
