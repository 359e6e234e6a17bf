// Package song reads the user's own music: the notes of a MIDI file, and the loudness of a sound file.
package song

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"gitlab.com/gomidi/midi/v2/smf"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/lifereel/lifereel/internal/mistake"
)

// maxMIDIBytes is the size of the largest file that is read, which is some hours of a busy song.
const maxMIDIBytes = 4 << 20

// Note is the start of one.
type Note struct {
	Seconds float64
	Pitch   int
	Channel int // from 1
}

// Track is one that has notes, in order.
type Track struct {
	Name  string // "track 2" if the file gives none, counting those that have notes
	Notes []Note
}

// MIDI is a file's notes.
type MIDI struct {
	Tracks  []Track
	Seconds float64 // until its last event
}

const exportAgain = "export it again as a standard MIDI file, of type 0 or 1"

// ReadMIDI reads a standard MIDI file.
func ReadMIDI(data []byte) (*MIDI, error) {
	file, err := parse(data)
	if err != nil {
		return nil, err
	}
	tempos := tempoMapOf(file)
	m := &MIDI{}
	for _, events := range file.Tracks {
		track, seconds := readTrack(events, tempos)
		m.Seconds = max(m.Seconds, seconds)
		if len(track.Notes) > 0 {
			track.Name = cmp.Or(track.Name, fmt.Sprint("track ", len(m.Tracks)+1))
			m.Tracks = append(m.Tracks, track)
		}
	}
	if m.Tracks == nil {
		return nil, mistake.New("this MIDI file has no notes", exportAgain)
	}
	return m, nil
}

func parse(data []byte) (file *smf.SMF, err error) {
	damaged := mistake.New("this MIDI file is damaged, or cut short", exportAgain)
	defer func() {
		if recover() != nil { // the library trusts what a file says of itself
			err = damaged
		}
	}()
	if len(data) > maxMIDIBytes {
		return nil, mistake.Newf("a MIDI file can have at most %d MB", maxMIDIBytes>>20).
			Try("export only the tracks to use")
	}
	if !bytes.HasPrefix(data, []byte("MThd")) {
		return nil, mistake.New("this is not a MIDI file", "name a .mid file; a sound file goes under music.audio")
	}
	const division = 12
	if data[division] >= 0x80 {
		return nil, mistake.New("this MIDI file counts time in frames of film, not in beats", exportAgain)
	}
	file, err = smf.ReadFrom(bytes.NewReader(data))
	if err != nil || file.TimeFormat == smf.MetricTicks(0) || slices.ContainsFunc(file.Tracks, isDamaged) {
		return nil, damaged
	}
	if file.Format() == 2 {
		return nil, mistake.New("this MIDI file is of type 2, whose tracks are separate songs", exportAgain)
	}
	return file, nil
}

// isDamaged reports whether a track has no end, an event that the library passed over, or a beat of no length.
func isDamaged(track smf.Track) bool {
	const instantTempo = "\xff\x51\x03\x00\x00\x00"
	return !track.IsClosed() || slices.ContainsFunc(track, func(e smf.Event) bool {
		return len(e.Message) == 0 || string(e.Message) == instantTempo
	})
}

// readTrack also returns the seconds at the track's end.
func readTrack(events smf.Track, tempos tempoMap) (track Track, seconds float64) {
	var tick int64
	for _, event := range events {
		tick += int64(event.Delta)
		var name string
		var channel, pitch, velocity uint8
		if event.Message.GetMetaTrackName(&name) && track.Name == "" {
			track.Name = readable(name)
		}
		if event.Message.GetNoteOn(&channel, &pitch, &velocity) && velocity > 0 {
			track.Notes = append(track.Notes, Note{tempos.secondsAt(tick), int(pitch), int(channel) + 1})
		}
	}
	return track, tempos.secondsAt(tick)
}

// readable returns a track's name as it would be typed. MIDI states no encoding, and older programs write Latin-1.
func readable(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.Windows1252.NewDecoder().String(name) // every byte is some character
	}
	return norm.NFC.String(strings.Trim(name, " \x00"))
}

// tempoMap has a tempo at tick 0, and then each change in order.
type tempoMap []tempo

type tempo struct {
	tick             int64
	seconds, perTick float64
}

// tempoMapOf goes by the whole microseconds that the file states, so that a long song does not drift.
func tempoMapOf(file *smf.SMF) tempoMap {
	const defaultQuarter, tempoLength = 500_000, 6
	perMicrosecond := 1e-6 / float64(file.TimeFormat.(smf.MetricTicks))
	tempos := tempoMap{{perTick: defaultQuarter * perMicrosecond}}
	for _, events := range file.Tracks {
		var tick int64
		for _, event := range events {
			tick += int64(event.Delta)
			if m := event.Message; m.Is(smf.MetaTempoMsg) && len(m) == tempoLength {
				quarter := int(m[3])<<16 | int(m[4])<<8 | int(m[5])
				tempos = append(tempos, tempo{tick: tick, perTick: float64(quarter) * perMicrosecond})
			}
		}
	}
	slices.SortStableFunc(tempos, func(a, b tempo) int { return cmp.Compare(a.tick, b.tick) })
	for i := 1; i < len(tempos); i++ {
		tempos[i].seconds = tempos[i-1].secondsAt(tempos[i].tick)
	}
	return tempos
}

func (t tempo) secondsAt(tick int64) float64 {
	return t.seconds + float64(float64(tick-t.tick)*t.perTick)
}

func (m tempoMap) secondsAt(tick int64) float64 {
	later := sort.Search(len(m), func(i int) bool { return m[i].tick > tick })
	return m[later-1].secondsAt(tick)
}
