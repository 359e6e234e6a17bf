package scene_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/scene"
)

func TestMistakesInTheTimesOfOverlaysAndCameras(t *testing.T) {
	const caption, fade = "overlays: [{text: a}]\n", ": {0s: 0, 1s: 1}}"
	for keys, want := range map[string]string{
		"overlays: [{text: a, during: 4s}]":                                   `needs a start and an end`,
		"overlays: [{text: a, opacity: 2}]":                                   `too large`,
		"camera: {keys: [{width: 9}]}":                                        `does not say when`,
		"camera: {keys: [{at: 1s, generation: 3}]}":                           `cannot both be given`,
		"camera: {keys: [{at: 2s}, {generation: 3}, {at: 1s}]}":               `3:49: this key is not later`,
		"animate: {overlays.0.opacity" + fade:                                 `no overlays to animate`,
		caption + "animate: {overlays.1.opacity" + fade:                       `overlays`,
		caption + "animate: {overlays.0" + fade:                               `leads to a whole item`,
		caption + "animate: {overlays.0.size: {0s: 9}}":                       `cannot be animated`,
		caption + "animate: {overlays.0.at: {0s: [0, 0], 1s: [1, 1]}}":        `text is a caption`,
		caption + "layers: [{animate: {overlays.0.opacity" + fade + "}]":      `all the layers share`,
		"overlays: [{axes: true}]\nanimate: {overlays.0.place: {0s: center}}": `place does nothing for axes`,
	} {
		text := strings.NewReader("version: 2\nseed: block\n" + keys)
		_, err := scene.Load(t.Context(), scene.Request{Source: "-", Stdin: text, OutDir: t.TempDir()})
		if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%s\ngives %v, want %s", keys, err, want)
		}
	}
}
