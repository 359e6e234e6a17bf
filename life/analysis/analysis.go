// Package analysis says what a pattern is: whether it repeats, moves, dies or settles, and when.
//
// [Of] runs the pattern until it has an answer or its effort is spent. Effort is counted in work and
// not in time, so the answer is the same on every machine.
package analysis

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/budget"
)

// Kind is what a pattern does in the long run.
type Kind string

// The kinds.
const (
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator" // in a bounded world, so is a ship that comes round again
	Spaceship  Kind = "spaceship"
	Gun        Kind = "gun" // it stays in place and sends out ships for ever
	Dies       Kind = "dies"
	Settles    Kind = "settles" // into still lifes, oscillators and ships that never meet
	Unknown    Kind = "unknown"
)

// Result describes a pattern.
type Result struct {
	Kind Kind
	// Period is how often everything in the pattern repeats, from RepeatsFrom on. It is 0 for Unknown.
	Period int
	// RepeatsFrom is 0 for a still life, oscillator or spaceship. For other kinds it may be well past
	// the first generation that would do.
	RepeatsFrom int
	// DX and DY are how far the whole pattern moves in a period.
	DX, DY int
	// SettlesAt is the first generation from which the population repeats for good, and
	// FinalPopulation the population then. They are set for Dies and Settles.
	SettlesAt       int
	FinalPopulation *big.Int
}

// Options limits an analysis. The zero value is ready to use.
type Options struct {
	// Its Progress is told what share of the effort is spent.
	life.Options
	// Effort scales the work allowed. 0 means 1, which under Life takes about a second: enough for a
	// soup of 500×500, or for 250,000 generations of something small. Whatever the rule, an effort of up
	// to 32 ends within about 15 seconds, and a greater one in proportion.
	Effort float64
}

// Effort is counted in steps of one 64×64 tile. The default length of saved scenes depends on these numbers.
const (
	unitEffort     = 1 << 23
	generationWork = 32
	envelopeWork   = 8   // for each tile whose cells are gathered
	statesWork     = 8   // times as much under a rule with more than two states
	sumsWork       = 128 // times as much under a rule of range above 1
)

// A step of one tile costs a hundred times more under some rules than under others, so a search also has
// a budget of what it really costs. The engines charge their steps to it, and these are the other costs.
const (
	longestSearch       = 15 * budget.Second
	longestSearchEffort = 32

	generationCost = 250
	countCost      = 6    // to add a tile to the population
	snapshotCost   = 500  // for each tile
	censusCost     = 80   // for each cell that is put in a cluster
	objectStepCost = 5000 // for each generation of an object that is run alone
)

// Of analyses a seed under a rule.
func Of(ctx context.Context, rule life.Rule, seed life.Snapshot, options Options) (Result, error) {
	if !rule.Abilities().Deterministic {
		return Result{Kind: Unknown}, nil
	}
	if rule.World() == (life.World{}) {
		seed = seed.Translate(bigint.Neg(seed.Bounds().X), bigint.Neg(seed.Bounds().Y))
	}
	effort := cmp.Or(options.Effort, 1)
	search, spending := budget.New(ctx, longestSearch*budget.Cost(max(effort/longestSearchEffort, 1)))
	defer spending.Release()
	w := &watcher{rule: rule, options: options.Options, left: unitEffort * effort}
	w.options.Progress = nil
	w.report = func() {
		if options.Progress != nil {
			options.Progress(max(spending.Share(), 1-max(w.left, 0)/(unitEffort*effort)))
		}
	}
	result, err := w.follow(search, seed)
	if errors.Is(context.Cause(search), budget.ErrSpent) {
		return Result{Kind: Unknown}, ctx.Err()
	}
	return result, err
}

// follow runs a seed until there is an answer or no effort is left.
func (w *watcher) follow(ctx context.Context, seed life.Snapshot) (_ Result, err error) {
	w.universe, err = life.NewUniverse(w.rule, seed, w.options)
	if err != nil {
		return Result{}, err
	}
	w.seed, w.saved = mark{cells: seed}, mark{cells: seed}
	w.measure(ctx)
	if w.left < 16*w.stepWork {
		return Result{Kind: Unknown}, nil
	}
	w.populations = []int64{seed.Population().Int64()}
	for w.left > 0 {
		if err := w.universe.Advance(ctx, bigint.Of(1)); err != nil {
			return Result{}, err
		}
		if result, ok := w.observe(ctx); ok {
			return result, ctx.Err()
		}
	}
	return Result{Kind: Unknown}, ctx.Err()
}

