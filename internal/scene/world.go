package scene

import (
	"image"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

type worldKeys struct {
	size     setting[image.Point]
	edges    setting[life.Edges]
	mask     setting[maskKeys]
	thaw     setting[thawKeys]
	infinite bool
}

func (k *worldKeys) table() []key {
	edges := choice("kind of edges", map[string]life.Edges{
		"wrap": life.Wrap, "dead": life.Dead, "klein": life.Klein, "cross": life.Cross, "sphere": life.Sphere,
	})
	return []key{
		k.size.key("size", size, "The world's size in cells, such as 64x36."),
		k.edges.key("edges", edges, "What lies beyond the edges."),
		k.mask.key("mask", maskKind, "An image or text, centred in the world. Cells live only where it is dark."),
		k.thaw.key("thaw", section[thawKeys](), "Freezes each cell until its turn, as in {from: left, over: 200}."),
	}
}

var world = either(scalar(parseInfinite), boundedWorld())

// boundedWorld needs a size, unless it only adds a mask or a thaw to the world of the rule.
func boundedWorld() kind[worldKeys] {
	keys := section[worldKeys]()
	shape := func() *jsonschema.Schema {
		s := keys.shape()
		s.DependencyStrings = map[string][]string{"edges": {"size"}}
		return s
	}
	return kind[worldKeys]{shape: shape, read: func(c *checker, n *yamltree.Node) (worldKeys, bool) {
		before := len(c.mistakes)
		k, _ := keys.read(c, n)
		if n.Kind != yamltree.List && (k.edges.given() || !k.mask.given() && !k.thaw.given()) {
			c.require(n, k.table(), "size")
		}
		return k, len(c.mistakes) == before
	}}
}

func parseInfinite(text string) (worldKeys, error) {
	if yamltree.Canonical(text) != "infinite" {
		return worldKeys{}, mistake.New("unknown world "+mistake.Quote(text),
			"write infinite, or a size as in {size: 64x36}")
	}
	return worldKeys{infinite: true}, nil
}

// keepsGrid reports whether the keys leave the world's size and edges as they are.
func (k *worldKeys) keepsGrid() bool { return !k.infinite && !k.size.given() }

// inWorld returns a rule in the world that the keys describe.
func (c *checker) inWorld(k *worldKeys, rule life.Rule) (life.Rule, error) {
	if k.infinite {
		return rule.In(life.World{})
	}
	if k.keepsGrid() {
		return c.withTerrain(k, rule)
	}
	bounded, err := life.NewWorld(int64(k.size.value.X), int64(k.size.value.Y), k.edges.or(life.Wrap))
	if err != nil {
		return rule, err
	}
	placed, err := rule.In(bounded)
	if err != nil {
		return rule, err
	}
	return c.withTerrain(k, placed)
}
