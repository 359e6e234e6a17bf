package scene_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

// wantSameKeys checks that overrides turn one scene into another.
func wantSameKeys(t *testing.T, before, after string, sets ...string) {
	t.Helper()
	const sequence = "outputs=f%d.png" // which has a fingerprint
	got, err := tryLoad("version: 1\n"+before, append(sets, sequence)...)
	if err != nil {
		t.Errorf("%q with %q: %v", before, sets, err)
	} else if got.Fingerprint == nil || !bytes.Equal(got.Fingerprint, load(t, after, sequence).Fingerprint) {
		t.Errorf("%q with %q is not %q", before, sets, after)
	}
}

func TestAnOverrideReplacesAKeyThatCannotStandBesideIt(t *testing.T) {
	inFolder(t)
	const keys = "keys: [{generation: 0}]"
	for _, scope := range []struct {
		path, scene string
		pairs       []string
	}{
		{"time", "seed: block\ntime: {%s}", []string{"generation: 3|from: 1", "generation: 3|to: 9"}},
		{"time", "seed: block\ntime: {speed: 2, %s}", []string{"to: 3|length: 2s", "generation: 3|length: 2s"}},
		{"camera", "seed: block\ncanvas: {size: 9x9}\ncamera: {%s}", []string{
			keys + "|region: [0, 0, 4, 4]", keys + "|fit: all", keys + "|scale: fill", keys + "|padding: 2",
			keys + "|follow: true", "fit: all|follow: [1, 0]", "fit: all|region: [0, 0, 4, 4]",
		}},
		{"style", "seed: block\nstyle: {%s}", []string{
			"pens: [red]|palette: ink", "pens: [red]|glow: 1", "shape: blob|gap: 0.5", "spacetime: true|color_by: heat",
			"color_by: state|span: 3", "color_by: neighbors|trail: 3", "color_by: fate|curve: log",
		}},
		{"seed", "seed: {at: [1, 1], %s}", []string{"pattern: block|cells: o!", "soup: {size: 4x4}|text: A"}},
		{"music.tracks.a", "seed: block\nmusic: {tracks: [{name: b}, {name: a, %s}]}", []string{
			"play: nothing|voices: 2", "play: nothing|pitch: row", "play: nothing|range: [C3, C4]",
			"play: nothing|rhythm: x.", "play: nothing|chance: 0.5", "play: nothing|hold: true",
			"play: nothing|duration: 1/8", "play: nothing|velocity: 9", "play: nothing|instrument: harp",
			"play: nothing|playhead: true", "play: births|pitch: age", "hold: true|duration: 1/8",
			"pitch: C4|range: [C3, C4]", "instrument: drums|range: [C3, C4]", "instrument: snare|pitch: row",
			"pitch: snare|instrument: harp",
		}},
		{"overlays.0", "seed: block\noverlays: [{color: red, %s}]", []string{
			"text: a|plot: births", "legend: true|axes: true", "text: a|box: [0, 0, 1, 1]",
		}},
	} {
		for _, pair := range scope.pairs {
			a, b, _ := strings.Cut(pair, "|")
			wantMistake(t, fmt.Sprintf(scope.scene, a+", "+b), ".")
			for old, set := range map[string]string{a: b, b: a} {
				assignment := scope.path + "." + strings.Replace(set, ": ", "=", 1)
				wantSameKeys(t, fmt.Sprintf(scope.scene, old), fmt.Sprintf(scope.scene, set), assignment)
			}
		}
	}
}

func TestDisplacedKeysTakeTheirDependants(t *testing.T) {
	inFolder(t)
	const block = "seed: block\n"
	wantSameKeys(t, block+"style: {pens: [red], pen_width: 1}", block+"style: {palette: ink}", "style.palette=ink")
	wantSameKeys(t, "seed: {text: A, height: 9}", "seed: {pattern: block}", "seed.pattern=block")
	wantSameKeys(t, block, "seed: {cells: o!}", "seed.cells=o!")
	wantSameKeys(t, "seed: [glider, block]", "seed: [{cells: o!}]", "seed.0=null", "seed.0.cells=o!")
	wantSameKeys(t, block+"camera: {fit: moving}", block+"camera: {}\ncanvas: {cell: 2}", "canvas.cell=2")
	wantSameKeys(t, block+"canvas: {size: 9x9}\ncamera: {scale: fill}",
		block+"canvas: {cell: 2}\ncamera: {}", "canvas.cell=2")
}

func TestKeysThatCanStandTogetherStay(t *testing.T) {
	inFolder(t)
	const style, track = "seed: block\nstyle: {%s}", "seed: block\nmusic: {tracks: [{%s}]}"
	for _, c := range []struct{ scene, path, old, set string }{
		{style, "style", "color_by: neighbors", "span: 3"},
		{style, "style", "color_by: heat", "trail: 0"},
		{style, "style", "color_by: heat", "spacetime: false"},
		{style, "style", "gap: 0.3", "shape: blob"},
		{track, "music.tracks.0", "voices: 2", "play: deaths"},
		{track, "music.tracks.0", "duration: 1/8", "hold: false"},
		{track, "music.tracks.0", "range: [C3, C4]", "pitch: column"},
		{track, "music.tracks.0", "instrument: drums", "pitch: snare"},
	} {
		assignment := c.path + "." + strings.Replace(c.set, ": ", "=", 1)
		wantSameKeys(t, fmt.Sprintf(c.scene, c.old), fmt.Sprintf(c.scene, c.old+", "+c.set), assignment)
	}
	wantMistake(t, "seed: block", "cannot both", "music.tracks.0.play=nothing", "music.tracks.0.voices=2")
	wantMistake(t, "seed: block\ncanvas: {cell: 2}\npanels: [{camera.fit: moving}]", "cannot both")
}

func TestVariationsAndOutputsReplaceKeysToo(t *testing.T) {
	inFolder(t)
	const start = "seed: block\nmusic: {tracks: [{name: a, voices: 3}]}\n"
	for _, text := range []string{
		"vary: {music.tracks.a.play: [nothing, deaths]}",
		"outputs: {file: a.mid, set: {music.tracks.a.play: nothing}}",
	} {
		if track := load(t, start+text).Shots[0].Music.Tracks[0]; track.Voices != 0 {
			t.Errorf("%s leaves %d voices", text, track.Voices)
		}
	}
}
