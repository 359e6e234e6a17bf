package scene_test

import (
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/mistake"
)

func TestMistakesInMusic(t *testing.T) {
	const oneNote = "MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60MTrk\x00\x00\x00\x08\x00\x90\x3c\x64\x60\xff\x2f\x00"
	const stamped = "seed: {midi: a.mid, stamp: glider}\n"
	inFolder(t, "a.mid", oneNote)
	for text, want := range map[string]string{
		"music: {tracks: {degrees: [1, 5]}}":                        "without pitch: root",
		"music: {tracks: {pitch: chord, voices: 2}}":                "cannot both",
		"music: {tracks: {pitch: chord, range: [C4, D4]}}":          "widen the range",
		"music: {tracks: {pitch: kick, follow: key}}":               "cannot both",
		"music: {tracks: {pitch: root, instrument: drums}}":         "cannot both",
		"music: {tracks: {reverb: 1, cc: {reverb: 3}}}":             "cannot both",
		"music: {tracks: {step: 1/1024}}":                           "a step must be",
		"music: {audio: missing.wav}":                               "missing.wav",
		"shots: [{music.audio: a.wav}]":                             "share one music.audio",
		"animate: {style.glow: {figure: loudness, range: [0, 1]}}":  "the scene has none",
		"overlays: [{notes: true, tracks: [birth]}]":                `did you mean "births"`,
		"overlays: [{notes: true, names: [a]}]":                     "names: true",
		"overlays: [{axes: true, tracks: [births]}]":                "without notes",
		"outputs: [{file: a.midi, tail: wrap}]":                     "no sound to wrap",
		"outputs: [{file: a.midi, bits: 24}]":                       "without a .wav",
		"outputs: [{file: a.gif, tail: 1s}]":                        "without a .wav or .mid",
		"outputs: ['{track}.gif']":                                  "not music",
		"time: {loop_fade: 1s}\noutputs: [{file: a.wav, tail: 1s}]": "cannot both",
		"seed: {midi: a.mid}":                                       "nothing to paste",
		"seed: {stamp: glider}":                                     "without midi",
		"seed: {midi: a.mid, stamp: glider, track: kick}":           "its tracks are track 1",
		"seed: {midi: a.mid, stamp: glider, at: [0, 0]}":            "cannot both",
		stamped + "world: {size: 2x2}":                              "does not fit",
		stamped + "time: {direction: reverse}":                      "cannot go back",
		stamped + "time: {to: loop}":                                "cannot end at",
		stamped + "outputs: a.mid":                                  "would overwrite the input",
	} {
		if !strings.HasPrefix(text, "seed") {
			text = "seed: glider\n" + text
		}
		_, err := tryLoad("version: 2\n" + text)
		if err == nil || !strings.Contains(mistake.Report(err), want) {
			t.Errorf("%s gives %v, want %q", text, mistake.Report(err), want)
		}
	}
}
