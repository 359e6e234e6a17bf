package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// panelRoot returns the scene that a panel stands for. One that has an automaton of its own, which can start by
// itself, does not take the first panel's seed.
func (c *checker) panelRoot(d *document, written *yamltree.Node) *yamltree.Node {
	changes := c.changesIn(without(written, "compare"), inPanel)
	root := c.apply(without(d.root, "panels", "sheet", "music"), changes)
	if !d.borrowsSeed || slices.ContainsFunc(changes, changing("seed")) || !replacesRule(written, root) {
		return root
	}
	rule, _ := c.peekAtRule(root)
	if _, has := defaultSeed(rule); has && rule.Abilities().Automaton {
		return without(root, "seed")
	}
	return root
}

// replacesRule reports whether a panel, whose scene is root, has a rule with other states than the page's.
func replacesRule(written, root *yamltree.Node) bool {
	if root.Get("rule").Get("changes") != nil {
		return written.Get("rule").Get("states") != nil
	}
	return slices.ContainsFunc(written.Pairs, changing("rule"))
}

// changing returns a test of whether a change is to a section of the scene.
func changing(section string) func(yamltree.Pair) bool {
	return func(change yamltree.Pair) bool { return strings.HasPrefix(change.Name+".", section+".") }
}

// keysOfRun reads only what a run depends on.
func (c *checker) keysOfRun(root *yamltree.Node) *sceneKeys {
	k := new(sceneKeys)
	for _, key := range k.table() {
		for _, pair := range root.Pairs {
			if pair.Name == key.name && redrawsSoups(pair) {
				key.read(c, pair)
			}
		}
	}
	return k
}

// peekAtRule returns a scene's rule, and false if it is in doubt. Its mistakes are left for its own turn.
func (c *checker) peekAtRule(root *yamltree.Node) (life.Rule, bool) {
	mistakes := len(c.mistakes)
	warnings := len(c.warnings)
	k := c.keysOfRun(root)
	rule, known := c.chooseRule(k, c.validParts(k.seed.value))
	c.mistakes = c.mistakes[:mistakes]
	c.warnings = c.warnings[:warnings]
	return rule, known
}

// pageSource returns the run that a document's own style, overlays and music are checked against. If the first panel
// has an automaton it is that panel's, since they may name its states.
func (c *checker) pageSource(d *document) replay.Source {
	if panels := d.keys.panels.value; len(panels) > 0 && panels[0].value.Kind == yamltree.Map {
		first := c.panelRoot(d, panels[0].value)
		if rule, known := c.peekAtRule(first); !known || rule.Abilities().Automaton {
			return c.resolveSeed(first, c.keysOfRun(first))
		}
	}
	return c.resolveSeed(d.root, &d.keys)
}
