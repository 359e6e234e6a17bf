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

func (k *soupKeys) keyList() []key {
	return []key{
		required(k.size.key("size", size, "The soup's size in cells, such as 64x64.")),
		k.density.key("density", share, "The chance that a cell is alive, from 0 to 1."),
		k.seed.key("seed", randomSeed, "Picks the soup: the same number always gives the same cells."),
		k.symmetry.key("symmetry", choice("symmetry", map[string]pattern.Symmetry{
			"c1": pattern.C1, "c2": pattern.C2, "c4": pattern.C4, "d2": pattern.D2, "d4": pattern.D4, "d8": pattern.D8,
		}), "C2 and C4 turn the soup on itself; D2, D4 and D8 mirror it."),
		k.lasts.key("lasts", between(1, 100_000), "Draws again until the soup is neither empty nor repeating by this generation."),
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
	soup := pattern.Soup{Width: k.size.value.X, Height: k.size.value.Y, Density: k.density.value, Seed: k.seed.or(1), Symmetry: k.symmetry.value}
	defer c.reportDraws(0, 1)
	for draw := range mostDraws {
		p, err := soup.Pattern()
		if err != nil || !k.lasts.ok {
			return p, err
		}
		if ok, err := c.lasts(p.Seed(), rule, k.lasts.value, draw); ok || err != nil {
			return p, err
		}
		if k.density.ok && k.density.value.IsInt() {
			break // every draw is the same
		}
		soup = soup.Next()
	}
	return pattern.Pattern{}, mistake.At(k.lasts.node.Place,
		mistake.Newf("none of %d soups lasts until generation %d", mostDraws, k.lasts.value).Try("ask for fewer generations, or change the size or density"))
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

// lasts reports whether a generation has cells, and is no earlier one again, whether in place or moved.
func (c *checker) lasts(seed life.Snapshot, rule life.Rule, last, draw int) (bool, error) {
	steps := 0
	same := func(a, b life.Snapshot, apart int) bool {
		if a.Population().Cmp(b.Population()) != 0 || rule.Alternates() && apart%2 == 1 {
			return false
		}
		dx, dy, ok := quadtree.Tree(a).ShiftTo(quadtree.Tree(b))
		return ok && rule.World().Keeps(dx, dy)
	}
	all := func(count int, holds func(generation int, cells life.Snapshot) bool) (bool, error) {
		universe, err := life.NewUniverse(rule, seed, c.request.Engine)
		for generation := 0; generation < count && err == nil; generation++ {
			if !holds(generation, universe.Snapshot()) {
				return false, nil
			}
			c.reportDraws(draw, float64(steps)/float64(2*last+1))
			steps++
			err = universe.Advance(c.ctx, bigint.Of(1))
		}
		return err == nil, err
	}
	// The first run gives up early on most soups that fail. The second compares the last generation with every other.
	var saved, final life.Snapshot
	savedAt := 0
	ok, err := all(last+1, func(generation int, cells life.Snapshot) bool {
		repeats := generation > 0 && same(saved, cells, generation-savedAt)
		if final = cells; generation >= 2*savedAt {
			saved, savedAt = cells, generation
		}
		return !cells.Empty() && !repeats
	})
	if !ok {
		return false, err
	}
	return all(last, func(generation int, cells life.Snapshot) bool { return !same(cells, final, last-generation) })
}
