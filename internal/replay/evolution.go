package replay

import (
	"context"
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// evolution is one universe that runs a source. Going forward is cheapest. To go back it starts again from a
// checkpoint, and leaves more of them at half the way, three quarters and so on, so that a whole run backward
// costs only a few runs forward.
type evolution struct {
	source      Source
	options     life.Options
	checkpoints []checkpoint // in order; the first is never dropped
	universe    *life.Universe
	base        *big.Int // the generation at which universe started
	rewinds     int
	readers     int // cursors that have read it, and not rested since
}

type checkpoint struct {
	generation *big.Int
	cells      life.Snapshot
}

func newEvolution(source Source, options life.Options) *evolution {
	return &evolution{source: source, options: options, checkpoints: source.checkpoints()}
}

func (e *evolution) generation() *big.Int { return bigint.Add(e.base, e.universe.Generation()) }

// hasPassed reports whether getting to a generation means going back.
func (e *evolution) hasPassed(generation *big.Int) bool {
	return e.universe != nil && generation.Cmp(e.generation()) < 0
}

// at returns the cells of a generation, which is not before the source's first.
func (e *evolution) at(ctx context.Context, generation *big.Int) (life.Snapshot, error) {
	if err := e.moveTo(ctx, generation); err != nil {
		e.universe = nil
		return life.Snapshot{}, err
	}
	return e.universe.Snapshot(), nil
}

func (e *evolution) moveTo(ctx context.Context, generation *big.Int) error {
	var err error
	if e.universe == nil {
		err = e.start(e.checkpointFor(generation))
	} else if e.hasPassed(generation) {
		err = e.rewind(ctx, generation)
	}
	if err != nil {
		return err
	}
	return e.advance(ctx, generation)
}

// checkpointFor returns the latest that is not after a generation.
func (e *evolution) checkpointFor(generation *big.Int) checkpoint {
	isLater := func(i int) bool { return e.checkpoints[i].generation.Cmp(generation) > 0 }
	after := sort.Search(len(e.checkpoints), isLater)
	return e.checkpoints[max(after-1, 0)]
}

// leave frees the evolution's memory once its last reader has left. It can still start again.
func (e *evolution) leave() {
	e.readers--
	if e.readers == 0 {
		e.universe = nil
		e.checkpoints = e.source.checkpoints()
	}
}

func (e *evolution) start(from checkpoint) (err error) {
	e.base = from.generation
	options := e.options
	options.Earlier = from.generation
	e.universe, err = life.NewUniverse(e.source.ruleFrom(from.generation), from.cells, options)
	return err
}

func (e *evolution) rewind(ctx context.Context, generation *big.Int) error {
	const closest, mostNew = 32, 12
	e.rewinds++
	for e.checkpoints[len(e.checkpoints)-1].generation.Cmp(generation) > 0 {
		e.checkpoints = e.checkpoints[:len(e.checkpoints)-1]
	}
	if err := e.start(e.checkpoints[len(e.checkpoints)-1]); err != nil {
		return err
	}
	for range mostNew {
		if !bigint.Above(bigint.Sub(generation, e.generation()), closest) {
			break
		}
		// It is even, because a universe starts in the even phase of a rule that alternates.
		halfway := bigint.Shl(bigint.Shr(bigint.Add(e.generation(), generation), 2), 1)
		if err := e.advance(ctx, halfway); err != nil {
			return err
		}
		e.checkpoints = append(e.checkpoints, checkpoint{halfway, e.universe.Snapshot()})
	}
	return nil
}

func (e *evolution) advance(ctx context.Context, generation *big.Int) error {
	now := e.generation()
	pastes := e.source.Pastes
	next := sort.Search(len(pastes), func(i int) bool { return pastes[i].Generation.Cmp(now) > 0 })
	for next < len(pastes) && pastes[next].Generation.Cmp(generation) <= 0 {
		at := pastes[next].Generation
		if err := e.universe.Advance(ctx, bigint.Sub(at, e.generation())); err != nil {
			return err
		}
		cells := e.universe.Snapshot()
		for ; next < len(pastes) && pastes[next].Generation.Cmp(at) == 0; next++ {
			cells = pastes[next].Onto(cells)
		}
		if err := e.start(checkpoint{at, cells}); err != nil {
			return err
		}
	}
	return e.universe.Advance(ctx, bigint.Sub(generation, e.generation()))
}
