package scene_test

import (
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/mistake"
)

func TestMistakesInSolids(t *testing.T) {
	inFolder(t)
	const tower = "style: {solid: history}\n"
	for text, want := range map[string]string{
		"style: {depth: 2}":                                      "without style.solid",
		"camera: {tilt: 20}":                                     "without style.solid",
		"animate: {camera.turn: {0s: 0, 1s: 9}}":                 "without style.solid",
		"style: {solid: history, shape: blob}":                   "cannot have this shape",
		"style: {solid: history, trail: 3}":                      "its own trail",
		"style: {solid: height, glow: 0.3}":                      "has no glow",
		"style: {solid: height, pens: [red]}":                    "pens cannot draw",
		"style: {solid: height, grid: true}":                     "no grid",
		"style: {solid: height, spacetime: true}":                "cannot be a solid",
		"style: {solid: height, depth: 0}":                       "depth must be",
		"layers: [{}, {style.solid: height}]":                    "all or none",
		"outputs: a.stl":                                         "needs a solid",
		tower + "camera: {tilt: 90}":                             "from 0 to 85",
		tower + "camera: {fit: moving}":                          "only goes round",
		tower + "overlays: [{axes: true}]":                       "flat picture",
		tower + "outputs: [{file: a.png, base: 2mm}]":            "without an .stl",
		tower + "outputs: [{file: a.stl, cell: 3}]":              "with its unit",
		tower + "layers: [{}, {}]\noutputs: a.stl":               "model-{layer}.stl",
		tower + "panels: [{}, {}]\noutputs: a.stl":               "cannot hold panels",
		tower + "animate: {style.solid: {0: height, 3: height}}": "cannot be animated",
	} {
		_, err := tryLoad("version: 2\nseed: glider\n" + text)
		if err == nil || !strings.Contains(mistake.Report(err), want) {
			t.Errorf("%s gives %v, want %q", text, mistake.Report(err), want)
		}
	}
}
