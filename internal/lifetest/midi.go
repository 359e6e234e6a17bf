package lifetest

import (
	"encoding/binary"
	"fmt"
)

// MIDIFile is a standard MIDI file, as read by a decoder that shares no code with gomidi.
type MIDIFile struct {
	Format, Division int
	Tracks           []MIDITrack
}

// MIDITrack is one track of a MIDIFile.
type MIDITrack struct {
	Meta     map[byte][]byte // the last event of each type
	Channel  int             // from 1, of the last channel message
	Program  int
	Notes    []MIDINote // in order of their starts
	Controls []MIDIControl
	// Bends, which rest at 8192, and Pressures have no Number.
	Bends, Pressures []MIDIControl
	End              int
	Changes          []MIDIChange // every meta event, and every change of program
}

// MIDIChange is a meta event of some type or, with the Kind 0xc0, a change of program.
type MIDIChange struct {
	Tick int
	Kind byte
	Data []byte
}

// MIDINote is a note, with its times in ticks.
type MIDINote struct{ Start, End, Key, Velocity int }

// MIDIControl is a change of a controller.
type MIDIControl struct{ Tick, Number, Value int }

// Name returns the track's name.
func (t MIDITrack) Name() string { return string(t.Meta[3]) }

// ReadMIDI decodes a file. It panics on one that is malformed, leaves a note sounding, or starts a
// note that is already sounding in its track.
func ReadMIDI(data []byte) MIDIFile {
	word := func(at int) int { return int(binary.BigEndian.Uint16(data[at:])) }
	file := MIDIFile{Format: word(8), Division: word(12)}
	rest := data[14:]
	for range word(10) {
		length := int(binary.BigEndian.Uint32(rest[4:]))
		file.Tracks = append(file.Tracks, readTrack(rest[8:8+length]))
		rest = rest[8+length:]
	}
	if string(data[:4]) != "MThd" || len(rest) > 0 {
		panic("not a whole MIDI file")
	}
	return file
}

// trackReader decodes the events of one track.
type trackReader struct {
	data     []byte
	track    MIDITrack
	status   byte
	sounding map[byte]int // for each key, an index into the track's notes
}

func readTrack(data []byte) MIDITrack {
	r := trackReader{data: data, track: MIDITrack{Meta: map[byte][]byte{}}, sounding: map[byte]int{}}
	for len(r.data) > 0 {
		r.event()
	}
	if _, ended := r.track.Meta[0x2f]; !ended || len(r.sounding) > 0 {
		panic("a track or a note is not ended")
	}
	return r.track
}

func (r *trackReader) take(n int) []byte {
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

// number reads a quantity of variable length.
func (r *trackReader) number() int {
	n := 0
	for {
		b := r.take(1)[0]
		n = n<<7 | int(b&0x7f)
		if b < 0x80 {
			return n
		}
	}
}

func (r *trackReader) event() {
	r.track.End += r.number()
	if r.data[0] >= 0x80 {
		r.status = r.take(1)[0]
	}
	if r.status == 0xff {
		kind := r.take(1)[0]
		r.track.Meta[kind] = r.take(r.number())
		r.track.Changes = append(r.track.Changes, MIDIChange{r.track.End, kind, r.track.Meta[kind]})
		return
	}
	r.channelMessage()
}

func (r *trackReader) channelMessage() {
	const (
		noteOff  = 0x8
		noteOn   = 0x9
		control  = 0xb
		program  = 0xc
		pressure = 0xd
		bend     = 0xe
	)
	track := &r.track
	track.Channel = int(r.status&15) + 1
	kind := r.status >> 4
	if kind == program {
		track.Program = int(r.take(1)[0])
		track.Changes = append(track.Changes, MIDIChange{track.End, 0xc0, []byte{byte(track.Program)}})
		return
	}
	if kind == pressure {
		track.Pressures = append(track.Pressures, MIDIControl{Tick: track.End, Value: int(r.take(1)[0])})
		return
	}
	args := r.take(2)
	index, on := r.sounding[args[0]]
	switch {
	case kind == bend:
		track.Bends = append(track.Bends, MIDIControl{Tick: track.End, Value: int(args[1])<<7 | int(args[0])})
	case kind == control:
		track.Controls = append(track.Controls, MIDIControl{track.End, int(args[0]), int(args[1])})
	case kind == noteOn && args[1] > 0 && !on:
		r.sounding[args[0]] = len(track.Notes)
		track.Notes = append(track.Notes, MIDINote{Start: track.End, Key: int(args[0]), Velocity: int(args[1])})
	case kind == noteOff && on:
		track.Notes[index].End = track.End
		delete(r.sounding, args[0])
	default:
		panic(fmt.Sprintf("unexpected message %x %x at tick %d", r.status, args, track.End))
	}
}
