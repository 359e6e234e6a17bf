package run_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

func TestMain(m *testing.M) { RunSeeded(m) }

func tracksOf(t testing.TB, text string, sets ...string) []MIDITrack {
	t.Helper()
	return ReadMIDI(render(t, text, append(sets, "outputs=a.mid")...).bytes("a.mid")).Tracks[1:]
}

// someTrack is a track's keys, and what they should mean.
type someTrack struct {
	play, pitch, rhythm string
	low, high, voices   int
	playhead            bool
	text                string
}

func drawTrack(t *rapid.T) someTrack {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "option") }
	k := someTrack{play: pick("births", "deaths", "alive"), pitch: pick("row", "column", "age", "distance"), rhythm: pick("x", "x..x..x.", "x.x", ".x"),
		low: rapid.IntRange(30, 60).Draw(t, "low"), voices: rapid.IntRange(1, 4).Draw(t, "voices"), playhead: pick("y", "n", "n") == "y"}
	if k.high = k.low + rapid.IntRange(11, 30).Draw(t, "span"); k.play == "births" && k.pitch == "age" {
		k.pitch = "row"
	}
	k.text = fmt.Sprintf("{play: %s, pitch: %s, rhythm: %s, range: [%d, %d], voices: %s%d, playhead: %v, %s%s instrument: harp}", k.play, k.pitch, k.rhythm, k.low, k.high,
		pick("", "1.."), k.voices, k.playhead, pick("", "hold: true,", "duration: 1/2,", "duration: 1/16t, pan: column,"), pick("", "channel: 1,", "chance: 0.7,", "during: [1 beat, 2 bars],"))
	return k
}

// causes returns the notes that some cell of a 12×10 torus asks for, at the last generation of a history.
func (k someTrack) causes(history []Cells, step int, scale []int) (notes []int) {
	now, before, n := history[len(history)-1], Cells{}, len(scale)
	if len(history) > 1 {
		before = history[len(history)-2]
	}
	for i := range 120 {
		x, y := i%12, i/12
		p := image.Pt(x-6, y-5)
		if heard := map[string]bool{"births": now[p] > before[p], "deaths": now[p] < before[p], "alive": now[p] > 0}[k.play]; heard && (!k.playhead || x == step%12) {
			age, _, _ := AgeIn(history, p)
			distance := int(float64(n) * math.Hypot(float64(x)-5.5, float64(y)-4.5) / 6)
			notes = append(notes, scale[min(map[string]int{"row": (9 - y) * n / 10, "column": x * n / 12, "age": age, "distance": distance}[k.pitch], n-1)])
		}
	}
	return notes
}

func TestRandomScenesMakeLawfulMusic(t *testing.T) {
	harmonies := map[string][][]int{ // the pitch classes of each half bar
		"key: D dorian": {{0, 2, 4, 5, 7, 9, 11}}, "key: [C, Eb, G]": {{0, 3, 7}},
		"chords: [Am, [F, G7]]": {{9, 0, 4}, {9, 0, 4}, {5, 9, 0}, {7, 11, 2, 5}},
	}
	rapid.Check(t, func(rt *rapid.T) {
		harmony := rapid.SampledFrom(slices.Sorted(maps.Keys(harmonies))).Draw(rt, "harmony")
		perBeat, swing := rapid.IntRange(2, 4).Draw(rt, "steps a beat"), rapid.SampledFrom([]int{50, 50, 60, 75}).Draw(rt, "swing")
		tracks, last := []someTrack{drawTrack(rt), drawTrack(rt)}, rapid.IntRange(5, 45).Draw(rt, "last")
		text := fmt.Sprintf("seed: {soup: {size: 12x10, seed: %d}}\nworld: {size: 12x10}\ntime: {to: %d, speed: %d/beat}\nmusic: {%s, swing: %d%%, tracks: [%s, %s]}\noutputs: a.mid",
			rapid.IntRange(0, 999).Draw(rt, "seed"), last, perBeat, harmony, swing, tracks[0].text, tracks[1].text)
		r := render(t, text)
		history, file, stepTicks := Life().Torus(12, 10).Run(CellsOf(r.plan.Runs[0].Source.Seed), last), ReadMIDI(r.bytes("a.mid")), 960/perBeat
		for i, k := range tracks {
			track := file.Tracks[i+1]
			for _, n := range track.Notes {
				step, classes := n.Start/stepTicks, harmonies[harmony][n.Start/1920%len(harmonies[harmony])]
				var scale []int
				for note := k.low; note <= k.high; note++ {
					if slices.Contains(classes, note%12) {
						scale = append(scale, note)
					}
				}
				sounding, doubled := 0, false
				for j, other := range file.Tracks[1:] {
					for _, o := range other.Notes {
						if o.Start <= n.Start && n.Start <= o.End {
							sounding += map[bool]int{true: 1}[j == i && n.Start < o.End]
							doubled = doubled || other.Channel == track.Channel && o.Key == n.Key && (o != n || j != i)
						}
					}
				}
				for fault, found := range map[string]bool{
					"off the grid": n.Start != step*stepTicks+step%2*stepTicks*(2*swing-100)/100, "on a rest": k.rhythm[step%len(k.rhythm)] != 'x',
					"no cell's": !slices.Contains(k.causes(history[:step+1], step, scale), n.Key), "one voice too many": sounding > k.voices,
					"over its own pitch": doubled, "past the end": n.End > track.End || n.End <= n.Start,
				} {
					if found {
						rt.Fatalf("%+v of track %d is %s in\n%s", n, i+1, fault, text)
					}
				}
			}
			if want := (last*stepTicks/3840 + 1) * 3840; track.End != want {
				rt.Fatalf("the track ends at %d, want %d", track.End, want)
			}
		}
	})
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
		{"seed: blinker", 2}, {"seed: glider", 4}, {"seed: pentadecathlon", 15}, {"seed: pulsar\nmusic: {tracks: {rhythm: 3 in 8, voices: 1}}", 24},
		{"seed: pulsar\nmusic: {chords: [C, G]}", 96}, {"seed: acorn\ntime: {restart: 2 bars}", 32},
	} {
		notes := tune(tracksOf(t, tt.text, "time.length=16 bars"), 256)
		if !slices.Equal(notes[1:256-tt.period], notes[1+tt.period:]) || notes[0] == "" {
			t.Errorf("%q does not repeat every %d steps: %q", tt.text, tt.period, notes)
		}
	}
}

