package scene_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestShotsPanelsAndLayersNestAndEachChangesTheScene(t *testing.T) {
	inFolder(t)
	piece := load(t, `
style: {gap: 0.1}
layers: [{title: a}, {title: b, style.gap: 0.4}]
shots:
  - {seed: glider, style.gap: 0.2, panels: [{}, {style.gap: 0.3}]}
  - {layers: [{title: c}]}`)
	var got []string
	for _, shot := range piece.Shots {
		for _, panel := range shot.Panels {
			for _, layer := range panel.Layers {
				got = append(got, fmt.Sprint(layer.Name, layer.Style.Gap, " ", layer.Source.Seed.Population()))
			}
		}
	}
	if want := "a0.2 5, b0.4 5, a0.3 5, b0.4 5, c0.1 5"; strings.Join(got, ", ") != want {
		t.Errorf("got %v", got)
	}
}

func TestAPathOfAnimateLeadsIntoOneItem(t *testing.T) {
	inFolder(t)
	const scene = `
seed: glider
layers: [{title: a}, {title: b}]
animate: {layers.b.style.glow: {0: 0, 9: 1}, layers.0.opacity: {0: 0.5, 9: 1}}`
	layers := load(t, scene).Shots[0].Panels[0].Layers
	got := fmt.Sprint(len(layers[0].Styles.Curves), len(layers[1].Styles.Curves),
		layers[0].Layering.First().Opacity, layers[1].Layering.First().Opacity)
	if got != "0 1 0.5 1" {
		t.Errorf("got %s", got)
	}
}

func TestSetReplacesACurveOrFixesItsValue(t *testing.T) {
	inFolder(t)
	const scene = "seed: glider\nanimate: {style.glow: {0: 0.1, 9: 1}}"
	for set, want := range map[string]string{
		"title=a":                     "0.1 [2]",
		"animate.style.glow={5: 0.3}": "0.3 [1]",
		"style.glow=0.7":              "0.7 []",
		"animate.style.glow=null":     "0 []",
	} {
		layer := load(t, scene, set).FirstLayer()
		keys := []int{}
		for _, curve := range layer.Styles.Curves {
			keys = append(keys, len(curve.Keys))
		}
		if got := fmt.Sprint(layer.Style.Glow, keys); got != want {
			t.Errorf("%s: got %s", set, got)
		}
	}
}

func TestMistakesInComposingPointAtTheirLines(t *testing.T) {
	inFolder(t)
	for text, want := range map[string]string{
		"shots:\n- panels:\n  - layers:\n    - {style.shape: cirlce}":   `6:21: unknown shape "cirlce"`,
		"shots: [{canvas.size: 9x9}]":                                   "3:10: all the shots share one canvas",
		"shots: [{time: {fps: 9}}]":                                     "all the shots share one time.fps",
		"shots: [{fade: 1s}]":                                           "this is the first",
		"shots: [{continue: true}]":                                     "nothing to continue",
		"shots: [{}, {style.background: transparent}]":                  "every shot is transparent, or none",
		"shots: [{}]\nsheet: {generations: 0..3}":                       "cannot go with shots",
		"layers: [{panels: [{}]}]":                                      "panels cannot be listed here",
		"layers: [{style: {background: red}}]":                          "all the layers share one style.background",
		"layers: [{animate: {style.background: {0: red}}}]":             "all the layers share one style.background",
		"layers: [{blend: add}]\noutputs: [a.pdf]":                      "3:18: ",
		"shots: [{}, {continues: true}]":                                `did you mean "continue"`,
		"layers: [{name: a}]":                                           `did you mean "title"`,
		"layers: [{}]\noutputs: ['{layers}.png']":                       "write {layer} for a file of each",
		"opacity: 0.5":                                                  "belongs",
		"outputs: ['{shot}.png']":                                       "the scene has none",
		"layers: [{}]\noutputs: [{file: a.png, plate: true}]":           "a plate is a picture of one layer",
		"animate: {rule: {0: Life, 9: Seeds}}":                          "shots",
		"animate: {style.font: {0: a.ttf}}":                             "shots",
		"animate: {style.glwo: {0: 1}}":                                 `did you mean "glow"`,
		"animate: {style: {glow: {0: 1}}}":                              "join the parts of a key with dots",
		"animate: {style.glow: 1}":                                      "expected moments",
		"animate: {style.glow: {0s: 0, 4s: 2}}":                         "3:35: ",
		"animate: {style.glow: {4s: 0, 1 bar: 1}}":                      "3:31: this key is not later",
		"animate: {style.glow: {figure: birth, range: [0, 1]}}":         `did you mean "births"`,
		"animate: {style.shape: {figure: births, range: [blob, blob]}}": "a figure can drive only",
		"animate: {style.glow: {0: 1}}\nstyle: {pens: red}":             "style.pens and style.glow",
		"animate: {style.background: {0: red, 1: transparent}}":         "only part of the time",
		"animate: {layers.pink.opacity: {0: 1}}\nlayers: [{title: a}]":  `no item "pink"`,
		"animate: {opacity: {0: 1}}":                                    "belongs to a layer",
	} {
		_, err := tryLoad("version: 1\nseed: glider\n" + text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %q", text, err, want)
		}
	}
}

func TestTooManyViewsAreRefusedBeforeAnyIsResolved(t *testing.T) {
	inFolder(t)
	many := func(count int) string { return "[" + strings.Repeat("{}, ", count) + "]" }
	text := fmt.Sprintf("version: 1\nseed: glider\nshots: %s\npanels: %s\nlayers: %s", many(200), many(64), many(16))
	if _, err := tryLoad(text); err == nil || !strings.Contains(err.Error(), "204800 views") {
		t.Errorf("got %v", err)
	}
}
