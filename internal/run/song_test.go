package run_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

const band = `
music:
  chords: [Am, F, G]
  tracks:
    - {name: lead, voices: 1..3, velocity: 40..120, rhythm: 5 in 7, chance: 0.8, cc: {filter: births}}
    - {name: pad, pitch: age, hold: true, during: [[0, 9], [1 bar, 3 bars]]}
    - {name: sweep, playhead: true, duration: 3 beats}
animate: {music.tracks.pad.volume: {0s: 0, 5s: 1}}
outputs: a.mid
`

func TestShotsThatContinuePlayOneLongRun(t *testing.T) {
	const shots = "shots: [{time.to: %d}, {continue: true, time.to: %d}, {continue: true, time.to: %d}]"
	for _, c := range []struct {
		seed, speed string
		ends        [3]int
	}{
		{"r-pentomino", "8", [3]int{6, 28, 59}},
		{"glider", "8", [3]int{6, 28, 59}},
		{"pulsar", "3", [3]int{3, 10, 20}},
		{"acorn", "30", [3]int{40, 99, 199}}, // these end between steps
	} {
		base := fmt.Sprintf("seed: %s\ntime: {speed: %s, to: %d}%s", c.seed, c.speed, c.ends[2], band)
		want := ReadMIDI(render(t, base).bytes("a.mid"))
		got := ReadMIDI(render(t, base+fmt.Sprintf(shots, c.ends[0], c.ends[1], c.ends[2])).bytes("a.mid"))
		for i, track := range want.Tracks {
			if i > 0 && len(track.Notes) == 0 || !slices.Equal(got.Tracks[i].Notes, track.Notes) {
				t.Errorf("%s: track %d plays %v, want %v", c.seed, i, got.Tracks[i].Notes, track.Notes)
			}
		}
		if !reflect.DeepEqual(got.Tracks[1], want.Tracks[1]) || got.Tracks[0].End != want.Tracks[0].End {
			t.Errorf("%s: the controllers or the length differ", c.seed)
		}
	}
}

// pulse has a note on every beat, in each of two tracks.
const pulse = `
seed: blinker
time: {speed: 1/beat, length: 1 bar}
music: {tracks: [{name: high, pitch: C5}, {name: low, pitch: C3}]}
outputs: a.mid
`

func beatsOf(track MIDITrack) (beats []int) {
	for _, note := range track.Notes {
		beats = append(beats, note.Start/960)
	}
	return beats
}

func TestTracksPlayWhenTheyAreToldTo(t *testing.T) {
	const three = "shots: [{}, {continue: true, %s}, {continue: true}]"
	for _, c := range []struct{ keys, set, want string }{
		{fmt.Sprintf(three, "music.only: [Low]"), "", "[0 1 2 3 8 9 10 11]"},
		{fmt.Sprintf(three, "music.only: []"), "", "[0 1 2 3 8 9 10 11]"},
		{fmt.Sprintf(three, "time.tempo: 77"), "during=[[1, 2], 7..8]", "[1 2 7 8]"},
		{fmt.Sprintf(three, "title: B"), "during=[3 beats, 6 beats]", "[3 4 5]"},
		{fmt.Sprintf(three, "music.tracks.high.during: [1 beat, 2 beats]"), "", "[0 1 2 3 5 8 9 10 11]"},
		{fmt.Sprintf(three, "title: B"), "rhythm=x..", "[0 3 6 9]"},
		{fmt.Sprintf(three, "music.tracks.high.rhythm: x.."), "rhythm=x..", "[0 3 4 7 10]"},
		{fmt.Sprintf(three, "time.generation: 3"), "", "[0 1 2 3 5 6 7 8]"},
		{"animate: {music.tracks.high.chance: {0s: 0, 2 beats: 1, ease: cut}}", "", "[2 3]"},
	} {
		var sets []string
		if c.set != "" {
			sets = append(sets, "music.tracks.high."+c.set)
		}
		r := render(t, pulse+c.keys, sets...)
		if got := fmt.Sprint(beatsOf(ReadMIDI(r.bytes("a.mid")).Tracks[1])); got != c.want || r.warnings != nil {
			t.Errorf("%s with %q plays on %s and warns %q, want %s", c.keys, c.set, got, r.warnings, c.want)
		}
	}
}

func TestShotsWithoutMusicRestBesideListedTracks(t *testing.T) {
	const film = "seed: blinker\ntime: {speed: 1/beat, length: 2 beats}\noutputs: a.mid\nshots: [{}, {%s}, {}]"
	for keys, want := range map[string]string{"music.tracks: {pitch: C4}": "[2 3]", "music.key: D": "[0 1 2 3 4 5]"} {
		got := slices.Compact(beatsOf(ReadMIDI(render(t, fmt.Sprintf(film, keys)).bytes("a.mid")).Tracks[1]))
		if fmt.Sprint(got) != want {
			t.Errorf("%s plays on %v, want %s", keys, got, want)
		}
	}
}

func valueAt(track MIDITrack, controller, tick int) int {
	value := -1
	for _, c := range track.Controls {
		if c.Number == controller && c.Tick <= tick {
			value = c.Value
		}
	}
	return value
}

