package song_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/song"
)

// file returns a MIDI file at 96 ticks to a quarter note, whose tracks have some events.
func file(format byte, tracks ...string) []byte {
	data := append([]byte("MThd\x00\x00\x00\x06"), 0, format, 0, byte(len(tracks)), 0, 96)
	for _, events := range tracks {
		events += "\x00\xff\x2f\x00"
		data = binary.BigEndian.AppendUint32(append(data, "MTrk"...), uint32(len(events)))
		data = append(data, events...)
	}
	return data
}

const (
	// A quarter note is half a second, and after two of them a quarter of one.
	tempos = "\x00\xff\x51\x03\x07\xa1\x20" + "\x81\x40\xff\x51\x03\x03\xd0\x90"
	// A note on each of four beats, in running status, with a velocity of 0 to end the first two.
	melody = "\x00\x90\x3c\x64\x30\x3c\x00\x30\x3e\x64\x30\x3e\x00\x30\x40\x64\x60\x41\x64"
	// A kick, and a snare a beat later.
	drums = "\x00\x99\x24\x64\x60\x26\x64"
	named = "\x00\xff\x03\x05Lead\x00"
)

func TestNotesAreFoundAndTimedByTheTempoMap(t *testing.T) {
	const tune = "[{0 60 1} {0.5 62 1} {1 64 1} {1.25 65 1}]"
	typeOne, typeZero := file(1, tempos, named+melody, drums), file(0, drums+melody)
	for _, tt := range []struct {
		data       []byte
		name, want string
	}{
		{typeOne, "lead", tune},
		{typeOne, "1", tune},
		{typeOne, "Track 2", "[{0 36 10} {0.5 38 10}]"},
		{typeOne, "snare", "[{0.5 38 10}]"},
		{typeZero, "channel 1", "[{0.5 60 1} {1 62 1} {1.5 64 1} {2 65 1}]"},
		{file(0, "\x00\xff\x03\x02B\xe4"+drums), "Bä", "[{0 36 10} {0.5 38 10}]"},
		{typeZero, "kick", "[{0 36 10}]"},
		{file(0, drums), "", "[{0 36 10} {0.5 38 10}]"},
	} {
		notes, err := Must(song.ReadMIDI(tt.data)).Notes(tt.name)
		for i := range notes {
			notes[i].Seconds = math.Round(notes[i].Seconds*1e9) / 1e9
		}
		if got := fmt.Sprint(notes); got != tt.want {
			t.Errorf("%q has %s, %v; want %s", tt.name, got, err, tt.want)
		}
	}
}

func TestAnUnknownTrackListsThoseThatAreThere(t *testing.T) {
	_, err := Must(song.ReadMIDI(file(1, tempos, named+melody, drums))).Notes("bass")
	if report := mistake.Report(err); !strings.Contains(report, "its tracks are Lead, track 2") {
		t.Error(report)
	}
}

func TestFilesThatCannotBeFollowedAreRefused(t *testing.T) {
	whole := file(1, tempos, melody)
	inFrames := append([]byte(nil), whole...)
	inFrames[12], inFrames[13] = 0xe7, 40
	for want, data := range map[string][]byte{
		"not a MIDI file": []byte("RIFF"),
		"type 2":          file(2, melody),
		"no notes":        file(1, tempos),
		"frames of film":  inFrames,
		"damaged":         file(1, "\x00\xff\x51\x03\x00\x00\x00", melody),
	} {
		if _, err := song.ReadMIDI(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for length := range whole {
		if _, err := song.ReadMIDI(whole[:length]); err == nil {
			t.Errorf("the first %d of %d bytes were taken for a whole file", length, len(whole))
		}
	}
}

func FuzzReadMIDI(f *testing.F) {
	f.Add(file(1, tempos, named+melody, drums))
	f.Fuzz(func(t *testing.T, data []byte) {
		midi, err := song.ReadMIDI(data)
		if err != nil {
			return
		}
		for _, note := range Must(midi.Notes("")) {
			if !(note.Seconds >= 0 && note.Seconds <= midi.Seconds) {
				t.Errorf("a note at %v s, in a song of %v", note.Seconds, midi.Seconds)
			}
		}
	})
}

func TestASoundHasItsLengthAndItsPower(t *testing.T) {
	path := filepath.Join(t.TempDir(), "-a song: 1.flac")
	const halfThenSilence = "aevalsrc=exprs='0.5*sin(2000*PI*t)*lt(t,1)':c=stereo:s=44100:d=1.5"
	Tool(t, "ffmpeg", "-v", "error", "-f", "lavfi", "-i", halfThenSilence, "file:"+path)
	sound := Must(song.MeasureSound(t.Context(), path))
	if sound.Seconds.RatString() != "3/2" || math.Abs(sound.Powers[50]-0.125) > 0.001 || sound.Powers[120] > 1e-9 {
		t.Errorf("%v s, with powers of %v and %v", sound.Seconds, sound.Powers[50], sound.Powers[120])
	}
}
