package analysis

import (
	"context"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/budget"
)

// watcher follows a pattern one generation at a time.
type watcher struct {
	rule            life.Rule
	options         life.Options
	universe        *life.Universe
	populations     []int64
	workLeft        float64
	stepWork        float64     // of a generation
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

// certainSince returns the generation from which nothing has been left to chance. Only cells that recur after it
// will go on doing so.
func (w *watcher) certainSince() int { return int(w.universe.CertainSince().Int64()) }

func (w *watcher) measure(ctx context.Context) {
	w.report()
	tiles, distinct := quadtree.Tree(w.universe.Snapshot()).Tiles()
	w.tiles = budget.Cost(distinct)
	budget.Charge(ctx, snapshotCost*w.tiles)
	switch {
	case w.rule.Abilities().Continuous:
		tiles *= valuesWork
	case w.rule.Range() > 1:
		tiles *= sumsWork
	case !w.rule.Abilities().Deterministic:
		tiles *= chanceWork
	case w.rule.Abilities().Automaton:
		tiles *= automatonWork
	case w.rule.States() > 2:
		tiles *= statesWork
	}
	w.stepWork = generationWork + tiles
}

func (w *watcher) observe(ctx context.Context) (Result, bool) {
	w.populations = append(w.populations, w.universe.Population().Int64())
	w.workLeft -= w.stepWork
	budget.Charge(ctx, generationCost+countCost*w.tiles)
	g := w.generation()
	if w.populations[g] == 0 && w.populations[g-1] == 0 && w.certainSince() < g && !w.hasFaintCells() {
		return w.lifespan(ctx, Result{Kind: Dies, Period: 1, RepeatsFrom: g - 1}), true
	}
	if result, ok := w.recurs(ctx, w.seed); ok {
		return result, true
	}
	if result, ok := w.recurs(ctx, w.saved); ok {
		return w.lifespan(ctx, result), true
	}
	if w.settled != nil && g >= w.settled.RepeatsFrom+w.settled.Period {
		return w.lifespan(ctx, *w.settled), true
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

// hasFaintCells reports whether there are values, which may yet come alive.
func (w *watcher) hasFaintCells() bool { return quadtree.Tree(w.universe.Snapshot()).Valued() }

// explodes reports whether a pattern has spread over millions of cells from a far smaller seed, not only as ships,
// and is still gaining cells faster than any gun does. With no edge to stop it, watching it is wasted work.
func (w *watcher) explodes() bool {
	const (
		leastTiles   = 1024
		leastDensity = 32
		leastGrowth  = 100
	)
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
	if earlier.generation < w.certainSince() {
		return Result{}, false
	}
	w.workLeft -= w.stepWork
	budget.Charge(ctx, snapshotCost*w.tiles)
	dx, dy, ok := quadtree.Tree(earlier.cells).ShiftTo(quadtree.Tree(w.universe.Snapshot()))
	if !ok || !w.rule.World().Keeps(dx, dy) {
		return Result{}, false
	}
	r := Result{Kind: Oscillator, Period: period, RepeatsFrom: earlier.generation}
	r.DX, r.DY = int(dx.Int64()), int(dy.Int64())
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

// follow runs a seed until there is an answer or no effort is left.
func (w *watcher) follow(ctx context.Context, seed life.Snapshot) (_ Result, err error) {
	w.universe, err = life.NewUniverse(w.rule, seed, w.options)
	if err != nil {
		return Result{}, err
	}
	seed = w.universe.Snapshot() // without any cells that the world has no room for
	w.seed, w.saved = mark{cells: seed}, mark{cells: seed}
	w.measure(ctx)
	if w.workLeft < 16*w.stepWork {
		return Result{Kind: Unknown}, nil
	}
	w.populations = []int64{seed.Population().Int64()}
	for w.workLeft > 0 {
		if err := w.universe.Advance(ctx, bigint.Of(1)); err != nil {
			return Result{}, err
		}
		if result, ok := w.observe(ctx); ok {
			return result, ctx.Err()
		}
	}
	return Result{Kind: Unknown}, ctx.Err()
}
