package analysis

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/life/census"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/budget"
)

const (
	// longestPeriod keeps the least common multiple of many periods from overflowing.
	longestPeriod    = 1 << 40
	collectionCensus = 256
	mostShipCells    = 4000
)

// takeCensus looks into a pattern that never recurs as a whole, because ships are leaving it. The
// population hints at when to look, but only the cells are taken as proof.
func (w *watcher) takeCensus(ctx context.Context) (Result, bool) {
	period, gain := w.rhythm()
	switch {
	case !census.Possible(w.rule, w.universe.Snapshot()):
	case period > 0 && gain == 0:
		w.settled = w.asAsh(ctx, max(4*period, 32+w.generation()/64))
	case period > 0 && gain > 0:
		return w.asGun(ctx, period)
	case w.generation() >= collectionCensus && !w.triedCollection:
		// Many oscillators side by side have a period too long to show in the population.
		w.triedCollection = true
		w.settled = w.asAsh(ctx, collectionCensus)
		if w.settled != nil && w.after(ctx, w.seed.cells, w.settled.Period).Equal(w.seed.cells) {
			return Result{Kind: Oscillator, Period: w.settled.Period}, true
		}
	}
	return Result{}, false
}

// asGun tries the periods that could give the population's. A symmetric gun's population repeats
// two or four times in its period, and that of ships whose size varies only after several.
func (w *watcher) asGun(ctx context.Context, rhythm int) (Result, bool) {
	for period := 1; period <= 4*rhythm && w.workLeft > 0; period++ {
		if 4*rhythm%period == 0 && (period%2 == 0 || !w.rule.Alternates()) && w.isGun(ctx, period) {
			// A ship that is just about to crash is missed, so the same must be seen twice.
			confirmed := period == w.gunPeriod
			w.gunPeriod = period
			return Result{Kind: Gun, Period: period, RepeatsFrom: w.generation()}, confirmed
		}
	}
	return Result{}, false
}

// rhythm returns the shortest period over which the population has lately gained the same each time, or 0.
func (w *watcher) rhythm() (period int, gain int64) {
	p := w.populations
	g := w.generation()
	span := func(period int) int { return max(2*period, 48) } // how far back the gain must hold
	for period := 1; period+span(period) <= g; period++ {
		gain := p[g] - p[g-period]
		back := 1
		for back < span(period) && p[g-back]-p[g-back-period] == gain {
			back++
		}
		if back == span(period) {
			return period, gain
		}
	}
	return 0, 0
}

// after returns some cells after some generations, or nothing if they cannot be run.
func (w *watcher) after(ctx context.Context, cells life.Snapshot, generations int) life.Snapshot {
	u, err := life.NewUniverse(w.rule, cells, w.options)
	if err != nil || u.Advance(ctx, bigint.Of(generations)) != nil {
		return life.Snapshot{}
	}
	return u.Snapshot()
}

// envelope returns every cell that some cells occupy in some generations.
func (w *watcher) envelope(ctx context.Context, cells life.Snapshot, generations int) life.Snapshot {
	tiles, distinct := quadtree.Tree(cells).Tiles()
	w.workLeft -= float64(generations) * (generationWork + envelopeWork*tiles)
	u, err := life.NewUniverse(w.rule, cells, w.options)
	for ; generations > 0 && err == nil; generations-- {
		err = u.Advance(ctx, bigint.Of(1))
		cells = cells.Add(u.Snapshot())
		budget.Charge(ctx, 2*snapshotCost*budget.Cost(distinct))
	}
	return cells
}

// objects splits cells into parts that do not touch for some generations, and repeat within them.
func (w *watcher) objects(ctx context.Context, cells life.Snapshot, generations int) ([]census.Object, bool) {
	catalogue := census.NewCatalogue(w.rule, generations)
	envelope := w.envelope(ctx, cells, generations)
	if ctx.Err() != nil {
		return nil, false
	}
	objects, ok := catalogue.Objects(ctx, cells, envelope)
	budget.Charge(ctx, budget.Cost(censusCost*catalogue.Looked+objectStepCost*catalogue.Steps))
	w.workLeft -= float64(catalogue.Steps) * generationWork
	return objects, ok
}

// asAsh returns a result if the pattern is objects that repeat and will never meet, and otherwise nil.
func (w *watcher) asAsh(ctx context.Context, generations int) *Result {
	objects, ok := w.objects(ctx, w.universe.Snapshot(), generations)
	if !ok {
		return nil
	}
	period := 1
	for _, o := range objects {
		collides := func(other census.Object) bool {
			sameVelocity := o.Move.Mul(other.Period) == other.Move.Mul(o.Period)
			return !sameVelocity && o.Meets(other, 2*w.rule.Range(), generations)
		}
		period = lcm(period, o.Period)
		if period > longestPeriod || o.Moves() && slices.ContainsFunc(objects, collides) {
			return nil
		}
	}
	return &Result{Kind: Settles, Period: period, RepeatsFrom: w.generation()}
}

func lcm(a, b int) int {
	divisor := a
	for rest := b; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	return a / divisor * b
}

// isGun compares the pattern with itself a period later. Each ship of a stream then stands where the
// one before it stood, so all that differs is the ships at the front, which must have nothing in their way.
func (w *watcher) isGun(ctx context.Context, period int) bool {
	// After leaving generations a ship is clear of the one behind it.
	const shipGenerations, leaving = 96, 32
	now := w.universe.Snapshot()
	later := w.after(ctx, now, period)
	w.workLeft -= float64(period+4*envelopeWork) * w.stepWork
	gone, gained := now.Erase(later), later.Erase(now)
	kept := now.Erase(gone)
	if kept.Empty() || !kept.Equal(later.Erase(gained)) {
		return false
	}
	// Ships are few, so a large difference is not worth a census.
	if gone.Population().Int64() > mostShipCells {
		return false
	}
	obstacles := sync.OnceValue(func() []census.Object { return w.asObstacles(kept) })
	for _, changed := range []life.Snapshot{gone, gained} {
		ships, ok := w.objects(ctx, changed, shipGenerations)
		blocked := func(ship census.Object) bool {
			inTheWay := func(o census.Object) bool { return ship.Meets(o, 0, leaving) }
			return !ship.Moves() || slices.ContainsFunc(obstacles(), inTheWay)
		}
		if !ok || slices.ContainsFunc(ships, blocked) {
			return false
		}
	}
	return true
}

// asObstacles returns the clusters of some cells, each as an object that stands still.
func (w *watcher) asObstacles(cells life.Snapshot) []census.Object {
	var obstacles []census.Object
	field := census.NewField(w.rule, cells)
	for p := range census.Points(cells) {
		if cluster := field.Take(p, math.MaxInt); len(cluster) > 0 {
			obstacles = append(obstacles, census.Object{Box: census.Hull(cluster), Period: 1})
		}
	}
	return obstacles
}
