package scene

import (
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

type placedLayer struct {
	setting[pattern.Pattern]
	state uint8 // 0 keeps the pattern's own
}

// resolveSeed adds up the layers, and finds the rule and the world that they run in.
func (c *checker) resolveSeed(k *sceneKeys) (life.Snapshot, life.Rule) {
	var layers []placedLayer
	for _, l := range k.seed.value {
		if placed, ok := c.resolveLayer(l); ok {
			layers = append(layers, placedLayer{placed, uint8(l.value.state.value)})
		}
	}
	rule, known := c.resolveRule(k, layers)
	var seed life.Snapshot
	for _, l := range layers {
		cells := l.value.Seed()
		if l.state != 0 {
			cells = cells.Paint(l.state)
		}
		if caveat := l.value.Caveat(); caveat != "" {
			c.warnings = append(c.warnings, "the pattern will not evolve as it does in Golly: "+caveat)
		}
		if err := rule.Check(cells); err != nil && known {
			c.fail(l.node, err)
		}
		seed = seed.Add(cells)
	}
	return seed, rule
}

// resolveRule returns false if a mistake has left the rule or the world in doubt.
func (c *checker) resolveRule(k *sceneKeys, layers []placedLayer) (life.Rule, bool) {
	rule, known := k.rule.value, k.rule.ok || !k.rule.given() && len(layers) == len(k.seed.value)
	for _, l := range layers {
		if k.rule.given() || !l.value.HasRule() {
			continue
		}
		var err error
		if rule, err = l.value.Rule(); err != nil {
			if _, fromFile := c.loaded[l.node]; fromFile {
				err = inFile(c.inputPath(l.node), err)
			} else {
				err = inline(l.node, err)
			}
			c.fail(l.node, err)
			return rule, false
		}
		break
	}
	if !k.world.ok {
		return rule, known && !k.world.given()
	}
	var world life.World
	var err error
	if w := k.world.value; !w.infinite {
		world, err = life.NewWorld(int64(w.size.value.X), int64(w.size.value.Y), w.edges.or(life.Wrap))
	}
	if err == nil {
		rule, err = rule.In(world)
	}
	if err != nil {
		c.fail(k.world.node, err)
	}
	return rule, known && err == nil
}
