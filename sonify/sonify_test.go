package sonify_test

import (
	"bytes"
	"fmt"
	"log"
	"math/big"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/sonify"
)

func TestParseNote(t *testing.T) {
	for text, want := range map[string]sonify.Note{
		"C4": 60, "a4": 69, "F#2": 42, "Bb5": 82, "bb5": 82, "B♭5": 82,
		"Cb4": 59, "B#3": 60, "C-1": 0, "G9": 127, "64": 64,
	} {
		if got, err := sonify.ParseNote(text); err != nil || got != want {
			t.Errorf("ParseNote(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "C", "H4", "A9", "128", "-1"} {
		if _, err := sonify.ParseNote(text); err == nil {
			t.Errorf("ParseNote(%q) succeeded", text)
		}
	}
}

func TestParseInstrument(t *testing.T) {
	// Numbered from 1, as in the General MIDI tables.
	for name, want := range map[string]int{
		"Acoustic Grand Piano": 1, "piano": 1, "celesta": 9, "Vibraphone": 12, "marimba": 13,
		"Acoustic Guitar (nylon)": 25, "acoustic-bass": 33, "cello": 43, "trumpet": 57, "flute": 74,
		"warm pad": 90, "Pad 2 (warm)": 90, "sitar": 105, "gunshot": 128,
	} {
		if got, err := sonify.ParseInstrument(name); err != nil || int(got)+1 != want {
			t.Errorf("ParseInstrument(%q) = %d, %v; want %d", name, got+1, err, want)
		}
	}
	if _, err := sonify.ParseInstrument("marimbo"); err == nil || !strings.Contains(err.Error(), `"marimba"`) {
		t.Errorf("a slip gave %v", err)
	}
}

// score composes a step of some beats for each generation of a history.
func score(music sonify.Music, step *big.Rat, history []Cells) *sonify.Score {
	music.Steps = len(history)
	history = append([]Cells{{}}, history...)
	return Must(sonify.Compose(music, func(i int) (sonify.Step, error) {
		beat := func(n int) *big.Rat { return new(big.Rat).Mul(step, big.NewRat(int64(n), 1)) }
		before, now := history[i].Snapshot(), history[i+1].Snapshot()
		return sonify.Step{Number: i, Start: beat(i), End: beat(i + 1), Before: before, Now: now}, nil
	}, sonify.Options{}))
}

func midiOf(s *sonify.Score) MIDIFile {
	var file bytes.Buffer
	Must(0, s.WriteMIDI(&file))
	return ReadMIDI(file.Bytes())
}

func compose(music sonify.Music, history []Cells) MIDIFile {
	return midiOf(score(music, big.NewRat(1, 4), history))
}

func piece(beats int64, tracks ...sonify.Track) sonify.Music {
	return sonify.Music{Tempo: big.NewRat(120, 1), Beats: big.NewRat(beats, 1), Tracks: tracks}
}

func TestChordsRhythmsAndDrums(t *testing.T) {
	for text, want := range map[string]string{
		"Am": "[C4 E4 A4]", "F": "[C4 F4 A4]", "G7": "[D4 F4 G4 B4]",
		"BbM7": "[D4 F4 A4 Bb4]", "f# minor": "[C#4 F#4 A4]", "Bm7b5": "[D4 F4 A4 B4]",
		"Dsus": "[D4 G4 A4]", "C/Bb": "[C4 E4 G4 Bb4]", "C+": "[C4 E4 Ab4]",
	} {
		if got := fmt.Sprintf("%v", Must(sonify.ParseChord(text)).Notes(60, 71)); got != want {
			t.Errorf("%s has %s, want %s", text, got, want)
		}
	}
	for want, names := range map[string][]string{"[C4 Eb4 C5]": {"C", "Eb"}, "[E4 C5]": {"E4", "C5", "G2"}} {
		if got := fmt.Sprintf("%v", Must(sonify.KeyOf(names...)).Notes(60, 72)); got != want {
			t.Errorf("%v has %s", names, got)
		}
	}
	// The Euclidean rhythms are as Toussaint lists them.
	for text, want := range map[string]string{
		"3 in 8": "x..x..x.", "5 in 8": "x.xx.xx.", "5 in 16": "x..x..x..x..x...", "7 in 12": "x.xx.x.xx.x.",
		"4 in 4": "xxxx", "1 in 3 + 1": ".x.", "X..x | x-": "X..xx.",
	} {
		if got := Must(sonify.ParseRhythm(text)).String(); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
	for name, want := range map[string]sonify.Note{
		"Bass Drum": 36, "snare": 38, "Closed Hi-Hat": 42, "crash": 49, "cowbell": 56, "open triangle": 81,
	} {
		if got := Must(sonify.ParseDrum(name)); got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
}

func TestKeysHaveTheirNotesAndSignatures(t *testing.T) {
	tests := []struct {
		key, notes    string
		sharps, minor int8
	}{
		{"C", "[C4 D4 E4 F4 G4 A4 B4]", 0, 0},
		{"D dorian", "[C4 D4 E4 F4 G4 A4 B4]", 0, 1},
		{"f# Minor", "[C#4 D4 E4 F#4 Ab4 A4 B4]", 3, 1},
		{"Bb major", "[C4 D4 Eb4 F4 G4 A4 Bb4]", -2, 0},
		{"B flat major", "[C4 D4 Eb4 F4 G4 A4 Bb4]", -2, 0},
		{"Gm", "[C4 D4 Eb4 F4 G4 A4 Bb4]", -2, 1},
		{"E minor pentatonic", "[D4 E4 G4 A4 B4]", 1, 1},
		{"A blues", "[C4 D4 Eb4 E4 G4 A4]", 0, 1},
		{"G# major", "[C4 C#4 Eb4 F4 G4 Ab4 Bb4]", -4, 0},
		{"C whole tone", "[C4 D4 E4 F#4 Ab4 Bb4]", 0, 0},
	}
	for _, tt := range tests {
		music := piece(1)
		music.Key = Must(sonify.ParseKey(tt.key))
		if got := fmt.Sprintf("%v", music.Key.Notes(60, 71)); got != tt.notes {
			t.Errorf("%s has %s, want %s", tt.key, got, tt.notes)
		}
		if got := compose(music, nil).Tracks[0].Meta[0x59]; int8(got[0]) != tt.sharps || int8(got[1]) != tt.minor {
			t.Errorf("%s has the signature %v, want %d %d", tt.key, got, tt.sharps, tt.minor)
		}
	}
}

func TestTheLowerNoteOfTheMeterIsTheBeat(t *testing.T) {
	music := piece(7, sonify.Track{Low: 60, High: 60, Region: life.NewRect(0, 0, 3, 3)})
	music.Meter = sonify.Meter{Beats: 6, Unit: 8}
	file := midiOf(score(music, big.NewRat(1, 1), Life().Run(Draw("/ooo"), 6)))
	// 120 eighths a minute make a quarter last a second, and seven of them need two bars.
	meta := file.Tracks[0].Meta
	if !bytes.Equal(meta[0x51], []byte{0x0f, 0x42, 0x40}) || !bytes.Equal(meta[0x58][:2], []byte{6, 3}) {
		t.Errorf("tempo %x, meter %x", meta[0x51], meta[0x58])
	}
	if track := file.Tracks[1]; track.Notes[1].Start != 480 || track.End != 12*480 || file.Tracks[0].End != track.End {
		t.Errorf("the second note is at %d and the end at %d", track.Notes[1].Start, track.End)
	}
}

func TestTracksOnOneChannelNeverDoubleANote(t *testing.T) {
	track := sonify.Track{Low: 60, High: 60, Region: life.NewRect(0, 0, 3, 3), Channel: 3}
	file := compose(piece(1, track, track), Life().Run(Draw("/ooo"), 3))
	if first, second := len(file.Tracks[1].Notes), len(file.Tracks[2].Notes); first != 4 || second != 0 {
		t.Errorf("%d and %d notes, want 4 and 0", first, second)
	}
}

func TestChannelsSkipTheDrumsAndRunOut(t *testing.T) {
	tracks := make([]sonify.Track, 16)
	tracks[4].Channel = 1
	want := []int{2, 3, 4, 5, 1, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16}
	if got := Must(sonify.Channels(tracks[:15])); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if _, err := sonify.Channels(tracks); err == nil {
		t.Error("16 melodic tracks found channels")
	}
}

func TestThinnedMusicRepeatsWithItsPattern(t *testing.T) {
	p, _ := pattern.Named("pentadecathlon")
	track := sonify.Track{Pitch: sonify.Column, Low: 48, High: 84, Region: life.NewRect(-8, -5, 16, 11), Voices: 1}
	keys := map[int]int{}
	for _, n := range compose(piece(30, track), Life().Run(CellsOf(p.Seed()), 119)).Tracks[1].Notes {
		keys[n.Start/240] = n.Key
	}
	distinct := map[int]bool{}
	for step := 17; step < 105; step++ {
		distinct[keys[step]] = true
		if keys[step] != keys[step+15] {
			t.Fatalf("step %d plays %d, but a period later %d", step, keys[step], keys[step+15])
		}
	}
	if len(distinct) < 5 {
		t.Errorf("the line has only the notes %v", distinct)
	}
}

func Example() {
	blinker, _ := pattern.Named("blinker")
	across, down := blinker.Seed(), blinker.Rotate().Seed()
	music := sonify.Music{
		Tempo: big.NewRat(120, 1), Steps: 2, Beats: big.NewRat(2, 1),
		Tracks: []sonify.Track{{Name: "births", Low: 60, High: 64, Region: life.NewRect(-1, -1, 3, 3)}},
	}
	generations := []life.Snapshot{{}, across, down}
	score, err := sonify.Compose(music, func(i int) (sonify.Step, error) {
		start, end := big.NewRat(int64(i), 1), big.NewRat(int64(i+1), 1)
		return sonify.Step{Number: i, Start: start, End: end, Before: generations[i], Now: generations[i+1]}, nil
	}, sonify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := score.WriteMIDI(&file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(score.Notes(0)), file.String()[:4])
	// Output: 3 MThd
}
