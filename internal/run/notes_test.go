package run_test

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

const threeTracks = `
title: Test
seed: {soup: {size: 20x14, seed: 5}}
world: {size: 20x14}
music:
  key: D dorian
  tracks:
    - {name: up, play: births, pitch: row, range: [D4, D5], voices: all, instrument: marimba}
    - {name: down, play: deaths, pitch: column, range: [C#3, A3], region: [-4, -7, 11, 9], voices: all, channel: 7}
    - {name: thin, play: births, pitch: row, range: [D4, D5], voices: 2}
outputs: a.mid`

// onset is the start of a note.
type onset struct{ tick, key int }

// upNotes returns what the track "up" plays when one generation follows another.
func upNotes(before, now Cells, tick int) (notes []onset) {
	scale := []int{62, 64, 65, 67, 69, 71, 72, 74}
	for p := range now {
		if before[p] == 0 {
			rowsFromBottom := 6 - p.Y
			notes = append(notes, onset{tick, scale[rowsFromBottom*len(scale)/14]})
		}
	}
	return notes
}

// downNotes does the same for the track "down".
func downNotes(before, now Cells, tick int) (notes []onset) {
	scale := []int{50, 52, 53, 55, 57}
	for p := range before {
		if now[p] == 0 && p.In(image.Rect(-4, -7, 7, 2)) {
			notes = append(notes, onset{tick, scale[(p.X+4)*len(scale)/11]})
		}
	}
	return notes
}

// expectOnsets compares a track with some onsets, which may be in any order and may repeat.
func expectOnsets(t *testing.T, track MIDITrack, want []onset) {
	t.Helper()
	var got []onset
	for _, n := range track.Notes {
		got = append(got, onset{n.Start, n.Key})
	}
	inOrder := func(a, b onset) int { return cmp.Or(a.tick-b.tick, a.key-b.key) }
	want = slices.Compact(slices.SortedFunc(slices.Values(want), inOrder))
	if !slices.Equal(got, want) {
		t.Errorf("track %s:\n got %v\nwant %v", track.Name(), got, want)
	}
}

func TestEveryNoteIsAsDefined(t *testing.T) {
	tests := []struct {
		name, time        string
		steps, ticks, end int
		sounds            func(step int) int
	}{
		{
			"a step a generation", "{to: 19, speed: 3/beat, tempo: 100}", 20, 320, 2 * 3840,
			func(s int) int { return s },
		},
		{
			"four steps a beat", "{from: 5, to: 84, speed: 10/beat, tempo: 100}", 32, 240, 2 * 3840,
			func(s int) int { return 5 + s*10/4 },
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			r := render(t, threeTracks, "time="+tt.time)
			history := append([]Cells{{}}, Life().Torus(20, 14).Run(r.seed(), 84)...)
			var up, down []onset
			for step := range tt.steps {
				before, now := history[tt.sounds(step)], history[tt.sounds(step)+1]
				up = append(up, upNotes(before, now, step*tt.ticks)...)
				down = append(down, downNotes(before, now, step*tt.ticks)...)
			}
			file := ReadMIDI(r.bytes("a.mid"))
			expectOnsets(t, file.Tracks[1], up)
			expectOnsets(t, file.Tracks[2], down)

			voices := map[int]int{}
			for _, n := range file.Tracks[3].Notes {
				voices[n.Start]++
				if voices[n.Start] > 2 || !slices.Contains(up, onset{n.Start, n.Key}) || n.End >= n.Start+tt.ticks {
					t.Errorf("the thinned note %+v is one too many, too long, or has no cell", n)
				}
			}
			if len(voices) != tt.steps {
				t.Errorf("the thinned track sounds at %d steps, want %d", len(voices), tt.steps)
			}

			got := fmt.Sprintf("type %d, %s, tempo %x", file.Format, file.Tracks[0].Name(), file.Tracks[0].Meta[0x51])
			for _, track := range file.Tracks[1:] {
				got += fmt.Sprint("; ", track.Name(), " ", track.Channel, track.Program, track.End == tt.end)
			}
			if want := "type 1, Test, tempo 0927c0; up 1 12 true; down 7 32 true; thin 2 11 true"; got != want {
				t.Errorf("got %s\nwant %s", got, want)
			}
		})
	}
}
