// Package synth turns notes into sound: with a small synthesiser of its own, or with fluidsynth.
//
// Either makes a [Recording]. A [Master] then says how loud each part of it should be, and [WriteWAV] saves it. All
// that comes before the master is linear, so the sounds of single tracks add up to that of them all.
package synth

import "slices"

const blockSize = 128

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
	Track         int
	Control       bool
	Reset         bool // the controller goes back to how it began, whatever the Value
	Program       uint8
	Number, Value uint8 // the note and its velocity, or the controller and its value
}

// Setup is what a synthesiser needs besides its events.
type Setup struct {
	Rate  int     // samples a second
	Drums []bool  // whether each track's notes are drums
	Beat  float64 // in seconds, for the echo
}

// Synth plays events with the built-in voices.
type Synth struct {
	events []Event
	now    int64
	rate   float64
	strips []strip // for each track
	// mostVoices bounds the work of a strip. Beyond it, the oldest note fades out.
	mostVoices int
	tables     map[tableKey]*table
	room       room
	echo       echo
}

// New returns a synthesiser that plays some events, which are in order.
func New(setup Setup, events []Event) *Synth {
	const allVoices, leastVoices = 48, 12
	rate := float64(setup.Rate)
	s := &Synth{events: events, rate: rate, tables: map[tableKey]*table{}}
	s.mostVoices = max(allVoices/max(len(setup.Drums), 1), leastVoices)
	s.room = newRoom(rate)
	s.echo = newEcho(rate, setup.Beat)
	for _, drums := range setup.Drums {
		s.strips = append(s.strips, newStrip(rate, drums))
	}
	return s
}

func (s *Synth) start(e Event) {
	strip := &s.strips[e.Track]
	if e.Control {
		strip.control(e)
		return
	}
	s.makeRoomFor(e, strip)
	p, frequency := patchOf(e.Program), hertzOf(e.Number)
	if strip.drums {
		p, frequency = drumOf(e.Number)
	}
	v := s.newVoice(e, p, frequency, strip.drums)
	v.delay = int(e.At - s.now)
	v.pan = strip.sides()
	strip.voices = append(strip.voices, v)
	strip.width = float32(p.width)
}

// makeRoomFor ends the voices that have a new note's pitch, and the oldest if there are too many.
func (s *Synth) makeRoomFor(e Event, strip *strip) {
	for i, v := range strip.voices {
		if v.note == e.Number || len(strip.voices)-i >= s.mostVoices {
			v.choke()
		}
	}
	chokedBeforeItBegan := func(v *voice) bool { return v.age == 0 && v.held == 0 }
	strip.voices = slices.DeleteFunc(strip.voices, chokedBeforeItBegan)
}

// sends is what goes to the effects.
type sends struct{ room, echo [blockSize]float32 }

// Fill plays the next block.
func (s *Synth) Fill(out *Block) error {
	for len(s.events) > 0 && s.events[0].At < s.now+blockSize {
		s.start(s.events[0])
		s.events = s.events[1:]
	}
	var sent sends
	*out = Block{}
	for i := range s.strips {
		s.strips[i].play(out, &sent)
	}
	s.echo.add(out, &sent)
	s.room.add(out, &sent.room)
	s.now += blockSize
	return nil
}

// trace keeps filters clear of the tiny numbers that processors are slow with.
const trace = 1e-12
