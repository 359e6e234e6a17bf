package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// sceneKey is what the schema says of one key.
type sceneKey struct {
	section  bool  // it can hold keys
	list     bool  // it can hold a list of sections
	plain    bool  // it can hold something other than keys
	keywords []any // the words and names that it offers
	ends     []any // the least and the most that it can be
}

// keyTable holds every key by its path, such as seed.soup.size. A * stands for a name of the user's choice.
type keyTable map[string]*sceneKey

func readKeyTable() keyTable {
	var root jsonschema.Schema
	Must(0, json.Unmarshal(Must(scene.Schema()), &root))
	table := keyTable{}
	table.addKeysOf(&root, "")
	return table
}

func (table keyTable) addKeysOf(section *jsonschema.Schema, prefix string) {
	for name, value := range section.Properties {
		if name == yamltree.Canonical(name) {
			table[prefix+name] = new(sceneKey)
			table.addForms(prefix+name, value)
		}
	}
}

// addForms notes each way in which a key's value can be written.
func (table keyTable) addForms(path string, value *jsonschema.Schema) {
	key := table[path]
	switch {
	case value.AnyOf != nil:
		for _, form := range value.AnyOf {
			table.addForms(path, form)
		}
	case value.Properties != nil:
		key.section = true
		table.addKeysOf(value, path+".")
	case value.Items != nil && holdsKeys(value.Items):
		key.list = true
	default:
		key.plain = true
		key.keywords = slices.Concat(key.keywords, value.Enum, value.Examples)
		if value.Minimum != nil && value.Maximum != nil {
			key.ends = []any{int(*value.Minimum), int(*value.Maximum)}
		}
		if value.AdditionalProperties != nil {
			for _, form := range value.AdditionalProperties.AnyOf {
				table.addKeysOf(form, path+".*.")
			}
		}
	}
}

func holdsKeys(value *jsonschema.Schema) bool {
	return value.Properties != nil || slices.ContainsFunc(value.AnyOf, holdsKeys)
}

// keyExample is an entry of testdata/keys.yaml, which explains the fields.
type keyExample struct {
	Is     any
	With   map[string]any
	In     string
	Or     []any
	Costly bool
	Needs  string
}

func readKeyExamples() (examples map[string]keyExample) {
	text := Must(os.ReadFile(filepath.Join(Root(), "cmd", "lifereel", "testdata", "keys.yaml")))
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	Must(0, decoder.Decode(&examples))
	return examples
}

// sceneTree is a scene, or a section of one, as JSON has it.
type sceneTree = map[string]any

func deepCopy[T any](value T) (copied T) {
	Must(0, json.Unmarshal(Must(json.Marshal(value)), &copied))
	return copied
}

// setAll sets some keys, each section before the keys in it.
func (table keyTable) setAll(tree sceneTree, values map[string]any) {
	for _, path := range slices.Sorted(maps.Keys(values)) {
		table.set(tree, path, values[path])
	}
}

// set gives a key a value, or removes it if the value is nil. In a list of sections it changes the last.
func (table keyTable) set(tree sceneTree, path string, value any) {
	names := strings.Split(strings.ReplaceAll(path, "*", "filter"), ".")
	for i, name := range names[:len(names)-1] {
		tree = table.enter(tree, name, strings.Join(names[:i+1], "."))
	}
	name := names[len(names)-1]
	items, _ := tree[name].([]any)
	_, wholeList := value.([]any)
	switch {
	case value == nil:
		delete(tree, name)
	case table.isList(path) && !wholeList:
		tree[name] = withLast(items, deepCopy(value))
	default:
		tree[name] = deepCopy(value)
	}
}

// enter returns the section under a name, which takes the place of any plain value there.
func (table keyTable) enter(tree sceneTree, name, path string) sceneTree {
	value := tree[name]
	items, _ := value.([]any)
	if len(items) > 0 {
		value = items[len(items)-1]
	}
	section, ok := value.(sceneTree)
	if !ok {
		section = sceneTree{}
	}
	tree[name] = section
	if table.isList(path) {
		tree[name] = withLast(items, section)
	}
	return section
}

func (table keyTable) isList(path string) bool { return table[path] != nil && table[path].list }

// withLast replaces the last item of a list, or gives an empty list its first.
func withLast(items []any, last any) []any { return append(items[:max(len(items)-1, 0)], last) }
