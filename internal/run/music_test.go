package run_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestMain(m *testing.M) { RunSeeded(m) }

func tracksOf(t testing.TB, text string, sets ...string) []MIDITrack {
	t.Helper()
	return ReadMIDI(render(t, text, append(sets, "outputs=a.mid")...).bytes("a.mid")).Tracks[1:]
}

// tune returns the notes that start at each step of 240 ticks.
func tune(tracks []MIDITrack, steps int) []string {
	notes := make([]string, steps)
	for i, track := range tracks {
		for _, n := range track.Notes {
			notes[n.Start/240] += fmt.Sprint(i, ":", n.Key, "/", n.Velocity, " ")
		}
	}
	return notes
}

func TestRepeatingPatternsMakeRepeatingMusic(t *testing.T) {
	for _, tt := range []struct {
		text   string
		period int
	}{
		{"seed: blinker", 2},
		{"seed: glider", 4},
		{"seed: pentadecathlon", 15},
		{"seed: pulsar\nmusic: {tracks: {rhythm: 3 in 8, voices: 1}}", 24},
		{"seed: pulsar\nmusic: {chords: [C, G]}", 96},
		{"seed: acorn\ntime: {restart: 2 bars}", 32},
	} {
		notes := tune(tracksOf(t, tt.text, "time.length=16 bars"), 256)
		if !slices.Equal(notes[1:256-tt.period], notes[1+tt.period:]) || notes[0] == "" {
			t.Errorf("%q does not repeat every %d steps: %q", tt.text, tt.period, notes)
		}
	}
}

func TestDifferentPatternsSoundDifferent(t *testing.T) {
	kindsOfStep := func(notes []string) int { return len(slices.Compact(slices.Sorted(slices.Values(notes[1:])))) }
	var tunes [][]string
	for _, seed := range []string{"blinker", "glider", "gosper-gun", "{soup: {size: 40x40}}"} {
		tracks := tracksOf(t, "seed: "+seed+"\ntime: {length: 8 bars}")
		notes := tune(tracks, 128)
		for _, other := range tunes {
			sharesAStep := slices.ContainsFunc(notes[1:], func(s string) bool { return slices.Contains(other, s) })
			if sharesAStep || kindsOfStep(notes) <= kindsOfStep(other) {
				t.Errorf("%s shares a step with a simpler pattern, or has no more kinds of step", seed)
			}
		}
		tunes = append(tunes, notes)
		bass := tracks[1].Notes
		for i := 4; i < len(bass); i++ {
			if !slices.ContainsFunc(bass[i-4:i], func(n MIDINote) bool { return n.Key != bass[i].Key }) {
				t.Errorf("the bass of %s sticks on one note at step %d", seed, i)
			}
		}
	}
}

func TestTrackKeys(t *testing.T) {
	const blinker = "seed: blinker\ntime: {to: 7}\nmusic: {tracks: {region: [-1, -1, 3, 3], "
	// Each wants a channel, notes as start, end, key and velocity, and controllers as tick, number and value.
	for _, tt := range []struct{ keys, want string }{
		{
			"play: alive, hold: true, range: [C4, E4], voices: all, during: [0, 1 beat]",
			"1 [{0 930 62 72} {240 450 60 72} {240 450 64 72} {720 930 60 72} {720 930 64 72}] []",
		},
		{"pitch: snare, rhythm: X...x..., velocity: 90", "10 [{0 210 38 106} {960 1170 38 90}] []"},
		{
			"pitch: G3, rhythm: 1 in 4, volume: 0.5, pan: left",
			"1 [{0 930 55 72} {960 1890 55 68}] [{0 7 64} {0 10 0}]",
		},
		{"pitch: C4, rhythm: 1 in 8, duration: 1/4t, pan: column", "1 [{0 639 60 72}] [{0 10 64}]"},
		{"mute: true, volume: 90", "0 [] []"},
		{"play: nothing, during: [0, 3/4 beat], cc: {filter: {figure: deaths, range: [10, 20]}}", "1 [] [{0 74 15}]"},
	} {
		track := tracksOf(t, blinker+tt.keys+"}}")[0]
		if got := fmt.Sprint(track.Channel, track.Notes, track.Controls); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.keys, got, tt.want)
		}
	}
	const block = "seed: {cells: 2o$o!}\ntime: {to: 15}\nmusic: {tracks: {hold: true, voices: all, range: [C4, D4]}}"
	held := tracksOf(t, block)[0].Notes
	if got := fmt.Sprint(held); got != "[{0 239 60 72} {0 3810 62 72} {240 3810 60 60}]" {
		t.Errorf("the cells of a block are held as %s", got)
	}
}

func TestAControllerFollowsThePopulation(t *testing.T) {
	r := render(t, "seed: r-pentomino\ntime: {to: 99}\nmusic: {tracks: {cc: {74: population}}}\noutputs: a.mid")
	var populations []int
	for _, cells := range Life().Run(r.seed(), 99) {
		populations = append(populations, len(cells))
	}
	least, most := slices.Min(populations), slices.Max(populations)
	controls := ReadMIDI(r.bytes("a.mid")).Tracks[1].Controls
	if len(controls) < 80 {
		t.Errorf("the controller changes only %d times", len(controls))
	}
	for _, c := range controls {
		want := math.Round(127 * float64(populations[c.Tick/240]-least) / float64(most-least))
		if c.Number != 74 || c.Value != int(want) {
			t.Fatalf("got %+v, want %v", c, want)
		}
	}
}

func TestPictureAndSoundShareOneClock(t *testing.T) {
	const text = "seed: blinker\nmusic: {swing: 0.6, tracks: {pitch: C4}}\noutputs: [a.mid, a.gif]\ncanvas: {cell: 1}\n"
	for _, time := range []string{
		"{to: 23, speed: 2/beat, tempo: 100, fps: 30}",
		"{to: 11, speed: 3/beat, fps: 30, pauses: [{generation: 0, for: 0.3s}, {generation: 5, for: 0.77s}]}",
		"{length: 3 bars, speed: 2/beat, restart: 5 beats, fps: 30}",
		"{to: 7, speed: 2/beat, direction: bounce, fps: 30}",
	} {
		r := render(t, text+"time: "+time)
		var changes, onsets []int
		for frame := range r.job.Frames {
			clock := r.job.Shots[0].Clock
			if frame == 0 || clock.Frame(frame).Generation.Cmp(clock.Frame(frame-1).Generation) != 0 {
				changes = append(changes, frame)
			}
		}
		tempo, _ := r.job.Shots[0].Clock.Tempo.Float64()
		for _, n := range ReadMIDI(r.bytes("a.mid")).Tracks[1].Notes {
			onsets = append(onsets, int(math.Ceil(float64(n.Start)/960*60/tempo*30-0.02)))
		}
		if !slices.Equal(changes, onsets) {
			t.Errorf("%s: the picture changes at frames %v, and notes start at %v", time, changes, onsets)
		}
	}
}

func TestASilentTrackSaysWhy(t *testing.T) {
	const text = "seed: blinker\ntime: {to: 9}\noutputs: a.mid\n"
	for track, want := range map[string]string{
		"region: [9, 9, 2, 2]":              "no cell is born in its region",
		"region: [-1, 0, 1, 1], rhythm: .x": "on the rests",
		"during: [9 bars, 10 bars]":         "ends before its time",
		"chance: 0":                         "chance",
		"mute: true":                        "",
	} {
		got := strings.Join(render(t, text+"music: {tracks: {"+track+"}}").warnings, "")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q", track, got)
		}
	}
}
