package field

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/life"
)

// exposureTop gives a long exposure nearly as many levels as a palette can have colours.
const exposureTop = 200

// exposureReader reads a long exposure: levels that come from each cell's lifetime.
type exposureReader struct {
	gatherer
	// develop returns how the lifetimes on a plate become levels.
	develop func(*plate) func(lifetime) int
	plate   *plate
	earlier []*plate // copies to go back to, in order
}

func newExposureReader(s Setup, develop func(*plate) func(lifetime) int) reader {
	empty := newPlate(s.Gathering.Region.Window(0))
	return &exposureReader{
		gatherer: gatherer{Setup: s},
		develop:  develop,
		plate:    empty.clone(),
		earlier:  []*plate{empty},
	}
}

func (r *exposureReader) read(ctx context.Context, generation *big.Int, _ life.Rect) (*Field, error) {
	count := r.countTo(generation)
	if count < r.done {
		if err := r.rewind(ctx, count); err != nil {
			return nil, err
		}
	}
	if err := r.expose(ctx, count); err != nil {
		return nil, err
	}
	b, level := NewBuilder(r.plate.window), r.develop(r.plate)
	r.plate.each(func(x, y int, l lifetime) { b.Set(x, y, Cell{Level: uint16(level(l))}) })
	return b.Field(), nil
}

// expose brings the plate forward to so many generations.
func (r *exposureReader) expose(ctx context.Context, count int) error {
	return r.gather(count, func(generation *big.Int) (int64, error) {
		cells, err := r.Run.At(ctx, generation)
		if err != nil {
			return 0, err
		}
		if rule := r.Run.Rule(); rule.Abilities().Automaton {
			r.plate.observeChanges(cells)
		} else {
			r.plate.observe(rule.Alive(cells))
		}
		return r.plate.bytes(), nil
	})
}

// rewind brings the plate back to at most so many generations. It starts again from a copy, and leaves more of
// them at half the way, three quarters and so on, so that a run backward costs only a few runs forward.
func (r *exposureReader) rewind(ctx context.Context, count int) error {
	const closest = 32
	mostCopies := r.bytesAllowed() / 8 / max(r.plate.bytes(), 1)
	r.earlier = slices.DeleteFunc(r.earlier, func(p *plate) bool { return int(p.now) > count })
	r.plate = r.earlier[len(r.earlier)-1].clone()
	r.done = int(r.plate.now)
	for count-r.done > closest && int64(len(r.earlier)) <= mostCopies {
		if err := r.expose(ctx, (r.done+count)/2); err != nil {
			return err
		}
		r.earlier = append(r.earlier, r.plate.clone())
	}
	return nil
}
