package run_test

import (
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestTracksThatDisturbEachOtherGetAWarning(t *testing.T) {
	const kick, knob = "{pitch: kick, ", "{play: nothing, channel: 10, "
	tests := []struct{ tracks, want string }{
		{kick + "volume: 0.3}, {pitch: snare}", "only one volume"},
		{kick + "volume: 0.3}, {pitch: snare, volume: 0.3}", ""},
		{kick + "volume: 0.3, mute: true}, {pitch: snare}", ""},
		{kick + "mute: true}, {pitch: snare, pan: left}, {pitch: clap}", `"acoustic snare" and "hand clap"`},
		{kick + "pan: column}, {pitch: snare, pan: column}", "only one pan"},
		{kick + "cc: {filter: births}}, {pitch: snare}", "only one filter"},
		{kick + "cc: {20: births}}, {pitch: snare, cc: {20: deaths}}", "only one controller 20"},
		{kick + "cc: {filter: births}}, {pitch: snare, cc: {filter: births}}", ""},
		{kick + "volume: 0.3}, " + knob + "cc: {filter: births}}", ""},
		{kick + "volume: 0.3}, " + knob + "cc: {volume: births}}", "only one volume"},
		{kick + "volume: 0.3}, {pitch: C4}", ""},
	}
	for _, tt := range tests {
		r := Must(plan(t, "seed: blinker\ntime: {to: 3}\noutputs: a.mid\nmusic: {tracks: ["+tt.tracks+"]}", 1))
		if got := strings.Join(r.warnings, "\n"); !strings.Contains(got, tt.want) || tt.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", tt.tracks, got, tt.want)
		}
	}
}
