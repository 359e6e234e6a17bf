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
	ruleFlag     = "--rule"
)

func flagPlace(flag, value string) mistake.Place {
	return mistake.Place{File: flag, Text: value, Column: 1, Width: utf8.RuneCountInString(value)}
}

// applySet applies one "key.path=value" from the command line.
func (c *checker) applySet(root *yamltree.Node, assignment string) *yamltree.Node {
	path, value := c.parseSet(assignment)
	if value == nil {
		return root
	}
	name := yamltree.Canonical(path.Text)
	vary := root.Get("vary")
	if varied, ok := strings.CutPrefix(name, "vary."); ok {
		vary = vary.With(yamltree.Text(varied, path.Place), merged(nil, "", value))
	} else if vary.Get(name) != nil { // a key that is set no longer varies
		vary = vary.With(path, c.onlyVaried(yamltree.Pair{Name: name, Key: path, Value: vary.Get(name)}, value))
	} else {
		return c.override(root, path, value)
	}
	return root.With(yamltree.Text("vary", path.Place), vary)
}

// parseSet returns the two sides of an assignment. The value is nil if a mistake leaves none.
func (c *checker) parseSet(assignment string) (path, value *yamltree.Node) {
	left, right, ok := strings.Cut(assignment, "=")
	whole := flagPlace(overrideFile, assignment)
	if !ok || strings.TrimSpace(right) == "" {
		err := mistake.New("expected a key and a value", "write it as in style.palette=ocean")
		c.failAt(whole, err)
		return nil, nil
	}
	pathPlace := whole
	pathPlace.Width = utf8.RuneCountInString(left)
	valuePlace := whole
	valuePlace.Column = pathPlace.Width + 2
	valuePlace.Width = utf8.RuneCountInString(right)
	value, mistakes := yamltree.ParseValue(right, valuePlace)
	c.mistakes = append(c.mistakes, mistakes...)
	return yamltree.Text(strings.TrimSpace(left), pathPlace), value
}

// override returns root with a value at a dotted path. Maps merge, while lists, the seed and a
// whole rule are replaced. A null value removes the key.
func (c *checker) override(root, path, value *yamltree.Node) *yamltree.Node {
	v := newValue{value, path.Place, c.noteDefaultsOf(root.Get("version"))}
	result, err := v.setBelow(root, "", strings.Split(path.Text, "."))
	if err != nil {
		c.fail(path, err)
		return root
	}
	return result
}

// newValue is what an override sets, with the place for any key that it has to add on the way.
type newValue struct {
	value *yamltree.Node
	place mistake.Place
	notes noteDefaults
}

// setBelow sets a path below n, which is the value of the key called name and may be nil.
func (v newValue) setBelow(n *yamltree.Node, name string, path []string) (*yamltree.Node, error) {
	n, err := v.readyForChange(n, name, path)
	if err != nil {
		return nil, err
	}
	if len(path) == 0 {
		return merged(n, name, v.value), nil
	}
	if name == "animate" { // whose keys are whole paths
		path = []string{strings.Join(path, ".")}
	}
	step := path[0]
	n = v.inFull(n, name, step)
	if n == nil || n.Kind != yamltree.List {
		childName := yamltree.Canonical(step)
		child, err := v.setBelow(inherited(n, name, childName), childName, path[1:])
		return n.With(yamltree.Text(step, v.place), child), err
	}
	index, err := itemIndex(n, name, step)
	if err != nil {
		return nil, err
	}
	list := *n
	list.Items = slices.Clone(n.Items)
	list.Items[index], err = v.setBelow(n.Items[index], name+" item", path[1:])
	if list.Items[index] == nil {
		list.Items = slices.Delete(list.Items, index, index+1)
	}
	return &list, err
}

// readyForChange writes out a rule that is given by its name, if only a part of it is to be set.
func (v newValue) readyForChange(n *yamltree.Node, name string, path []string) (*yamltree.Node, error) {
	switch {
	case name != "rule":
		return n, nil
	case len(path) == 0:
		return ruleForMap(n, v.value)
	}
	return ruleForPath(n, path)
}

// inFull writes out a value that was left to its default or written short, so that a path can step into it.
func (v newValue) inFull(n *yamltree.Node, name, step string) *yamltree.Node {
	_, err := strconv.Atoi(step)
	isPosition := err == nil && !slices.Contains([]string{"cc", "near", "states"}, name) // whose keys may be numbers
	switch {
	case n == nil && name == "tracks":
		return v.notes.tracksAt(v.place)
	case n == nil:
		return nil
	case n.Kind != yamltree.List && (isPosition || name == "tracks"):
		return listNode(n.Place, n)
	case n.Kind == yamltree.Scalar && (name == "seed" || name == "seed item"):
		return asPart(n)
	}
	return n
}

// asPart returns the part that a plain word stands for.
func asPart(word *yamltree.Node) *yamltree.Node {
	return new(yamltree.Node).With(yamltree.Text("pattern", word.Place), word)
}

// itemIndex finds an item of a list by its position, its name or its title.
func itemIndex(list *yamltree.Node, listName, step string) (int, error) {
	var names []string
	for i, item := range list.Items {
		if isCalled(item, i, step) {
			return i, nil
		}
		if name := nameOf(item); name != "" {
			names = append(names, name)
		}
	}
	if len(list.Items) == 1 && len(names) == 0 {
		return 0, mistake.New(listName+" has only one item, and so no "+mistake.Quote(step), "positions count from 0")
	}
	hint := "use " + suggest.Or(append(names, fmt.Sprintf("a position from 0 to %d", len(list.Items)-1)))
	if _, notNumber := strconv.Atoi(step); notNumber != nil {
		hint = suggest.Hint(step, names, hint)
	}
	return 0, mistake.New(listName+" is a list, with no item "+mistake.Quote(step), hint)
}

// inherited returns the value of a key of a map called name, for a new one to merge with. A curve is replaced whole.
func inherited(n *yamltree.Node, name, key string) *yamltree.Node {
	if name == "animate" {
		return nil
	}
	return n.Get(key)
}

func merged(old *yamltree.Node, name string, value *yamltree.Node) *yamltree.Node {
	switch {
	case value.Kind == yamltree.Null:
		return nil
	case old == nil || old.Kind != yamltree.Map || value.Kind != yamltree.Map || strings.HasPrefix(name, "seed"):
		return value
	case name == "rule" && isWholeRule(value):
		return value
	}
	for _, pair := range value.Pairs {
		old = old.With(pair.Key, merged(inherited(old, name, pair.Name), pair.Name, pair.Value))
	}
	return old
}
