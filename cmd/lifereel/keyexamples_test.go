package main

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestEveryKeyHasAnExampleAndEveryExampleAKey(t *testing.T) {
	table, examples := readKeyTable(), readKeyExamples()
	for path, key := range table {
		if key.plain && examples[path].Is == nil {
			t.Errorf("the key %s has no example in testdata/keys.yaml", path)
		}
	}
	for path := range examples {
		if table[path] == nil {
			t.Errorf("testdata/keys.yaml has an example of %s, which is not a key", path)
		}
	}
}

// exampleScene returns an example's scene with some more keys.
func exampleScene(table keyTable, example keyExample, more map[string]any) sceneTree {
	tree := sceneTree{"version": 1}
	file := cmp.Or(example.In, "out.png")
	table.setAll(tree, map[string]any{"time.to": 7, "canvas.size": "96x72", "outputs.file": file})
	table.setAll(tree, example.With)
	table.setAll(tree, more)
	if tree["seed"] == nil {
		tree["seed"] = "r-pentomino"
	}
	return tree
}

// contents renders a scene, and returns what its files hold, whatever their names.
func contents(t *testing.T, folder sceneFolder, tree sceneTree) []string {
	t.Helper()
	text := folder.write(tree)
	made := folder.run("render")
	if made.status != 0 || len(made.files) == 0 {
		t.Fatalf("%s\ngave status %d and %d files:\n%s", text, made.status, len(made.files), made.printed)
	}
	return slices.Sorted(maps.Values(made.files))
}

func TestEveryKeyChangesAnOutput(t *testing.T) {
	Heavy(t)
	table, examples := readKeyTable(), readKeyExamples()
	folder := newSceneFolder(t)
	delete(examples, "version") // it has one value, and no scene is without it
	for _, path := range slices.Sorted(maps.Keys(examples)) {
		t.Run(path, func(t *testing.T) {
			example := examples[path]
			if example.Needs != "" {
				NeedTool(t, example.Needs)
			}
			with := exampleScene(table, example, map[string]any{path: example.Is})
			without := exampleScene(table, example, nil)
			if slices.Equal(contents(t, folder, with), contents(t, folder, without)) {
				t.Errorf("%s changes nothing in\n%s", path, folder.write(with))
			}
		})
	}
}

// If an output held the scene's text or the time of day, every example would pass for that reason alone.
func TestAKeyAtItsDefaultChangesNoOutput(t *testing.T) {
	table := readKeyTable()
	folder := newSceneFolder(t)
	for _, name := range builtInOutputs {
		example := keyExample{In: name}
		with := exampleScene(table, example, map[string]any{"style.gap": 0.1, "time.tempo": 120})
		without := exampleScene(table, example, nil)
		if !slices.Equal(contents(t, folder, with), contents(t, folder, without)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestASceneWithoutItsVersionIsRefused(t *testing.T) {
	folder := newSceneFolder(t)
	folder.write(exampleScene(readKeyTable(), keyExample{}, map[string]any{"version": nil}))
	if got := folder.run("render"); got.status != exitMistake {
		t.Errorf("status %d: %s", got.status, got.printed)
	}
}
