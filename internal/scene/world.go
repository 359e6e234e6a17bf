package scene

import (
	"image"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

type worldKeys struct {
	size     setting[image.Point]
	edges    setting[life.Edges]
	infinite bool
}

func (k *worldKeys) table() []key {
	edges := choice("kind of edges", map[string]life.Edges{
		"wrap": life.Wrap, "dead": life.Dead, "klein": life.Klein, "cross": life.Cross, "sphere": life.Sphere,
	})
	return []key{
		required(k.size.key("size", size, "The world's size in cells, such as 64x36.")),
		k.edges.key("edges", edges, "What lies beyond the edges."),
	}
}

var world = either(scalar(parseInfinite), section[worldKeys]())

func parseInfinite(text string) (worldKeys, error) {
	if yamltree.Canonical(text) != "infinite" {
		return worldKeys{}, mistake.New("unknown world "+mistake.Quote(text),
			"write infinite, or a size as in {size: 64x36}")
	}
	return worldKeys{infinite: true}, nil
}

// place returns a rule in the world that the keys describe.
func (k *worldKeys) place(rule life.Rule) (life.Rule, error) {
	if k.infinite {
		return rule.In(life.World{})
	}
	bounded, err := life.NewWorld(int64(k.size.value.X), int64(k.size.value.Y), k.edges.or(life.Wrap))
	if err != nil {
		return rule, err
	}
	return rule.In(bounded)
}
