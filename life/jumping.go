package life

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/hashlife"
)

// jumping decides when HashLife runs. It is millions of times faster than stepping on a regular
// pattern and tens of times slower on a chaotic one, and only trying tells which. So it may spend
// a small share of what stepping would cost, and whatever it has saved so far; if that runs out,
// stepping takes over. All work is counted in steps of one tile. The cells are the same either way.
type jumping struct {
	engine *hashlife.Engine
	share  float64 // of what stepping would cost
	tiles  float64 // what one generation would cost to step
	credit float64
	failed float64 // what the last trial that ran out was allowed
}

const (
	trialShare = 1.0 / 16
	// automatonShare is higher because an automaton is stepped a cell at a time, and HashLife is then at worst a
	// few times slower.
	automatonShare = 1.0 / 2
	// leastTrial and trialPerTile are about what starting HashLife and taking one step cost.
	leastTrial   = 20_000
	trialPerTile = 100
	// loadPerTile is about what handing a stepper's tile to HashLife costs.
	loadPerTile = 20
	// unpackPerTile is about what starting a stepper costs.
	unpackPerTile = 64
	// snapshotPerTile is about what a stepper's snapshot costs, asleep or not. HashLife's shares the
	// tiles that recur.
	snapshotPerTile = 32
	// shortestTrial is the fewest generations for which a running stepper gives way.
	shortestTrial = 64
)

func newJumping(rule Rule) jumping {
	if rule.Abilities().Automaton {
		return jumping{share: automatonShare}
	}
	return jumping{share: trialShare}
}

func (u *Universe) canJump() bool { return u.rule.Abilities().Jumps }

func (j *jumping) allowance(remaining *big.Int) float64 {
	generations, _ := remaining.Float64()
	return j.credit + j.share*max(j.tiles, 1)*generations
}

func (u *Universe) shouldJump(remaining *big.Int) bool {
	j := &u.jumping
	s := u.stepping.engine
	switch {
	case !u.canJump():
		return false
	case j.engine != nil:
		return true
	case s != nil:
		j.tiles = float64(s.Awake())
		needed := max(leastTrial+loadPerTile*float64(s.Tiles()), 2*j.failed)
		return bigint.Above(remaining, shortestTrial) && j.allowance(remaining) > needed
	}
	tiles, distinct := u.cells.Tiles()
	j.tiles = tiles
	j.credit = unpackPerTile * tiles
	return j.allowance(remaining) > leastTrial+trialPerTile*float64(distinct) || !u.canStep()
}

func (u *Universe) startJumping() {
	cells := u.Snapshot().tree()
	u.stepping.rest()
	u.stepping = stepping{}
	u.jumping.engine = hashlife.New(u.rule.spec(), u.options.MaxMemory)
	u.jumping.engine.Load(cells)
}

// jump advances by a power of two of the remaining generations, or hands over to a stepper.
func (u *Universe) jump(ctx context.Context, remaining *big.Int) error {
	j := &u.jumping
	if j.engine == nil {
		u.startJumping()
	}
	allowed := j.allowance(remaining)
	power := int(remaining.TrailingZeroBits())
	if u.phase() == 1 {
		power = 0
	}
	err := u.tryJump(ctx, power, allowed)
	if errors.Is(err, hashlife.ErrBudget) && !u.canStep() {
		err = u.tryJump(ctx, power, math.Inf(1))
	}
	switch {
	case errors.Is(err, hashlife.ErrBudget):
		if bigint.Above(remaining, shortestTrial) && u.findGrowth(ctx, power) {
			return nil
		}
		j.failed = allowed
		return u.startStepping()
	case errors.Is(err, hashlife.ErrFull):
		return u.overflow(ctx, power)
	}
	return err
}

// tryJump advances by 2^power generations if so much work is enough, and settles the account.
func (u *Universe) tryJump(ctx context.Context, power int, allowed float64) error {
	j := &u.jumping
	workBefore, costBefore := j.engine.Work(), j.engine.Cost()
	err := j.engine.Jump(ctx, power, u.phase(), allowed, u.jumpingCores(ctx))
	j.credit -= j.engine.Work() - workBefore
	budget.Charge(ctx, j.engine.Cost()-costBefore)
	if err == nil {
		j.credit += math.Ldexp(j.tiles, power)
		u.passed(bigint.Pow2(power))
	}
	return err
}

// jumpingCores is one under a budget, since what a shared jump costs depends on which core comes first.
func (u *Universe) jumpingCores(ctx context.Context) int {
	if budget.Counted(ctx) {
		return 1
	}
	return u.options.Jobs
}

// findGrowth is called when a jump has run out of work. It reports whether the pattern has outgrown the estimate
// of what stepping would cost, which it then renews. The growth may lie within the jump, so it first goes as far
// as HashLife has already worked out.
func (u *Universe) findGrowth(ctx context.Context, power int) bool {
	const shortest = 6
	j := &u.jumping
	renew := func() bool {
		tiles, _ := u.Snapshot().tree().Tiles()
		grown := tiles > 2*j.tiles
		if grown {
			j.tiles = tiles
		}
		return grown
	}
	if renew() {
		return true
	}
	for power -= 2; power >= shortest; power -= 2 {
		if u.tryJump(ctx, power, j.share*math.Ldexp(j.tiles, power)) == nil {
			return renew()
		}
	}
	return false
}

// overflow is called when a jump did not fit the memory. Shorter ones need less at once, and bring
// the generation in the message close to the true one.
func (u *Universe) overflow(ctx context.Context, power int) error {
	left := bigint.Pow2(power)
	power /= 2
	for left.Sign() > 0 {
		err := u.jumping.engine.Jump(ctx, power, u.phase(), math.Inf(1), 1)
		switch {
		case err == nil:
			u.passed(bigint.Pow2(power))
			left = bigint.Sub(left, bigint.Pow2(power))
		case !errors.Is(err, hashlife.ErrFull):
			return err
		case power == 0:
			return u.outgrown()
		default:
			power /= 2
		}
	}
	return nil
}
