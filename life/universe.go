package life

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"runtime"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Options limits what a [Universe] may use. The zero value is ready to use.
type Options struct {
	// Jobs is the most goroutines that evolve at once. 0 means one for each core.
	Jobs int
	// MaxMemory is about the most bytes that the engines may hold. 0 means 4 GB.
	MaxMemory int64
	// Progress, if it is set, is told now and then what share of a long [Universe.Advance] is done, starting
	// with 0. It is told 1 when that ends.
	Progress func(done float64)
	// Earlier is how many generations came before the seed, for a universe that carries on another's run. It
	// matters only to a rule that leaves changes to chance, which come up differently at each generation.
	Earlier *big.Int
}

// Universe is a pattern that evolves under a rule. It picks its own engine, and changes it as the
// pattern and the size of the steps change. Only one goroutine may use it at a time.
type Universe struct {
	rule         Rule
	options      Options
	generation   *big.Int
	certainSince *big.Int
	// The cells are in stepping or in jumping, or else in neither yet. cells is a copy, if not nil.
	stepping stepping
	jumping  jumping
	cells    *quadtree.Tree
}

// NewUniverse returns a universe at generation 0. It fails if [Rule.Check] does.
func NewUniverse(rule Rule, seed Snapshot, options Options) (*Universe, error) {
	if err := rule.Check(seed); err != nil {
		return nil, err
	}
	if !rule.Abilities().Continuous {
		seed = Snapshot(seed.tree().Live())
	}
	options.Jobs = cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0))
	options.MaxMemory = cmp.Or(max(options.MaxMemory, 0), 4e9)
	start := new(big.Int)
	return &Universe{
		rule: rule, options: options, generation: start, certainSince: start,
		jumping: newJumping(rule), cells: new(terrain.Terrain(rule.world).Crop(seed.tree())),
	}, nil
}

// Generation returns how many generations have passed.
func (u *Universe) Generation() *big.Int { return u.generation }

// CertainSince returns a generation from which the rule has left no cell to chance. It is the first such, if the
// universe was advanced one generation at a time.
func (u *Universe) CertainSince() *big.Int { return u.certainSince }

// Population returns the number of cells whose state is not 0.
func (u *Universe) Population() *big.Int {
	if u.stepping.engine != nil {
		return big.NewInt(u.stepping.engine.Population())
	}
	return u.Snapshot().Population()
}

// Snapshot returns the current cells.
func (u *Universe) Snapshot() Snapshot {
	switch {
	case u.cells != nil:
	case u.stepping.engine != nil:
		u.cells = new(u.stepping.cells())
		u.jumping.credit += u.jumping.share * snapshotPerTile * float64(u.stepping.engine.Tiles())
	default:
		u.cells = new(u.jumping.engine.Cells())
		if tiles, distinct := u.cells.Tiles(); tiles > 8*float64(distinct) {
			u.jumping.credit += snapshotPerTile * tiles
		}
	}
	return Snapshot(*u.cells)
}

// Advance evolves the universe by the given number of generations. It fails if the pattern outgrows
// the memory allowed. After an error the universe is left at some generation on the way, which
// [Universe.Generation] reports.
func (u *Universe) Advance(ctx context.Context, generations *big.Int) error {
	if generations.Sign() < 0 {
		return errors.New("life: a universe cannot go backward")
	}
	defer u.stepping.rest()
	reports := u.options.Progress != nil && bigint.Above(generations, stride)
	if reports {
		defer u.options.Progress(1)
	}
	for target := bigint.Add(u.generation, generations); u.generation.Cmp(target) < 0; {
		remaining := bigint.Sub(target, u.generation)
		if reports {
			u.options.Progress(bigint.Float(bigint.Ratio(bigint.Sub(generations, remaining), generations)))
		}
		advance := u.step
		if u.shouldJump(remaining) {
			advance = u.jump
		}
		if err := advance(ctx, remaining); err != nil {
			return err
		}
	}
	return nil
}

// passed records that an engine has moved on by some generations.
func (u *Universe) passed(generations *big.Int) {
	u.generation = bigint.Add(u.generation, generations)
	u.cells = nil
}

// sinceStart returns the generation as a thaw counts it.
func (u *Universe) sinceStart() int64 {
	if u.options.Earlier != nil {
		return terrain.Clamp(bigint.Add(u.options.Earlier, u.generation))
	}
	return terrain.Clamp(u.generation)
}

// clock returns the low bits of the generation, as the rule's chances or its parity see it.
func (u *Universe) clock() uint64 {
	if u.rule.spec().Random && u.options.Earlier != nil {
		return bigint.Low(bigint.Add(u.options.Earlier, u.generation))
	}
	return bigint.Low(u.generation)
}

// phase returns the parity of the generation, for a rule to which that matters.
func (u *Universe) phase() int {
	if !u.rule.spec().Alternates() {
		return 0
	}
	return int(u.generation.Bit(0))
}

func (u *Universe) outgrown() error {
	const tooLarge = "at generation %v the pattern needs more than the %d MB of memory allowed"
	return mistake.Newf(tooLarge, u.generation, u.options.MaxMemory/1e6).
		Try("stop earlier, bound the world, or raise --max-memory")
}
