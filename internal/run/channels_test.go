package run_test

import (
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestTracksThatDisturbEachOtherGetAWarning(t *testing.T) {
	const bass, kick, knob = "{pitch: C2, channel: 2, ", "{pitch: kick, ", "{play: nothing, channel: 10, "
	tests := []struct{ tracks, want string }{
		{bass + "volume: 0.3}, {channel: 2}", "only one volume"},
		{bass + "volume: 0.3}, {channel: 2, volume: 0.3}", ""},
		{bass + "volume: 0.3, mute: true}, {channel: 2}", ""},
		{bass + "mute: true}, {name: a, channel: 2, pan: left}, {name: b, channel: 2}", `"a" and "b"`},
		{bass + "pan: column}, {channel: 2, pan: column}", "only one pan"},
		{kick + "volume: 0.3, pan: left}, {pitch: snare}", ""},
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
