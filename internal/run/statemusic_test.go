package run_test

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// firstTrack returns the first track of a scene that has only one, whose columns from x = 0 are C4, D4, E4 and on.
func firstTrack(t *testing.T, text, keys string) (MIDITrack, *rendered) {
	t.Helper()
	const format = "music: {key: C major, tracks: [{region: [0, 0, 5, 1], range: [C4, G4], voices: all, %s}]}\n"
	r := render(t, text+fmt.Sprintf(format, keys)+"outputs: a.mid")
	return ReadMIDI(r.bytes("a.mid")).Tracks[1], r
}

func TestATrackHearsCellsEnterAndLeaveItsState(t *testing.T) {
	const step, c, d, e, f, g = 240, 60, 62, 64, 65, 67
	const fading = "rule: /2/4\nseed: {cells: o!, at: [2, 0]}\ntime: {to: 3}\n"
	const colours = "rule: QuadLife\nseed: {cells: AD$2A!, at: [0, 0]}\ntime: {to: 1}\n"
	tests := []struct {
		text, keys string
		want       []onset
	}{
		{wire, "state: head, pitch: column", []onset{{0, d}, {step, e}, {2 * step, f}, {3 * step, g}}},
		{wire, "state: 1, play: deaths, pitch: column", []onset{{step, d}, {2 * step, e}, {3 * step, f}}},
		{wire, "state: tail, play: alive, pitch: age", []onset{{0, c}, {step, c}, {2 * step, c}, {3 * step, c}}},
		{wire, "state: head, hold: true, pitch: column", []onset{{0, d}, {step, e}, {2 * step, f}, {3 * step, g}}},
		{sickRow, "state: well, play: deaths, pitch: column", []onset{{0, c}, {step, d}, {2 * step, e}}},
		{fading, "state: 3, pitch: column", []onset{{2 * step, e}}},
		{colours, "state: 4, play: alive, pitch: column", []onset{{0, d}, {step, d}}},
	}
	for _, tt := range tests {
		track, _ := firstTrack(t, tt.text, tt.keys)
		var got []onset
		for _, note := range track.Notes {
			got = append(got, onset{note.Start, note.Key})
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.keys, got, tt.want)
		}
	}
}

func TestAControllerFollowsAState(t *testing.T) {
	// In the region, 3, 2 and then 1 cells are well.
	track, _ := firstTrack(t, sickRow, "cc: {filter: well}")
	var got []int
	for _, control := range track.Controls {
		got = append(got, control.Value)
	}
	if want := []int{127, 64, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTracksThatCannotHearAnAutomatonSayWhatToWrite(t *testing.T) {
	r := render(t, wire+"outputs: a.mid")
	if !r.warned(`"births" is silent after the seed`) || !r.warned(`"deaths" is silent`) || !r.warned("{state: head}") {
		t.Errorf("the warnings are %q", r.warnings)
	}
	if _, r := firstTrack(t, wire, "state: head"); r.warnings != nil {
		t.Errorf("a track with a state has the warnings %q", r.warnings)
	}
}
