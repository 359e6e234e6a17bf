package field

import (
	"context"
	"math/big"
	"slices"
)

// record is what is known of a run once some generations have been observed.
type record[R any] interface {
	clone() R // that can go on apart from it
	observed() int
	bytes() int64 // about how much memory it holds
}

// rewinder brings a record to any generation of a gathering.
type rewinder[R record[R]] struct {
	gatherer
	record  R
	earlier []R // copies to go back to, in order
	// observe gives the record its next generation.
	observe func(ctx context.Context, generation *big.Int) error
}

func newRewinder[R record[R]](s Setup, empty R) rewinder[R] {
	return rewinder[R]{gatherer: gatherer{Setup: s}, record: empty.clone(), earlier: []R{empty}}
}

// seek makes some generation the last that the record has observed.
func (r *rewinder[R]) seek(ctx context.Context, generation *big.Int) error {
	count := r.countTo(generation)
	if count < r.done {
		if err := r.rewind(ctx, count); err != nil {
			return err
		}
	}
	return r.advance(ctx, count)
}

// advance brings the record forward to so many generations.
func (r *rewinder[R]) advance(ctx context.Context, count int) error {
	return r.gather(count, func(generation *big.Int) (int64, error) {
		err := r.observe(ctx, generation)
		return r.record.bytes(), err
	})
}

// rewind brings the record back to at most so many generations. It starts again from a copy, and leaves more of
// them at half the way, three quarters and so on, so that a run backward costs only a few runs forward.
func (r *rewinder[R]) rewind(ctx context.Context, count int) error {
	const closest = 32
	mostCopies := r.bytesAllowed() / 8 / max(r.record.bytes(), 1)
	r.earlier = slices.DeleteFunc(r.earlier, func(known R) bool { return known.observed() > count })
	r.record = r.earlier[len(r.earlier)-1].clone()
	r.done = r.record.observed()
	for count-r.done > closest && int64(len(r.earlier)) <= mostCopies {
		if err := r.advance(ctx, (r.done+count)/2); err != nil {
			return err
		}
		r.earlier = append(r.earlier, r.record.clone())
	}
	return nil
}
