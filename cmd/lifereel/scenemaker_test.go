package main

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// sceneMaker draws random scenes from the table of keys. A key's example tells it which others the key needs.
type sceneMaker struct {
	table    keyTable
	examples map[string]keyExample
	paths    []string // of the keys to draw from
}

func newSceneMaker() sceneMaker {
	m := sceneMaker{table: readKeyTable(), examples: readKeyExamples()}
	for _, path := range slices.Sorted(maps.Keys(m.table)) {
		if m.table[path].plain && m.examples[path].Needs == "" && len(m.values(path)) > 0 {
			m.paths = append(m.paths, path)
		}
	}
	return m
}

// values returns what a key can be set to, in groups, so that a hundred names do not crowd out two extremes.
func (m sceneMaker) values(path string) [][]any {
	key := m.table[path]
	example := m.examples[path]
	ends := key.ends
	if example.Costly {
		ends = ends[:1]
	}
	groups := [][]any{key.keywords, ends, example.Or}
	if example.Is != nil {
		groups = append(groups, []any{example.Is})
	}
	return slices.DeleteFunc(groups, func(group []any) bool { return len(group) == 0 })
}

// evenly draws a number below n. Rapid's own numbers are mostly small, which would leave out the later keys.
func evenly(t *rapid.T, n int) int {
	number := 0
	for _, bit := range rapid.SliceOfN(rapid.Bool(), 12, 12).Draw(t, "bits") {
		number *= 2
		if bit {
			number++
		}
	}
	return number % n
}

func oneOf[T any](t *rapid.T, options []T) T { return options[evenly(t, len(options))] }

// start returns a small scene with a sequence and three other outputs.
func (m sceneMaker) start(t *rapid.T) sceneTree {
	outputs := []any{oneOf(t, sequenceOutputs)}
	for _, name := range rapid.Permutation(builtInOutputs).Draw(t, "outputs")[:3] {
		outputs = append(outputs, sceneTree{"file": name})
	}
	return sceneTree{
		"version": 1,
		"seed":    []any{sceneTree{"pattern": oneOf(t, []string{"glider", "blinker", "beacon"})}},
		"time":    sceneTree{"to": 4},
		"canvas":  sceneTree{"size": "96x72"},
		"outputs": outputs,
	}
}

// sceneChange sets one key, and those that its example has with it.
type sceneChange struct {
	Path    string
	Value   any
	NewItem bool   // a key of a part, a track or the like goes into a new one
	Within  string // a list, such as "shots" or "outputs", if the change is for the last of those alone
	Toward  any    // if it is set, the key is animated from Value to this
}

func (m sceneMaker) change(t *rapid.T) sceneChange {
	path := oneOf(t, m.paths)
	change := sceneChange{Path: path, Value: oneOf(t, oneOf(t, m.values(path))), NewItem: evenly(t, 2) == 1}
	if evenly(t, 8) == 7 {
		change.Within = oneOf(t, []string{"shots", "panels", "layers", "outputs"})
	}
	if evenly(t, 6) == 5 {
		change.Toward = oneOf(t, oneOf(t, m.values(path)))
	}
	return change
}

// apply returns a copy of a scene with a change.
func (m sceneMaker) apply(original sceneTree, change sceneChange) sceneTree {
	root := deepCopy(original)
	tree := root
	if change.Within != "" {
		tree = m.table.enter(root, change.Within, change.Within)
	}
	if change.Within == "outputs" {
		tree = m.table.enter(tree, "set", "outputs.set")
	}
	if change.NewItem {
		m.addItem(tree, change.Path)
	}
	m.table.setAll(tree, m.examples[change.Path].With)
	m.table.set(tree, change.Path, change.Value)
	if change.Toward != nil {
		m.table.enter(tree, "animate", "animate")[m.pathToLast(tree, change.Path)] = sceneTree{
			"0": change.Value, "0.4s": change.Toward,
		}
	}
	return root
}

// pathToLast returns a key's path, by way of the last item of each list.
func (m sceneMaker) pathToLast(tree sceneTree, path string) string {
	var steps []string
	names := strings.Split(path, ".")
	for _, name := range names[:len(names)-1] {
		steps = append(steps, name)
		section := tree[name]
		if items, isList := section.([]any); isList {
			steps = append(steps, strconv.Itoa(len(items)-1))
			section = items[len(items)-1]
		}
		tree, _ = section.(sceneTree)
	}
	return strings.Join(append(steps, names[len(names)-1]), ".")
}

// addItem adds an empty item to the list of sections that a key is in, if there is one.
func (m sceneMaker) addItem(tree sceneTree, path string) {
	names := strings.Split(path, ".")
	for i, name := range names {
		items, _ := tree[name].([]any)
		if len(items) > 0 && m.table.isList(strings.Join(names[:i+1], ".")) {
			tree[name] = append(items, sceneTree{})
			return
		}
		tree, _ = tree[name].(sceneTree)
	}
}
