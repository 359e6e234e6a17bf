package scene

import (
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// itemsOf returns the items of a list, or a single value as one.
func itemsOf(n *yamltree.Node) []*yamltree.Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == yamltree.List:
		return n.Items
	}
	return []*yamltree.Node{n}
}

// nodeAt returns the value at a dotted path of keys, or nil.
func nodeAt(n *yamltree.Node, path string) *yamltree.Node {
	for key := range strings.SplitSeq(path, ".") {
		n = n.Get(key)
	}
	return n
}

// withNodeAt replaces the value at a dotted path that has one, or removes it if value is nil.
func withNodeAt(n *yamltree.Node, path string, value *yamltree.Node) *yamltree.Node {
	key, rest, nested := strings.Cut(path, ".")
	if nested {
		value = withNodeAt(n.Get(key), rest, value)
	}
	return n.With(yamltree.Text(key, n.Place), value)
}

// valueAt returns the value at a dotted path, or nil.
func valueAt(path string, n *yamltree.Node, varied []yamltree.Pair) *yamltree.Node {
	path = yamltree.Canonical(path)
	if value := (&yamltree.Node{Pairs: varied}).Get(path); value != nil {
		return value
	}
	for step := range strings.SplitSeq(path, ".") {
		i, err := strconv.Atoi(step)
		if n != nil && err == nil && i >= 0 && i < len(n.Items) {
			n = n.Items[i]
		} else {
			n = n.Get(step)
		}
	}
	return n
}

// inWords joins the single values inside a value.
func inWords(n *yamltree.Node) string {
	texts := []string{n.Text}
	for _, item := range n.Items {
		texts = append(texts, inWords(item))
	}
	for _, pair := range n.Pairs {
		texts = append(texts, inWords(pair.Value))
	}
	return strings.Trim(strings.Join(texts, "_"), "_")
}

// listNode returns a list of some items.
func listNode(place mistake.Place, items ...*yamltree.Node) *yamltree.Node {
	return &yamltree.Node{Kind: yamltree.List, Place: place, Items: items}
}