// watcher follows a pattern one generation at a time.
type watcher struct {
	rule            life.Rule
	options         life.Options
	universe        *life.Universe
	populations     []int64
	left, stepWork  float64
	tiles           budget.Cost // that had cells when they were last counted
	report          func()
	seed, saved     mark
	nextCensus      int
	gunPeriod       int // as an earlier census found it
	triedCollection bool
	// settled is what a census has shown. Its populations are still being recorded.
	settled *Result
}

// mark is a generation that later ones are compared with.
type mark struct {
	generation int
	cells      life.Snapshot
}

func (w *watcher) generation() int { return len(w.populations) - 1 }

func (w *watcher) measure(ctx context.Context) {
	w.report()
	tiles, distinct := quadtree.Tree(w.universe.Snapshot()).Tiles()
	w.tiles = budget.Cost(distinct)
	budget.Charge(ctx, snapshotCost*w.tiles)
	switch {
	case w.rule.Range() > 1:
		tiles *= sumsWork
	case w.rule.States() > 2:
		tiles *= statesWork
	}
	w.stepWork = generationWork + tiles
}

func (w *watcher) observe(ctx context.Context) (Result, bool) {
	w.populations, w.left = append(w.populations, w.universe.Population().Int64()), w.left-w.stepWork
	budget.Charge(ctx, generationCost+countCost*w.tiles)
	g := w.generation()
	if w.populations[g] == 0 && w.populations[g-1] == 0 {
		return w.lifespan(Result{Kind: Dies, Period: 1, RepeatsFrom: g - 1}), true
	}
	if result, ok := w.recurs(ctx, w.seed); ok {
		return result, true
	}
	if result, ok := w.recurs(ctx, w.saved); ok {
		return w.lifespan(result), true
	}
	if w.settled != nil && g >= w.settled.RepeatsFrom+w.settled.Period {
		return w.lifespan(*w.settled), true
	}
	if g%32 != 0 {
		return Result{}, false
	}
	w.measure(ctx)
	if w.explodes() {
		return Result{Kind: Unknown}, true
	}
	if g >= w.saved.generation+w.saved.generation/2 {
		w.saved = mark{g, w.universe.Snapshot()}
	}
	if g >= w.nextCensus && w.settled == nil {
		w.nextCensus = g + g/8
		return w.takeCensus(ctx)
	}
	return Result{}, false
}

// explodes reports whether a pattern has spread over millions of cells from a far smaller seed, not only as ships,
// and is still gaining cells faster than any gun does. With no edge to stop it, watching it is wasted work.
func (w *watcher) explodes() bool {
	const leastTiles, leastDensity, leastGrowth = 1024, 32, 100
	now, earlier := w.populations[w.generation()], w.populations[w.generation()/2]
	large := w.tiles >= leastTiles && budget.Cost(now) >= leastDensity*w.tiles && now >= leastGrowth*w.populations[0]
	return w.rule.World() == life.World{} && large && now >= 3*earlier
}

// recurs compares the current generation with an earlier one.
func (w *watcher) recurs(ctx context.Context, earlier mark) (Result, bool) {
	period := w.generation() - earlier.generation
	if w.populations[w.generation()] != w.populations[earlier.generation] || w.rule.Alternates() && period%2 == 1 {
		return Result{}, false
	}
	w.left -= w.stepWork
	budget.Charge(ctx, snapshotCost*w.tiles)
	dx, dy, ok := quadtree.Tree(earlier.cells).ShiftTo(quadtree.Tree(w.universe.Snapshot()))
	if !ok || !w.rule.World().Keeps(dx, dy) {
		return Result{}, false
	}
	r := Result{Kind: Oscillator, Period: period, RepeatsFrom: earlier.generation, DX: int(dx.Int64()), DY: int(dy.Int64())}
	switch {
	case earlier.generation > 0:
		r.Kind = Settles
	case r.DX != 0 || r.DY != 0:
		r.Kind = Spaceship
	case period == 1:
		r.Kind = StillLife
	}
	return r, true
}

// lifespan fills in when the population began to repeat.
func (w *watcher) lifespan(r Result) Result {
	r.SettlesAt = r.RepeatsFrom
	for r.SettlesAt > 0 && w.populations[r.SettlesAt-1] == w.populations[r.SettlesAt-1+r.Period] {
		r.SettlesAt--
	}
	r.FinalPopulation = big.NewInt(w.populations[r.SettlesAt])
	return r
}
