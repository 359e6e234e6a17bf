package plan_test

import (
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/plan"
)

func TestAnOverlayThatIsNeverSeenHasOneWarning(t *testing.T) {
	const shots = "\nshots: [{}, {continue: true}]"
	for keys, want := range map[string]string{
		"overlays: [{text: a, during: [1s, 9s]}]": "",
		"overlays: [{text: a, during: [2s, 9s]}]": "overlay 1 never shows: " +
			"the piece runs from generation 0 to 7, and lasts 2 s",
		"overlays: [{text: a, during: [2s, 9s]}]" + shots:                    "",
		"overlays: [{text: a, during: 0}]\noutputs: [a.png]" + shots:         "",
		"overlays: [{text: a, during: 15}]\noutputs: ['{shot}.gif']" + shots: "",
		"overlays: [{text: a, during: [4s, 9s]}]" + shots: "overlay 1 never shows: " +
			"no shot that has it comes to its during",
		"shots: [{}, {overlays: [{text: a, during: [2s, 4s]}]}]": "shot 2: overlay 1 never shows: " +
			"the shot runs from generation 0 to 7, and lasts 2 s",
		"camera: {region: [0, 0, 4, 4]}\noverlays: [{arrow: [9, 9]}]" + shots: "shot 2: overlay 1 is out of view, " +
			"which is [0, 0, 4, 4]",
	} {
		var got []string
		warn := func(message string) { got = append(got, message) }
		Must(planOf(t, "seed: blinker\ntime: {speed: 4, length: 2s}\n"+keys, plan.Options{Warn: warn}))
		if strings.Join(got, "\n") != want {
			t.Errorf("%s\ngives %q, want %q", keys, got, want)
		}
	}
}
