package scene_test

import (
	"strings"
	"testing"
)

func TestMistakesInOverlaysSheetsAndPanelsAreNamed(t *testing.T) {
	inFolder(t)
	for text, want := range map[string]string{
		`overlays: [{text: "{generaton}"}]`:           "did you mean {generation}",
		`overlays: [{text: {generation}}]`:            "needs quotes",
		`overlays: [{text: "{seed.soup.seed}"}]`:      "not a key that this scene gives",
		`overlays: [{text: a, at: [1, 1]}]`:           "write label instead",
		`overlays: [{label: a}]`:                      "no cell to stand at",
		`overlays: [{text: a, axes: true}]`:           "both text and axes",
		`overlays: [{axes: true, place: top}]`:        "place does nothing for axes",
		`overlays: [{box: [0, 0, 1, 1], at: [0, 0]}]`: "at does nothing",
		`overlays: [{color: red}]`:                    "draws nothing",
		`overlays: [{plot: popluation}]`:              `"population"`,
		`overlays: [{text: a, during: [5, 1]}]`:       "ends before it starts",
		`overlays: [{text: a, size: 9000}]`:           "pixels high",
		`sheet: {columns: 2}`:                         "no generations",
		`sheet: {generations: 0..3, blank: [7]}`:      "7 is not on the sheet",
		`sheet: {generations: 0..1e12}`:               "more than 1024",
		`panels: [{time: {to: 5}}]`:                   "share one time",
		`panels: [{compare: true}, {}]`:               "this is the first",
		`panels: [{}, {titel: x}]`:                    `"title"`,
		`outputs: [{file: a.png, pages: true}]`:       "only one .pdf",
	} {
		if _, err := tryLoad("version: 1\nseed: block\n" + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