func TestDifferentPatternsSoundDifferent(t *testing.T) {
	var tunes [][]string
	for _, seed := range []string{"blinker", "glider", "gosper-gun", "{soup: {size: 40x40}}"} {
		tracks := tracksOf(t, "seed: "+seed+"\ntime: {length: 8 bars}")
		notes := tune(tracks, 128)
		distinct := len(slices.Compact(slices.Sorted(slices.Values(notes[1:]))))
		for _, other := range tunes {
			if distinct <= len(slices.Compact(slices.Sorted(slices.Values(other[1:])))) || slices.ContainsFunc(notes[1:], func(s string) bool { return slices.Contains(other, s) }) {
				t.Errorf("%s shares a step with a simpler pattern, or has no more kinds of step", seed)
			}
		}
		tunes = append(tunes, notes)
		for i, bass := 4, tracks[1].Notes; i < len(bass); i++ {
			if !slices.ContainsFunc(bass[i-4:i], func(n MIDINote) bool { return n.Key != bass[i].Key }) {
				t.Errorf("the bass of %s sticks on one note at step %d", seed, i)
			}
		}
	}
}

func TestTrackKeys(t *testing.T) {
	const blinker = "seed: blinker\ntime: {to: 7}\nmusic: {tracks: {region: [-1, -1, 3, 3], "
	for text, want := range map[string]string{ // channel, notes as start, end, key and velocity, controllers as tick, number and value
		"play: alive, hold: true, range: [C4, E4], voices: all, during: [0, 1 beat]":            "1 [{0 930 62 72} {240 450 60 72} {240 450 64 72} {720 930 60 72} {720 930 64 72}] []",
		"pitch: snare, rhythm: X...x..., velocity: 90":                                          "10 [{0 210 38 106} {960 1170 38 90}] []",
		"pitch: G3, rhythm: 1 in 4, volume: 0.5, pan: left":                                     "1 [{0 930 55 72} {960 1890 55 68}] [{0 7 64} {0 10 0}]",
		"pitch: C4, rhythm: 1 in 8, duration: 1/4t, pan: column":                                "1 [{0 639 60 72}] [{0 10 64}]",
		"mute: true, volume: 90":                                                                "0 [] []",
		"play: nothing, during: [0, 3/4 beat], cc: {filter: {figure: deaths, range: [10, 20]}}": "1 [] [{0 74 15}]",
	} {
		track := tracksOf(t, blinker+text+"}}")[0]
		if got := fmt.Sprint(track.Channel, track.Notes, track.Controls); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
	held := tracksOf(t, "seed: {cells: 2o$o!}\ntime: {to: 15}\nmusic: {tracks: {hold: true, voices: all, range: [C4, D4]}}")[0].Notes
	if got := fmt.Sprint(held); got != "[{0 239 60 72} {0 3810 62 72} {240 3810 60 60}]" {
		t.Errorf("the cells of a block are held as %s", got)
	}
}

func TestAControllerFollowsThePopulation(t *testing.T) {
	r := render(t, "seed: r-pentomino\ntime: {to: 99}\nmusic: {tracks: {cc: {74: population}}}\noutputs: a.mid")
	var populations []int
	for _, cells := range Life().Run(CellsOf(r.plan.Runs[0].Source.Seed), 99) {
		populations = append(populations, len(cells))
	}
	controls, least, most := ReadMIDI(r.bytes("a.mid")).Tracks[1].Controls, slices.Min(populations), slices.Max(populations)
	for _, c := range controls {
		if want := math.Round(127 * float64(populations[c.Tick/240]-least) / float64(most-least)); c.Number != 74 || c.Value != int(want) || len(controls) < 80 {
			t.Fatalf("%+v of %d, want %v", c, len(controls), want)
		}
	}
}

func TestPictureAndSoundShareOneClock(t *testing.T) {
	for _, time := range []string{
		"{to: 23, speed: 2/beat, tempo: 100, fps: 30}", "{to: 11, speed: 3/beat, fps: 30, pauses: [{generation: 0, for: 0.3s}, {generation: 5, for: 0.77s}]}",
		"{length: 3 bars, speed: 2/beat, restart: 5 beats, fps: 30}", "{to: 7, speed: 2/beat, direction: bounce, fps: 30}",
	} {
		r := render(t, "seed: blinker\nmusic: {swing: 0.6, tracks: {pitch: C4}}\noutputs: [a.mid, a.gif]\ncanvas: {cell: 1}\ntime: "+time)
		var changes, onsets []int
		for frame := range r.plan.Frames {
			if frame == 0 || r.plan.Clock.Frame(frame).Generation.Cmp(r.plan.Clock.Frame(frame-1).Generation) != 0 {
				changes = append(changes, frame)
			}
		}
		tempo, _ := r.plan.Clock.Tempo.Float64()
		for _, n := range ReadMIDI(r.bytes("a.mid")).Tracks[1].Notes {
			onsets = append(onsets, int(math.Ceil(float64(n.Start)/960*60/tempo*30-0.02)))
		}
		if !slices.Equal(changes, onsets) {
			t.Errorf("%s: the picture changes at frames %v, and notes start at %v", time, changes, onsets)
		}
	}
}

const soundFont = "/usr/share/sounds/sf2/TimGM6mb.sf2"

func TestTheSoundsOnsetsAreTheMIDIFiles(t *testing.T) {
	const text = "seed: blinker\ntime: {to: 39, speed: 1/beat, tempo: 133}\nmusic: {swing: 0.58, tracks: {pitch: claves}}\noutputs: [a.mid, a.wav]"
	check := func(t *testing.T, r *rendered) {
		file, data := ReadMIDI(r.bytes("a.mid")), r.bytes("a.wav")[44:]
		perTick := float64(binary.BigEndian.Uint32(append([]byte{0}, file.Tracks[0].Meta[0x51]...))) / 1e6 / 960 * 44100
		var onsets []int
		for i := 0; i < len(data)/4; i++ {
			if sample := int16(binary.LittleEndian.Uint16(data[4*i:])); max(sample, -sample) > 1000 {
				onsets, i = append(onsets, i), i+44100*3/10
			}
		}
		if len(onsets) != 40 || len(data)/4 != int(math.Round(float64(file.Tracks[0].End)*perTick)) {
			t.Fatalf("%d onsets in %d samples", len(onsets), len(data)/4)
		}
		for i, n := range file.Tracks[1].Notes {
			if late := (float64(onsets[i]) - float64(n.Start)*perTick) / 44.1; math.Abs(late) > 5 {
				t.Errorf("note %d is %.1f ms late", i, late)
			}
		}
	}
	check(t, render(t, text))
	t.Run("fluidsynth", func(t *testing.T) {
		NeedTool(t, "fluidsynth")
		if _, err := os.Stat(soundFont); err != nil {
			Missing(t, soundFont)
		}
		check(t, render(t, text, "music.soundfont="+soundFont))
		cut := t.TempDir() + "/cut.sf2"
		Must(0, os.WriteFile(cut, Must(os.ReadFile(soundFont))[:1e6], 0o666))
		if _, err := scene.Load(t.Context(), scene.Request{Source: "block", Sets: []string{"music.soundfont=" + cut}}); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("got %v", err)
		}
		withProgram(t, "other", "")
		if _, err := plan(t, text, 1, "music.soundfont="+soundFont); err == nil || !strings.Contains(err.Error(), "apt install fluidsynth") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAVideoHasSoundIfTheSceneHasMusic(t *testing.T) {
	NeedTool(t, "ffmpeg")
	for text, want := range map[string]string{"outputs: a.mp4": "h264,1.250000", "outputs: a.mp4\nmusic:": "h264,1.250000 aac,1.250000", "outputs: a.webm\nmusic:": "vp9,N/A opus,N/A"} {
		r := render(t, "seed: blinker\ntime: {to: 9}\ncanvas: {cell: 4}\n"+text)
		got := Tool(t, "ffprobe", "-v", "error", "-show_entries", "stream=codec_name,duration", "-of", "csv=p=0", r.plan.Outputs[0].Path)
		if strings.Join(strings.Fields(got), " ") != want || len(Must(os.ReadDir(r.dir))) != 1 {
			t.Errorf("%q has %q", text, got)
		}
	}
}

func TestASilentTrackSaysWhy(t *testing.T) {
	for track, want := range map[string]string{
		"region: [9, 9, 2, 2]": "no cell is born in its region", "region: [-1, 0, 1, 1], rhythm: .x": "on the rests",
		"during: [9 bars, 10 bars]": "ends before its time", "chance: 0": "chance", "mute: true": "",
	} {
		if got := strings.Join(render(t, "seed: blinker\ntime: {to: 9}\noutputs: a.mid\nmusic: {tracks: {"+track+"}}").warnings, ""); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q", track, got)
		}
	}
}
