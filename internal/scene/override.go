package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// What a place's File says for values from the command line.
const (
	overrideFile = "--set"
	outputFlag   = "-o"
)

func flagPlace(flag, value string) mistake.Place {
	return mistake.Place{File: flag, Text: value, Column: 1, Width: utf8.RuneCountInString(value)}
}

// applySet applies one "key.path=value" from the command line.
func (c *checker) applySet(root *yamltree.Node, assignment string) *yamltree.Node {
	path, text, ok := strings.Cut(assignment, "=")
	keyPlace := flagPlace(overrideFile, assignment)
	if !ok || strings.TrimSpace(text) == "" {
		c.mistakes = append(c.mistakes, mistake.At(keyPlace, mistake.New("expected a key and a value", "write it as in style.palette=ocean")))
		return root
	}
	valuePlace := keyPlace
	keyPlace.Width = utf8.RuneCountInString(path)
	valuePlace.Column, valuePlace.Width = keyPlace.Width+2, utf8.RuneCountInString(text)
	value, mistakes := yamltree.ParseValue(text, valuePlace)
	if c.mistakes = append(c.mistakes, mistakes...); value == nil {
		return root
	}
	key, vary := yamltree.Text(strings.TrimSpace(path), keyPlace), root.Get("vary")
	if varied, ok := strings.CutPrefix(yamltree.Canonical(key.Text), "vary."); ok {
		return root.With(yamltree.Text("vary", keyPlace), vary.With(yamltree.Text(varied, keyPlace), merged(nil, "", value)))
	}
	if vary.Get(yamltree.Canonical(key.Text)) != nil { // a key that is set no longer varies
		return root.With(yamltree.Text("vary", keyPlace), vary.With(key, &yamltree.Node{Kind: yamltree.List, Place: value.Place, Items: []*yamltree.Node{value}}))
	}
	return c.override(root, key, value)
}

// override returns root with a value at a dotted path. Maps merge, while lists and the seed are
// replaced. A null value removes the key.
func (c *checker) override(root, path, value *yamltree.Node) *yamltree.Node {
	result, err := overridden(root, "", strings.Split(path.Text, "."), path.Place, value)
	if err != nil {
		c.fail(path, err)
		return root
	}
	return result
}

// overridden sets a path below n, which is the value of the key called name and may be nil.
func overridden(n *yamltree.Node, name string, path []string, place mistake.Place, value *yamltree.Node) (*yamltree.Node, error) {
	if len(path) == 0 {
		return merged(n, name, value), nil
	}
	step := path[0]
	_, notNumber := strconv.Atoi(step)
	switch {
	case n == nil && name == "tracks":
		n = defaultTracks(place)
	case n != nil && n.Kind != yamltree.List && (notNumber == nil && name != "cc" || name == "tracks"):
		n = &yamltree.Node{Kind: yamltree.List, Place: n.Place, Items: []*yamltree.Node{n}}
	case n != nil && n.Kind == yamltree.Scalar && (name == "seed" || name == "seed item"):
		n = asLayer(n)
	}
	if n == nil || n.Kind != yamltree.List {
		child, err := overridden(n.Get(yamltree.Canonical(step)), yamltree.Canonical(step), path[1:], place, value)
		return n.With(yamltree.Text(step, place), child), err
	}
	index, err := itemIndex(n, name, step)
	if err != nil {
		return nil, err
	}
	list := *n
	list.Items = slices.Clone(n.Items)
	if list.Items[index], err = overridden(n.Items[index], name+" item", path[1:], place, value); list.Items[index] == nil {
		list.Items = slices.Delete(list.Items, index, index+1)
	}
	return &list, err
}

// asLayer returns the layer that a plain word stands for.
func asLayer(word *yamltree.Node) *yamltree.Node {
	return new(yamltree.Node).With(yamltree.Text("pattern", word.Place), word)
}

// itemIndex finds an item of a list by its position or by its name.
func itemIndex(list *yamltree.Node, listName, step string) (int, error) {
	var names []string
	for i, item := range list.Items {
		name := item.Get("name")
		if step == strconv.Itoa(i) || name != nil && strings.EqualFold(name.Text, step) {
			return i, nil
		}
		if name != nil {
			names = append(names, name.Text)
		}
	}
	if len(list.Items) == 1 && len(names) == 0 {
		return 0, mistake.New(listName+" has only one item, and so no "+mistake.Quote(step), "positions count from 0")
	}
	hint := "use " + suggest.Or(append(names, fmt.Sprintf("a position from 0 to %d", len(list.Items)-1)))
	return 0, mistake.New(listName+" is a list, with no item "+mistake.Quote(step), suggest.Hint(step, names, hint))
}

func merged(old *yamltree.Node, name string, value *yamltree.Node) *yamltree.Node {
	switch {
	case value.Kind == yamltree.Null:
		return nil
	case old == nil || old.Kind != yamltree.Map || value.Kind != yamltree.Map || strings.HasPrefix(name, "seed"):
		return value
	}
	for _, pair := range value.Pairs {
		old = old.With(pair.Key, merged(old.Get(pair.Name), pair.Name, pair.Value))
	}
	return old
}
