package life

import (
	"context"
	"errors"
	"math/big"
	"runtime"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/quadtree"
	"github.com/lifereel/lifereel/life/internal/tiles"
)

// Options limits what a [Universe] may use. The zero value is ready to use.
type Options struct {
	// Jobs is the most goroutines that evolve at once. 0 means one for each core.
	Jobs int
}

// Universe is a pattern that evolves under a rule. Only one goroutine may use it at a time.
type Universe struct {
	generation *big.Int
	engine     *tiles.Engine
}

// NewUniverse returns a universe at generation 0. It fails if the seed has cells outside the rule's
// world, or states that the rule lacks.
func NewUniverse(rule Rule, seed Snapshot, options Options) (*Universe, error) {
	if err := rule.Check(seed); err != nil {
		return nil, err
	}
	if seed.tree.Level() > quadtree.SmallLevel {
		return nil, mistake.New("the pattern lies too far from the origin", "move it within 10^18 cells")
	}
	if options.Jobs <= 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	return &Universe{generation: new(big.Int), engine: tiles.New(rule.spec(), rule.world.grid, seed.tree, 0, options.Jobs)}, nil
}

// Generation returns how many generations have passed.
func (u *Universe) Generation() *big.Int { return u.generation }

// Population returns the number of cells whose state is not 0.
func (u *Universe) Population() *big.Int { return big.NewInt(u.engine.Population()) }

// Snapshot returns the current cells.
func (u *Universe) Snapshot() Snapshot { return Snapshot{u.engine.Cells()} }

// Advance evolves the universe by the given number of generations. After an error it is left at
// some generation on the way, which [Universe.Generation] reports.
func (u *Universe) Advance(ctx context.Context, generations *big.Int) error {
	if generations.Sign() < 0 {
		return errors.New("life: a universe cannot go backward")
	}
	defer u.engine.Rest()
	for target := bigint.Add(u.generation, generations); u.generation.Cmp(target) < 0; {
		if err := ctx.Err(); err != nil {
			return err
		}
		u.engine.Step()
		u.generation = bigint.Plus(u.generation, 1)
	}
	return nil
}
