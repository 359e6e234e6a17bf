package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// ruleCalled returns the rule that a source plainly names. The hundreds of unlisted names are left out, since
// such a word is more likely a slip for a pattern's name.
func ruleCalled(word string) (life.Rule, bool) {
	rule, err := life.ParseRule(word)
	isListed := slices.ContainsFunc(ruleNames(), func(name string) bool {
		return suggest.Fold(name) == suggest.Fold(word)
	})
	return rule, err == nil && (isListed || rule.Abilities().Automaton || strings.Contains(word, "/"))
}

// openRule returns the scene of a rule alone, if it can start by itself, or else says how to use it.
func (c *checker) openRule(written string, rule life.Rule) (*yamltree.Node, error) {
	if _, starts := defaultSeed(rule); !starts || !rule.Abilities().Automaton {
		return nil, mistake.New(mistake.Quote(written)+" is a rule, and needs cells to start from",
			"name a pattern in its place, and add --set "+mistake.Quote("rule="+written)+
				"; or write rule: "+written+" in a scene that has a seed")
	}
	word := func(text string) *yamltree.Node { return yamltree.Text(text, mistake.Place{File: written}) }
	var empty *yamltree.Node
	root := empty.With(word("version"), word("2")).With(word("rule"), word(written))
	speed := "600" // in 20 seconds, Langton's ant reaches its highway
	if rule.Abilities().FillsSpace {
		speed = "25"
	}
	root = root.With(word("time"), empty.With(word("speed"), word(speed)).With(word("length"), word("20s")))
	if rule.Abilities().FillsSpace && rule.World() == (life.World{}) {
		root = root.With(word("world"), empty.With(word("size"), word("160x90")))
	}
	c.name = strings.ToLower(NameOfRule(rule))
	return root, nil
}
