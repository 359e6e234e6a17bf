package scene

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// list is shots, panels or layers: changes to the scene, which are shown after, beside or over one another. An item
// of one may hold those that come later in that order.
type list struct {
	key, item string // as in "panels" and "panel"
	most      int
	example   string
	scope     scope
	// apart are the scene's keys that are settled outside the items, and so are no part of theirs.
	apart []string
	// ownKeys returns those that an item has besides the scene's.
	ownKeys func() []key
}

// listKeys names the lists, from the outermost in.
var listKeys = []string{"shots", "panels", "layers"}

// items is the kind of a list's value. Each item is read later, as part of the scene that it stands for.
func (l *list) items() kind[[]setting[*yamltree.Node]] {
	return atMost(l.most, l.key, oneOrMore(anything.shaped(l.itemSchema)))
}

// item is one of a list's, and the scene that it stands for.
type item struct {
	number  int // from 0
	written *yamltree.Node
	root    *yamltree.Node
}

// title returns the item's own, or "".
func (i item) title() string {
	if title := i.written.Get("title"); title != nil {
		return drawable(title.Text)
	}
	return ""
}

// expand calls resolve with each item that a document lists. base gives the scene that an item changes, if that is
// not the document's.
func (c *checker) expand(
	d *document, l *list, written []setting[*yamltree.Node], base func(item) *yamltree.Node, resolve func(item),
) {
	c.checkPathsToItems(d, l.key, valuesOf(written))
	for number, setting := range written {
		i := item{number: number, written: setting.value}
		if i.written.Kind != yamltree.Map {
			c.fail(i.written, notAMap(i.written, "write each "+l.item+" as in "+l.example))
			continue
		}
		i.written = c.withKnownKeys(l, i.written)
		from := d.root
		if base != nil {
			from = base(i)
		}
		i.root = c.itemRoot(d, l, from, i)
		resolve(i)
	}
}

// keys returns the names of all that an item may have.
func (l *list) keys() []string {
	shared := func(name string) bool { return slices.Contains(slices.Concat(l.scope.shared, topLevelOnly), name) }
	return append(keyNames(l.ownKeys()), slices.DeleteFunc(sceneKeyNames(), shared)...)
}

// withKnownKeys reports the keys of an item that neither it nor the scene has, and returns it without them.
func (c *checker) withKnownKeys(l *list, written *yamltree.Node) *yamltree.Node {
	known := keyNames(slices.Concat(l.ownKeys(), new(sceneKeys).table()))
	for _, pair := range written.Pairs {
		section, _, _ := strings.Cut(pair.Name, ".")
		if slices.Contains(known, section) {
			continue
		}
		err := c.unknownKey(yamltree.Pair{Name: section, Key: pair.Key, Value: pair.Value}, l.keys())
		if section == "name" {
			err = mistake.From(err).Try("did you mean \"title\"?")
		}
		c.fail(pair.Key, err)
		written = written.With(pair.Key, nil)
	}
	return written
}

// itemRoot returns the scene that an item stands for. One that has an automaton of its own, which can start by
// itself, does not take the first item's seed.
func (c *checker) itemRoot(d *document, l *list, from *yamltree.Node, i item) *yamltree.Node {
	changes := c.changesIn(without(i.written, keyNames(l.ownKeys())...), l.scope)
	root := c.apply(without(withAnimationOf(from, l, i), l.apart...), changes)
	c.refuseOwnMusic(l, from, root)
	// The canvas is shared, so an item's camera cannot displace a key of it.
	root = root.With(yamltree.Text("canvas", root.Place), d.root.Get("canvas"))
	if !d.borrowsSeed || slices.ContainsFunc(changes, changesTo("seed")) || !replacesRule(i.written, root) {
		return root
	}
	rule, _ := c.peekAtRule(root)
	if _, has := defaultSeed(rule); has && rule.Abilities().Automaton {
		return without(root, "seed")
	}
	return root
}

// ownKeysOf reads those that an item has besides the scene's.
func ownKeysOf[K any, P keyed[K]](c *checker, i item) (keys K) {
	for _, k := range P(&keys).table() {
		for _, pair := range i.written.Pairs {
			if pair.Name == k.name {
				k.read(c, pair)
			}
		}
	}
	return keys
}

// isCalled reports whether a step of a path stands for an item: by its position, its name or its title.
func isCalled(written *yamltree.Node, position int, step string) bool {
	return step == strconv.Itoa(position) || nameOf(written) != "" && sameName(nameOf(written), step)
}

func sameName(a, b string) bool { return yamltree.Canonical(a) == yamltree.Canonical(b) }

// nameOf returns the name or the title of an item of any list, or "".
func nameOf(written *yamltree.Node) string {
	for _, key := range []string{"name", "title"} {
		if name := written.Get(key); name != nil {
			return name.Text
		}
	}
	return ""
}

// withFirstSeed lets a scene leave its seed to its shots, panels or layers.
func withFirstSeed(root *yamltree.Node) *yamltree.Node {
	if root.Get("seed") != nil {
		return root
	}
	for _, key := range listKeys {
		items := root.Get(key)
		if items == nil || len(items.Items) == 0 {
			continue
		}
		if seed := withFirstSeed(items.Items[0]).Get("seed"); seed != nil {
			return root.With(yamltree.Text("seed", items.Place), seed)
		}
	}
	return root
}

// changesTo returns a test of whether a change is to a section of the scene.
func changesTo(section string) func(yamltree.Pair) bool {
	return func(change yamltree.Pair) bool { return strings.HasPrefix(change.Name+".", section+".") }
}
