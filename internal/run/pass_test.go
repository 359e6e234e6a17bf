package run_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// A listener is heard only if it runs with none before it, so each pass over the run is heard as one stage.
func TestOutputsShareOneSurveyAndOnePass(t *testing.T) {
	const text = `version: 1
seed: acorn
time: {to: 99}
canvas: {size: 320x240}
overlays: [{text: "{births} born"}, {plot: population}]
outputs: [a.gif, a.mid, a.csv, a.rle]`
	var lock sync.Mutex
	var stages []string
	var options run.Options
	options.Progress = func(stage string, _, _ int) {
		lock.Lock()
		defer lock.Unlock()
		if stage != replay.Analysing {
			stages = slices.Compact(append(stages, stage))
		}
	}
	request := scene.Request{Source: "-", Stdin: strings.NewReader(text), OutDir: t.TempDir()}
	project := Must(scene.Load(t.Context(), request))
	err := run.Each(t.Context(), project, options, func(ctx context.Context, j *run.Job) error {
		_, err := j.Render(ctx)
		return err
	})
	if err != nil || !slices.Equal(stages, []string{"measuring", "drawing"}) {
		t.Errorf("the stages were %q, and the error %v", stages, err)
	}
}
