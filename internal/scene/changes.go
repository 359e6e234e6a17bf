package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// A shot, a panel, a layer, a variation and an output's set are each a list of changes to the scene: pairs of a dotted
// path and a value. changesIn reads such a list, and apply makes the tree that it stands for.

// scope is where a list of changes applies. It cannot change the sections and keys that it shares with the rest.
type scope struct {
	shared  []string
	refusal string // a format for the section's name
}

var (
	topLevelOnly = []string{"version", "alt", "vary", "draw", "pick", "outputs"}
	// inRender is the scope of a variation and of an output, which are rendered apart from any other.
	inRender = scope{}
)

// allows reports whether a path may be changed in a scope.
func (c *checker) allows(s scope, path, value *yamltree.Node) bool {
	const hint = "give it at the top level only"
	section, _, _ := strings.Cut(yamltree.Canonical(path.Text), ".")
	switch shared := s.sharedIn(yamltree.Canonical(path.Text), value); {
	case slices.Contains(listKeys, shared):
		c.fail(path, mistake.New(shared+" cannot be listed here",
			"a scene can have shots, a shot panels, and a panel layers, in that order"))
	case shared != "":
		c.fail(path, mistake.Newf(s.refusal, shared).Try(hint))
	case slices.Contains(topLevelOnly, section):
		c.fail(path, mistake.New(section+" cannot be changed here", hint))
	default:
		return true
	}
	return false
}

// sharedIn returns what a change would touch that the scope shares, or "".
func (s scope) sharedIn(path string, value *yamltree.Node) string {
	for _, shared := range s.shared {
		if strings.HasPrefix(path+".", shared+".") {
			return shared
		}
		if rest, below := strings.CutPrefix(shared, path+"."); below && nodeAt(value, rest) != nil {
			return shared
		}
	}
	if animated, found := strings.CutPrefix(path, "animate."); found {
		return s.sharedIn(animated, nil)
	}
	if path != "animate" || value == nil {
		return ""
	}
	for _, pair := range value.Pairs {
		if shared := s.sharedIn(pair.Name, nil); shared != "" {
			return shared
		}
	}
	return ""
}

// changesIn returns those of a map that a scope allows.
func (c *checker) changesIn(written *yamltree.Node, s scope) (changes []yamltree.Pair) {
	if written.Kind != yamltree.Map {
		c.fail(written, notAMap(written, "write it as in {style.palette: ocean}"))
	}
	for _, pair := range written.Pairs {
		if c.allows(s, pair.Key, pair.Value) {
			changes = append(changes, pair)
		}
	}
	return changes
}

// apply returns a tree with some changes made, and without the keys that cannot stand beside them.
func (c *checker) apply(root *yamltree.Node, changes []yamltree.Pair) *yamltree.Node {
	changed := root
	for _, change := range changes {
		changed = c.override(changed, change.Key, change.Value)
	}
	return displace(root, changed)
}

// without returns a map that lacks some keys.
func without(n *yamltree.Node, names ...string) *yamltree.Node {
	for _, name := range names {
		n = n.With(yamltree.Text(name, n.Place), nil)
	}
	return n
}
