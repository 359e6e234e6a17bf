// Package synth turns notes into sound: with a small synthesiser of its own, or with fluidsynth.
package synth

import "slices"

// Rate is samples a second.
const Rate = 44100

const (
	blockSize   = 128
	drumChannel = 9
	// mostVoices bounds the work. Beyond it, the oldest note fades out.
	mostVoices = 48
)

// Block is a stretch of sound, for the left and the right.
type Block [2][blockSize]float32

// Source makes sound a block at a time, for ever.
type Source interface {
	Fill(*Block) error
}

// Event is a note, or a change of a controller.
type Event struct {
	// At and Length are in samples. A controller with a Length slides to its value, and its pan moves the notes
	// that are sounding.
	At, Length    int64
	Channel       int // from 0
	Control       bool
	Reset         bool // the controller goes back to how it began, whatever the Value
	Program       uint8
	Number, Value uint8 // the note and its velocity, or the controller and its value
}

// Synth plays events with the built-in voices.
type Synth struct {
	events   []Event
	now      int64
	voices   []*voice
	channels [16]channel
	tables   map[tableKey]*table
	room     room
}

// New returns a synthesiser that plays some events, which are in order.
func New(events []Event) *Synth {
	s := &Synth{events: events, tables: map[tableKey]*table{}, room: newRoom()}
	for i := range s.channels {
		s.channels[i] = newChannel(i)
	}
	return s
}

func (s *Synth) start(e Event) {
	c := &s.channels[e.Channel]
	if e.Control {
		c.control(e)
		return
	}
	s.makeRoomFor(e)
	v := s.newVoice(e)
	v.delay = int(e.At - s.now)
	v.pan = c.sides()
	s.voices = append(s.voices, v)
}

// makeRoomFor ends the voices that have a new note's pitch and channel, and the oldest if there are too many.
func (s *Synth) makeRoomFor(e Event) {
	sounding := 0
	for _, v := range slices.Backward(s.voices) {
		sounding++
		if v.channel == e.Channel && v.note == e.Number || sounding >= mostVoices {
			v.choke()
		}
	}
	chokedBeforeItBegan := func(v *voice) bool { return v.age == 0 && v.held == 0 }
	s.voices = slices.DeleteFunc(s.voices, chokedBeforeItBegan)
}

// Fill plays the next block.
func (s *Synth) Fill(out *Block) error {
	for len(s.events) > 0 && s.events[0].At < s.now+blockSize {
		s.start(s.events[0])
		s.events = s.events[1:]
	}
	s.slide()
	var used [16]bool
	s.voices = slices.DeleteFunc(s.voices, func(v *voice) bool {
		used[v.channel] = true
		return !v.play(&s.channels[v.channel].sound)
	})
	var send [blockSize]float32
	*out = Block{}
	for i := range s.channels {
		if used[i] {
			s.channels[i].mix(out, &send)
		} else {
			s.channels[i].started = false
			s.channels[i].poles = [2][2]float32{}
		}
	}
	s.room.add(out, &send)
	s.now += blockSize
	return nil
}

// slide moves the controllers that are on their way by one block, and has notes follow a pan that moves.
func (s *Synth) slide() {
	for i := range s.channels {
		c := &s.channels[i]
		if c.sliding == 0 {
			continue
		}
		panning := c.pan.blocks > 0
		c.slide()
		for _, v := range s.voices {
			if panning && v.channel == i {
				v.panTo = c.sides()
				v.panning = true
			}
		}
	}
}
