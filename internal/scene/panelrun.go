package scene

import (
	"slices"

	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// replacesRule reports whether an item, whose scene is root, has a rule with other states than the page's.
func replacesRule(written, root *yamltree.Node) bool {
	if root.Get("rule").Get("changes") != nil {
		return written.Get("rule").Get("states") != nil
	}
	return slices.ContainsFunc(written.Pairs, changesTo("rule"))
}

// keysOfRun reads only what a run depends on.
func (c *checker) keysOfRun(root *yamltree.Node) *sceneKeys {
	k := new(sceneKeys)
	for _, key := range k.table() {
		for _, pair := range root.Pairs {
			if pair.Name == key.name && changesRun(pair) {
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
	rule, known := c.chooseRule(k, c.validParts(k.seed.value), life.Rule{})
	c.mistakes = c.mistakes[:mistakes]
	c.warnings = c.warnings[:warnings]
	return rule, known
}

// pageSource returns the run that a document's own style, overlays and music are checked against. If the first panel
// or layer has an automaton it is that one's, since they may name its states.
func (c *checker) pageSource(d *document) seededRun {
	l, items := panelList, d.keys.panels.value
	if !d.keys.panels.given() {
		l, items = layerList, d.keys.layers.value
	}
	if len(items) > 0 && items[0].value.Kind == yamltree.Map {
		first := c.itemRoot(d, l, d.root, item{written: items[0].value})
		if rule, known := c.peekAtRule(first); !known || rule.Abilities().Automaton {
			return c.resolveSeed(first, c.keysOfRun(first), d.continues)
		}
	}
	return c.resolveSeed(d.root, &d.keys, d.continues)
}
