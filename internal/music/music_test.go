package music_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/music"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

// compose returns the seconds at which the first track has notes, and the warnings.
func compose(t *testing.T, keys string) (starts []float64, warnings []string) {
	t.Helper()
	text := "version: 1\noutputs: a.mid\nmusic: {tracks: [{name: drum, play: births, pitch: snare}]}\n" + keys
	request := scene.Request{Source: "-", Stdin: strings.NewReader(text), OutDir: t.TempDir()}
	p := Must(plan.New(t.Context(), Must(scene.Load(t.Context(), request)).First(), plan.Options{}))
	runs := []*replay.Cursor{replay.NewCursor(p.Shots[0].Lead().Source, life.Options{})}
	score, warnings, err := music.Compose(t.Context(), p, runs, nil)
	Must(0, err)
	for _, note := range score.Notes(0) {
		starts = append(starts, note.Start)
	}
	return starts, warnings
}

func TestBirthsSoundWhenTheirGenerationComes(t *testing.T) {
	// Three cells in an L gain a fourth, and stay as a block.
	const preblock = "seed: {cells: 2o$o!}\n"
	for keys, want := range map[string][]float64{
		"seed: blinker\ntime: {to: 3, speed: 2}":                                   {0, 0.5, 1, 1.5},
		"seed: blinker\ntime: {to: 2, speed: 2, pauses: {generation: 1, for: 1s}}": {0, 0.5, 2},
		preblock + "time: {to: 3, speed: 2}":                                       {0, 0.5},
		preblock + "time: {length: 4s, speed: 2, restart: 2s}":                     {0, 0.5, 2, 2.5},
	} {
		if got, _ := compose(t, keys); !slices.Equal(got, want) {
			t.Errorf("%q has notes at %v, want %v", keys, got, want)
		}
	}
}

func TestSilenceIsExplained(t *testing.T) {
	for keys, want := range map[string]string{
		"seed: block\ntime: {from: 1, to: 9}": `track "drum" is silent`,
		// Diehard's last cells die at generation 130, and a bar has 16.
		"seed: diehard\ntime: {to: 399}": "stops changing in bar 9",
	} {
		if _, warnings := compose(t, keys); len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("%q gives %q, want %q", keys, warnings, want)
		}
	}
}
