package scene

import (
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// reportDraws tells of the share of a draw that has been tried. The first is expected to do; once it has
// failed, all may.
func (c *checker) reportDraws(draw int, share float64) {
	if c.request.Engine.Progress == nil {
		return
	}
	if draw > 0 {
		share = (float64(draw) + share) / mostDraws
	}
	c.request.Engine.Progress(share)
}

// soupTrial finds whether one draw of a soup lasts until some generation.
type soupTrial struct {
	checker *checker
	seed    life.Snapshot
	rule    life.Rule
	last    int
	draw    int
	steps   int // taken so far
}

// lasts reports whether the last generation has cells, and is no earlier one again, whether in place or moved.
func (t *soupTrial) lasts() (bool, error) {
	if !t.rule.Abilities().Deterministic {
		return t.stillChanges()
	}
	// The first run gives up early on most soups that fail. The second compares the last generation with every other.
	var saved, final life.Snapshot
	savedAt := 0
	ok, err := t.always(t.last+1, func(generation int, cells life.Snapshot) bool {
		repeats := generation > 0 && t.same(saved, cells, generation-savedAt)
		final = cells
		if generation >= 2*savedAt {
			saved = cells
			savedAt = generation
		}
		return !cells.Empty() && !repeats
	})
	if !ok {
		return false, err
	}
	return t.always(t.last, func(generation int, cells life.Snapshot) bool {
		return !t.same(cells, final, t.last-generation)
	})
}

// stillChanges reports whether the last generation has cells, and differs from the one before. That is all that can
// be asked under chance, where cells that recur need not go on doing so.
func (t *soupTrial) stillChanges() (bool, error) {
	var before life.Snapshot
	fillsSpace := t.rule.Abilities().FillsSpace
	return t.always(t.last+1, func(generation int, cells life.Snapshot) bool {
		if generation == t.last {
			return !cells.Empty() && !t.same(before, cells, 1)
		}
		before = cells
		return fillsSpace || !cells.Empty()
	})
}

// always runs the soup, and reports whether its first count generations all pass a test.
func (t *soupTrial) always(count int, passes func(generation int, cells life.Snapshot) bool) (bool, error) {
	c := t.checker
	universe, err := life.NewUniverse(t.rule, t.seed, c.request.Engine)
	for generation := 0; generation < count && err == nil; generation++ {
		if !passes(generation, universe.Snapshot()) {
			return false, nil
		}
		c.reportDraws(t.draw, float64(t.steps)/float64(2*t.last+1))
		t.steps++
		err = universe.Advance(c.ctx, bigint.Of(1))
	}
	return err == nil, err
}

// same reports whether two generations, so many apart, have the same cells, whether in place or moved.
func (t *soupTrial) same(a, b life.Snapshot, apart int) bool {
	if a.Population().Cmp(b.Population()) != 0 || t.rule.Alternates() && apart%2 == 1 {
		return false
	}
	dx, dy, ok := quadtree.Tree(a).ShiftTo(quadtree.Tree(b))
	return ok && t.rule.World().Keeps(dx, dy)
}
