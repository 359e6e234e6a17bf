package life

import (
	"context"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/continuous"
	"github.com/lifereel/lifereel/life/internal/sums"
	"github.com/lifereel/lifereel/life/internal/tiles"
)

// stepper is an engine that works out every generation.
type stepper interface {
	Step()
	// Confine keeps the steps to the cells that a terrain leaves free. It comes before the first, whose generation it
	// is told.
	Confine(land terrain.Terrain, generation int64)
	// Rest releases the goroutines that Step started.
	Rest()
	// Awake returns about how many tiles the next step will compute.
	Awake() int
	// Cost returns what all the steps so far have cost.
	Cost() budget.Cost
	// Gambles returns a count that rises at each step that leaves some cell to chance, or frozen.
	Gambles() int64
	Tiles() int
	Population() int64
	Cells() quadtree.Tree
}

// stepping runs a stepper. Where HashLife cannot take over, it watches for a cycle, by Brent's
// method, and then skips whole turns of it. A turn in which anything was left to chance is no cycle.
type stepping struct {
	engine stepper
	steps  int64
	// x and y are how far skipped turns have moved the engine's cells.
	x, y *big.Int

	saved          quadtree.Tree
	savedAt        int64
	savedGambles   int64
	period, dx, dy *big.Int // nil until a cycle is seen
}

const (
	// stride is how many steps pass between looks for a cycle, or at whether to jump. It is even, as
	// a period under B0 must be, and most periods divide it.
	stride = 60
	// longRun is the generation beyond which a cycle is worth looking for.
	longRun = 2000
)

func (s *stepping) rest() {
	if s.engine != nil {
		s.engine.Rest()
	}
}

func (s *stepping) cells() quadtree.Tree { return s.engine.Cells().Translated(s.x, s.y) }

// mostTiles returns how many tiles a stepper may hold.
func (u *Universe) mostTiles() int64 { return u.options.MaxMemory / tiles.BytesPerTile(u.rule.spec()) }

// canStep reports whether a stepper could take the current cells.
func (u *Universe) canStep() bool {
	cells := u.Snapshot().tree()
	count, _ := cells.Tiles()
	return cells.Level() <= quadtree.SmallLevel && count <= float64(u.mostTiles())
}

func (u *Universe) startStepping() error {
	cells := u.Snapshot().tree()
	switch {
	case cells.Level() > quadtree.SmallLevel:
		return mistake.Newf("the pattern lies too far from the origin for %s", u.rule.asSubject()).
			Try("move it within 10^18 cells")
	case !u.canStep():
		return u.outgrown()
	}
	u.jumping.engine = nil
	u.stepping = stepping{engine: u.newStepper(cells), x: new(big.Int), y: new(big.Int), saved: cells}
	u.stepping.engine.Confine(terrain.Terrain(u.rule.world), u.sinceStart())
	return nil
}

// newStepper returns the engine that suits the rule, holding some cells.
func (u *Universe) newStepper(cells quadtree.Tree) stepper {
	rule := u.rule.spec()
	grid := u.rule.world.grid()
	if rule.RunsInTiles() {
		return tiles.New(rule, grid, cells, u.clock(), u.options.Jobs)
	}
	if rule.Lenia != nil {
		return continuous.New(rule.Lenia.Tables(), grid, cells, u.options.Jobs)
	}
	return sums.New(rule, grid, cells, u.options.Jobs)
}

// step advances by some of the remaining generations.
func (u *Universe) step(ctx context.Context, remaining *big.Int) error {
	s := &u.stepping
	if s.engine == nil {
		if err := u.startStepping(); err != nil {
			return err
		}
	}
	if s.period != nil && remaining.Cmp(s.period) >= 0 {
		u.skipTurns(bigint.Div(remaining, s.period))
		return nil
	}
	first := s.steps
	most := u.mostTiles()
	costBefore, gamblesBefore := s.engine.Cost(), s.engine.Gambles()
	end := first + bigint.Min(remaining, bigint.Of(stride-first%stride)).Int64()
	for ; s.steps < end && ctx.Err() == nil && int64(s.engine.Tiles()) <= most; s.steps++ {
		u.jumping.credit += u.jumping.share * float64(s.engine.Awake())
		s.engine.Step()
	}
	budget.Charge(ctx, s.engine.Cost()-costBefore)
	watch := s.steps > first && u.shouldWatch(remaining)
	u.passed(bigint.Of(s.steps - first))
	if s.engine.Gambles() > gamblesBefore {
		u.certainSince = u.generation
	}
	switch {
	case s.steps < end && ctx.Err() != nil:
		return ctx.Err()
	case s.steps < end && u.canJump():
		u.startJumping()
		u.jumping.credit = math.Inf(1) // there is no way back
	case s.steps < end:
		return u.outgrown()
	case watch:
		s.watch(u.rule.world)
	}
	return nil
}

// skipTurns passes over whole turns of the cycle that has been seen.
func (u *Universe) skipTurns(turns *big.Int) {
	s := &u.stepping
	s.x = bigint.Add(s.x, bigint.Mul(turns, s.dx))
	s.y = bigint.Add(s.y, bigint.Mul(turns, s.dy))
	u.passed(bigint.Mul(turns, s.period))
}

// shouldWatch reports whether it is time to look for a cycle, in a run with some generations remaining.
func (u *Universe) shouldWatch(remaining *big.Int) bool {
	if u.canJump() || u.stepping.period != nil {
		return false
	}
	return u.stepping.steps%stride == 0 && bigint.Above(bigint.Add(u.generation, remaining), longRun)
}

// watch compares the cells with the saved ones, and saves them in turn at ever longer intervals.
func (s *stepping) watch(world World) {
	cells := s.engine.Cells()
	certain := s.engine.Gambles() == s.savedGambles
	if dx, dy, ok := s.saved.ShiftTo(cells); ok && certain && world.Keeps(dx, dy) {
		s.period = big.NewInt(s.steps - s.savedAt)
		s.dx, s.dy = dx, dy
	} else if s.steps >= s.savedAt+s.savedAt/2 {
		s.saved = cells
		s.savedAt = s.steps
		s.savedGambles = s.engine.Gambles()
	}
}
