package scene

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// Draft is the text of a scene that is being edited, with its lines ending in LF. It may have mistakes. Its methods
// change only the bytes that they must.
type Draft string

func (d Draft) tree() (*yamltree.Node, error) {
	root, mistakes := yamltree.Parse("the scene", string(d))
	return root, mistakes.Err()
}

func (d Draft) holding(root *yamltree.Node) (Draft, error) {
	text, err := yamltree.Patch(string(d), root)
	return Draft(text), err
}

// With returns the draft with some overrides, as --set takes them.
func (d Draft) With(sets ...string) (Draft, error) {
	written, err := d.tree()
	if err != nil {
		return d, err
	}
	c := &checker{request: Request{Sets: sets}, source: newSource()}
	root := withoutEmptied(written, c.applyFlags(written))
	if err := c.mistakes.Err(); err != nil {
		return d, err
	}
	if nodeAt(root, "camera.keys") != nil && nodeAt(written, "camera.keys") == nil {
		root = withoutCellSizes(root)
	}
	return d.holding(root)
}

// withoutEmptied returns a changed tree without the sections that have lost their last key. Empty music still plays.
func withoutEmptied(before, after *yamltree.Node) *yamltree.Node {
	for _, pair := range after.Pairs {
		isEmpty := pair.Value.Kind == yamltree.Map && len(pair.Value.Pairs) == 0
		if isEmpty && pair.Name != "music" && !yamltree.Equal(pair.Value, before.Get(pair.Name)) {
			after = without(after, pair.Name)
		}
	}
	return after
}

// withoutCellSizes returns a scene whose outputs give no canvas.cell, which would undo what its camera's keys frame.
func withoutCellSizes(root *yamltree.Node) *yamltree.Node {
	outputs := root.Get("outputs")
	if outputs == nil {
		return root
	}
	mended := func(output *yamltree.Node) *yamltree.Node {
		if set := output.Get("set"); set.Get("canvas.cell") != nil {
			return withoutEmptied(output, withNodeAt(output, "set", without(set, "canvas.cell")))
		}
		return output
	}
	return withNodeAt(root, "outputs", mapped(mended(outputs), mended))
}

// mapped returns a copy of a list or a map, with a function applied to each value in it.
func mapped(n *yamltree.Node, change func(*yamltree.Node) *yamltree.Node) *yamltree.Node {
	n = new(*n)
	n.Items, n.Pairs = slices.Clone(n.Items), slices.Clone(n.Pairs)
	for i, item := range n.Items {
		n.Items[i] = change(item)
	}
	for i, pair := range n.Pairs {
		n.Pairs[i].Value = change(pair.Value)
	}
	return n
}

// Values returns each of the draft's on one line, by its dotted path. Lists are not entered.
func (d Draft) Values() map[string]string {
	values := map[string]string{}
	var add func(prefix string, n *yamltree.Node)
	add = func(prefix string, n *yamltree.Node) {
		for _, pair := range n.Pairs {
			values[prefix+pair.Name] = pair.Value.Flow()
			add(prefix+pair.Name+".", pair.Value)
		}
	}
	if root, _ := d.tree(); root != nil { // a draft with mistakes has what can be read
		add("", root)
	}
	return values
}

// Merged returns another's later version of a base, with the draft's own changes to that base. Where both changed one
// key, theirs stands, and its path is among the lost.
func (d Draft) Merged(base, theirs Draft) (merged Draft, lost []string, err error) {
	var trees [3]*yamltree.Node
	for i, text := range []Draft{base, d, theirs} {
		if trees[i], err = text.tree(); err != nil {
			return theirs, nil, err
		}
	}
	merged, err = theirs.holding(mergeTrees(trees[0], trees[1], trees[2], "", &lost))
	return merged, lost, err
}

func mergeTrees(base, ours, theirs *yamltree.Node, path string, lost *[]string) *yamltree.Node {
	isMap := func(n *yamltree.Node) bool { return n == nil || n.Kind == yamltree.Map }
	switch {
	case yamltree.Equal(ours, base) || yamltree.Equal(ours, theirs):
		return theirs
	case yamltree.Equal(theirs, base):
		return ours
	case ours == nil || theirs == nil || !isMap(base) || !isMap(ours) || !isMap(theirs) || path == ".seed":
		*lost = append(*lost, strings.TrimPrefix(path, "."))
		return theirs
	}
	merged := theirs
	for i, pair := range slices.Concat(theirs.Pairs, ours.Pairs) {
		if name := pair.Name; i < len(theirs.Pairs) || theirs.Get(name) == nil {
			value := mergeTrees(base.Get(name), ours.Get(name), theirs.Get(name), path+"."+name, lost)
			merged = merged.With(pair.Key, value)
		}
	}
	return merged
}

// Portable returns the draft with a whole path for each file that it names from a folder, so that a copy of it finds
// them from anywhere.
func (d Draft) Portable(dir string, isInput func(path string) bool) (Draft, error) {
	root, err := d.tree()
	if err != nil {
		return d, err
	}
	var located func(n *yamltree.Node) *yamltree.Node
	located = func(n *yamltree.Node) *yamltree.Node {
		path, err := filepath.Abs(filepath.Join(dir, localPath(n.Text)))
		if n.Kind == yamltree.Scalar && err == nil && isInput(path) {
			return yamltree.Text(filepath.ToSlash(path), n.Place)
		}
		return mapped(n, located)
	}
	return d.holding(located(root))
}

// openDraft returns the tree of a request that has one. Its source says only what it is called, and where its files
// are.
func (c *checker) openDraft() *yamltree.Node {
	base := filepath.Base(c.label)
	c.name = strings.TrimSuffix(base, filepath.Ext(base))
	c.dir = filepath.Dir(c.label)
	return c.parse([]byte(*c.request.Draft))
}

// DraftOf returns the scene that a request's source stands for, however many mistakes that has, and whether the source
// is a file of that text. A pattern file is named as the request names it.
func DraftOf(ctx context.Context, request Request) (draft Draft, isFile bool, err error) {
	c := &checker{ctx: ctx, request: request, homes: allHomes(), source: newSource()}
	root, err := c.open()
	switch {
	case err != nil:
		return "", false, err
	case c.text != "" || root == nil || root.Kind == yamltree.Null:
		return Draft(c.text), c.inputs != nil, nil
	case c.impliedVersion != nil && c.inputs != nil:
		root = sceneAround("file", yamltree.Text(filepath.ToSlash(c.inputs[0]), root.Place))
	case c.impliedVersion != nil:
		root = sceneAround("cells", yamltree.Text(c.patternText, root.Place))
	}
	text, err := root.YAML()
	return Draft(text), false, err
}
