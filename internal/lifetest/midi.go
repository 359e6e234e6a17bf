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
	End      int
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
		file.Tracks, rest = append(file.Tracks, readTrack(rest[8:8+length])), rest[8+length:]
	}
	if string(data[:4]) != "MThd" || len(rest) > 0 {
		panic("not a whole MIDI file")
	}
	return file
}

func readTrack(data []byte) MIDITrack {
	take := func(n int) (taken []byte) {
		taken, data = data[:n], data[n:]
		return taken
	}
	number := func() (n int) {
		for more := true; more; {
			b := take(1)[0]
			n, more = n<<7|int(b&0x7f), b >= 0x80
		}
		return n
	}
	track, sounding, status := MIDITrack{Meta: map[byte][]byte{}}, map[byte]int{}, byte(0)
	for len(data) > 0 {
		if track.End += number(); data[0] >= 0x80 {
			status = take(1)[0]
		}
		if status == 0xff {
			kind := take(1)[0]
			track.Meta[kind] = take(number())
			continue
		}
		if track.Channel = int(status&15) + 1; status>>4 == 0xc {
			track.Program = int(take(1)[0])
			continue
		}
		args := take(2)
		switch index, on := sounding[args[0]]; {
		case status>>4 == 0xb:
			track.Controls = append(track.Controls, MIDIControl{track.End, int(args[0]), int(args[1])})
		case status>>4 == 9 && args[1] > 0 && !on:
			sounding[args[0]] = len(track.Notes)
			track.Notes = append(track.Notes, MIDINote{Start: track.End, Key: int(args[0]), Velocity: int(args[1])})
		case status>>4 == 8 && on:
			track.Notes[index].End = track.End
			delete(sounding, args[0])
		default:
			panic(fmt.Sprintf("unexpected message %x %x at tick %d", status, args, track.End))
		}
	}
	if _, ended := track.Meta[0x2f]; !ended || len(sounding) > 0 {
		panic("a track or a note is not ended")
	}
	return track
}
