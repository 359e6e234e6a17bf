// Package synth turns notes into sound: with a small synthesiser of its own, or with fluidsynth.
//
// Either makes a [Recording]. A [Master] then says how loud each part of it should be, and [WriteWAV] saves it. All
// that comes before the master is linear, so the sounds of single tracks add up to that of them all.
package synth

import (
	"slices"
	"sync"
)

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

// blocksAhead is how many blocks each track plays at a time: enough to be worth a goroutine.
const blocksAhead = 32

// Synth plays events with the built-in voices. Tracks play on all cores, and are added up in order.
type Synth struct {
	now   int64
	rate  float64
	parts []part // for each track
	// mostVoices bounds the work of a strip. Beyond it, the oldest note fades out.
	mostVoices int
	tables     tableShelf
	room       room
	echo       echo
}

// part is one track: what it has still to play, and what it has played ahead.
type part struct {
	strip  strip
	events []Event
	played [blocksAhead]Block
	sent   [blocksAhead]sends
}

// New returns a synthesiser that plays some events, which are in order.
func New(setup Setup, events []Event) *Synth {
	const allVoices, leastVoices = 48, 12
	rate := float64(setup.Rate)
	s := &Synth{rate: rate, parts: make([]part, len(setup.Drums))}
	s.mostVoices = max(allVoices/max(len(setup.Drums), 1), leastVoices)
	s.room = newRoom(rate)
	s.echo = newEcho(rate, setup.Beat)
	for track, drums := range setup.Drums {
		s.parts[track].strip = newStrip(rate, drums)
	}
	for _, e := range events {
		s.parts[e.Track].events = append(s.parts[e.Track].events, e)
	}
	return s
}

// start takes up an event in the block that begins at now.
func (s *Synth) start(e Event, strip *strip, now int64) {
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
	v.delay = int(e.At - now)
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
	block := s.now / blockSize % blocksAhead
	if block == 0 {
		var players sync.WaitGroup
		for i := range s.parts {
			players.Go(func() { s.playAhead(&s.parts[i]) })
		}
		players.Wait()
	}
	var sent sends
	*out = Block{}
	for i := range s.parts {
		p := &s.parts[i]
		for at := range blockSize {
			out[0][at] += p.played[block][0][at]
			out[1][at] += p.played[block][1][at]
			sent.room[at] += p.sent[block].room[at]
			sent.echo[at] += p.sent[block].echo[at]
		}
	}
	s.echo.add(out, &sent)
	s.room.add(out, &sent.room)
	s.now += blockSize
	return nil
}

func (s *Synth) playAhead(p *part) {
	clear(p.played[:])
	clear(p.sent[:])
	for block := range int64(blocksAhead) {
		now := s.now + block*blockSize
		for len(p.events) > 0 && p.events[0].At < now+blockSize {
			s.start(p.events[0], &p.strip, now)
			p.events = p.events[1:]
		}
		p.strip.play(&p.played[block], &p.sent[block])
	}
}

// trace keeps filters clear of the tiny numbers that processors are slow with.
const trace = 1e-12
