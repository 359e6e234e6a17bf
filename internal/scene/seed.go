package scene

import (
	"image"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

type worldKeys struct {
	size     setting[image.Point]
	edges    setting[life.Edges]
	infinite bool
}

func (k *worldKeys) fields() []field {
	return []field{
		required(k.size.field("size", size, "The world's size in cells, such as 64x36.")),
		k.edges.field("edges", choice("kind of edges", option[life.Edges]{"wrap", life.Wrap}, option[life.Edges]{"dead", life.Dead}),
			"What lies beyond the edges."),
	}
}

var world = either(scalar(func(text string) (worldKeys, error) {
	if yamltree.Canonical(text) != "infinite" {
		return worldKeys{}, mistake.New("unknown world "+mistake.Quote(text), "write infinite, or a size as in {size: 64x36}")
	}
	return worldKeys{infinite: true}, nil
}), section[worldKeys]())

// resolveSeed adds up the layers, and finds the rule and the world that they run in.
func (c *checker) resolveSeed(k *sceneKeys) (life.Snapshot, life.Rule) {
	var layers []setting[pattern.Pattern]
	for _, l := range k.seed.value {
		if placed, ok := c.resolveLayer(l); ok {
			layers = append(layers, placed)
		}
	}
	rule, known := c.resolveRule(k, layers)
	var seed life.Snapshot
	for _, l := range layers {
		cells := l.value.Seed()
		if err := rule.Check(cells); err != nil && known {
			c.fail(l.node, err)
		}
		seed = seed.Add(cells)
	}
	return seed, rule
}

// resolveRule returns false if a mistake has left the rule or the world in doubt.
func (c *checker) resolveRule(k *sceneKeys, layers []setting[pattern.Pattern]) (life.Rule, bool) {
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
