package scene

import (
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

type soupKeys struct {
	size     setting[image.Point]
	density  setting[*big.Rat]
	seed     setting[uint64]
	symmetry setting[pattern.Symmetry]
	lasts    setting[int]
}

func (k *soupKeys) table() []key {
	symmetry := choice("symmetry", map[string]pattern.Symmetry{
		"c1": pattern.C1, "c2": pattern.C2, "c4": pattern.C4, "d2": pattern.D2, "d4": pattern.D4, "d8": pattern.D8,
	})
	return []key{
		required(k.size.key("size", size, "The soup's size in cells, such as 64x64.")),
		k.density.key("density", share, "The chance that a cell is alive, from 0 to 1."),
		k.seed.key("seed", randomSeed, "Picks the soup: the same number always gives the same cells."),
		k.symmetry.key("symmetry", symmetry, "C2 and C4 turn the soup on itself; D2, D4 and D8 mirror it."),
		k.lasts.key("lasts", between(1, 100_000),
			"Draws again until the soup is neither empty nor repeating by this generation."),
	}
}

var randomSeed = refined(integer, func(n *big.Int) (uint64, error) {
	if !n.IsUint64() {
		return 0, mistake.New("a random seed must be a whole number from 0 to 2^64 − 1", "try 1")
	}
	return n.Uint64(), nil
})

const mostDraws = 1000

func (c *checker) drawSoup(k soupKeys, rule life.Rule) (pattern.Pattern, error) {
	soup := pattern.Soup{
		Width:    k.size.value.X,
		Height:   k.size.value.Y,
		Density:  k.density.value,
		Seed:     k.seed.or(1),
		Symmetry: k.symmetry.value,
	}
	defer c.reportDraws(0, 1)
	for draw := range mostDraws {
		p, err := soup.Pattern()
		if err != nil || !k.lasts.ok {
			return p, err
		}
		trial := soupTrial{checker: c, seed: p.Seed(), rule: rule, last: k.lasts.value, draw: draw}
		if ok, err := trial.lasts(); ok || err != nil {
			return p, err
		}
		if k.density.ok && k.density.value.IsInt() {
			break // every draw is the same
		}
		soup = soup.Next()
	}
	err := mistake.Newf("none of %d soups lasts until generation %d", mostDraws, k.lasts.value).
		Try("ask for fewer generations, or change the size or density")
	return pattern.Pattern{}, mistake.At(k.lasts.node.Place, err)
}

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