func TestAnimatedTracksReturnToTheirOwnValues(t *testing.T) {
	r := render(t, pulse+`
shots:
  - title: a
    animate:
      music.tracks.high.volume: {0s: 0, 1 bar: 100}
      music.tracks.high.pan: {0s: left, 1 bar: right}
      music.tracks.high.velocity: {0s: 20, 1 bar: 100}
      music.tracks.high.cc.filter: {0s: 10, 1 bar: 50}
      music.tracks.high.cc.1: {0s: 100, 1 bar: 0}
  - {title: b, continue: true}
`, "music.tracks.high.cc.modulation=33", "music.tracks.high.velocity=77", "outputs=[a.mid, '{shot}-alone.mid']")
	track := ReadMIDI(r.bytes("a.mid")).Tracks[1]
	wanted := map[int][3]int{7: {0, 50, 100}, 10: {0, 64, 64}, 74: {10, 30, 127}, 1: {100, 50, 33}}
	for controller, want := range wanted {
		got := [3]int{valueAt(track, controller, 0), valueAt(track, controller, 1920), valueAt(track, controller, 3840)}
		if got != want {
			t.Errorf("controller %d is %v, want %v", controller, got, want)
		}
	}
	var velocities []int
	for _, note := range track.Notes {
		velocities = append(velocities, note.Velocity)
	}
	if want := []int{20, 40, 60, 80, 77, 77, 77, 77}; !slices.Equal(velocities, want) {
		t.Errorf("the velocities are %v, want %v", velocities, want)
	}
	alone := ReadMIDI(r.bytes("b-alone.mid")).Tracks[1]
	if fmt.Sprint(beatsOf(alone), alone.Controls, alone.End) != "[0 1 2 3] [{0 1 33}] 3840" {
		t.Errorf("the second shot alone is %v", alone)
	}
}

func TestAShotAloneHasItsNotesInTheSong(t *testing.T) {
	r := render(t, "seed: acorn\ntime: {length: 1 bar}"+band+"shots: [{}, {continue: true}, {continue: true}]",
		"outputs=[a.mid, 'part{shot}.mid']")
	var want []MIDINote
	for _, note := range ReadMIDI(r.bytes("a.mid")).Tracks[1].Notes {
		if note.Start/3840 == 1 {
			note.Start, note.End = note.Start-3840, min(note.End-3840, 3840)
			want = append(want, note)
		}
	}
	got := ReadMIDI(r.bytes("part2.mid")).Tracks[1].Notes
	if len(want) == 0 || len(got) < len(want) || !slices.Equal(got[len(got)-len(want):], want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMistakesInSongs(t *testing.T) {
	for keys, want := range map[string]string{
		"shots: [{music.only: [hihg]}]":                                   "the tracks are high, low",
		"animate: {music.tracks.mid.volume: {0s: 1}}":                     `no item "mid"`,
		"animate: {music.tracks.low.rhythm: {0s: x.}}":                    "shots",
		"animate: {music.tracks.low.cc: {0s: 1}}":                         "cc.filter",
		"animate: {music.tracks.low.cc.filter: {0s: 128}}":                "127",
		"animate: {music.tracks.low.cc.wah: {0s: 1}}":                     "unknown controller",
		"panels: [{}]\nanimate: {panels.0.music.tracks.low.pan: {0s: 0}}": "share one music",
	} {
		if _, err := scene.Load(t.Context(), requestFor(pulse+keys, t.TempDir())); !errorSays(err, want) {
			t.Errorf("%s gives %v, want %q", keys, err, want)
		}
	}
	_, err := plan(t, pulse+"shots: [{}, {music.tracks.low.pitch: kick}]", 1)
	if !errorSays(err, "drums in only some") {
		t.Errorf("a track that becomes drums gives %v", err)
	}
}

func leftSide(wav []byte) (samples []float64) {
	for data := wav[44:]; len(data) > 0; data = data[4:] {
		samples = append(samples, float64(int16(binary.LittleEndian.Uint16(data)))/32768)
	}
	return samples
}

func TestSoundLoopsIntoWhatWouldFollow(t *testing.T) {
	const piece = `
seed: r-pentomino
time: {length: 1.5s}
music: {tracks: {velocity: 40, region: [-9, -9, 18, 18]}}
outputs: [a.wav, a.mid]`
	plain, looped := render(t, piece), render(t, piece, "time.loop_fade=0.5s")
	loop, long := leftSide(looped.bytes("a.wav")), leftSide(render(t, piece, "time.length=6s").bytes("a.wav"))
	if len(loop) != len(leftSide(plain.bytes("a.wav"))) || !bytes.Equal(plain.bytes("a.mid"), looped.bytes("a.mid")) {
		t.Fatal("the loop changes the length, or the MIDI file")
	}
	for i, got := range loop {
		sin, cos := math.Sincos(math.Pi / 2 * min(float64(i)/22050, 1))
		if want := sin*long[i] + cos*long[len(loop)+i]; math.Abs(got-want) > 1e-4 {
			t.Fatalf("sample %d is %f, want %f", i, got, want)
		}
	}
}

func TestLightsKeepToTheNotesAcrossTempos(t *testing.T) {
	const film = `
seed: block
time: {speed: 1/beat, length: 3 beats, fps: 10}
canvas: {size: 32x32}
music: {tracks: {play: alive, rhythm: .x., duration: 1/16}}
outputs: "%04d.png"
shots: [{time.tempo: 100}, {time.tempo: 50}, {time.tempo: 150, continue: true}]
`
	dark, lit := render(t, film), render(t, film, "overlays=[{notes: true}]")
	var got strings.Builder
	for frame := range 66 {
		if Apart(dark.frame(frame).At(14, 14), lit.frame(frame).At(14, 14)) > 1 {
			fmt.Fprint(&got, frame, " ")
		}
	}
	// The notes are at 0.6, 3 and 5.8 seconds, and light their cells for half a second.
	for _, want := range []string{"6 7 8 9 10 ", " 30 31 32 33 34 ", " 58 59 60 61 62 "} {
		if !strings.Contains(got.String(), want) || len(strings.Fields(got.String())) > 18 {
			t.Fatalf("the lit frames are %s", &got)
		}
	}
}
