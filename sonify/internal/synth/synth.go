// Package synth turns notes into sound: with a small synthesiser of its own, or with fluidsynth.
package synth

import (
	"math"
	"slices"
)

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
	At, Length    int64 // samples
	Channel       int   // from 0
	Control       bool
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

// channel is the controllers of one MIDI channel. They glide to each new value, since a jump would click.
type channel struct {
	volume, expression, pan, brightness, reverb float64 // from 0 to 1
	filtered                                    bool
	started                                     bool
	gain, cutoff                                float32
	poles                                       [2][2]float32
	sound                                       Block
}

// New returns a synthesiser that plays some events, which are in order.
func New(events []Event) *Synth {
	s := &Synth{events: events, tables: map[tableKey]*table{}, room: newRoom()}
	for i := range s.channels {
		s.channels[i] = channel{volume: 100.0 / 127, expression: 1, pan: 0.5, brightness: 1, reverb: 0.3}
	}
	s.channels[drumChannel].reverb = 0.1
	return s
}

func (c *channel) control(number, value uint8) {
	const (
		volume     = 7
		pan        = 10
		expression = 11
		brightness = 74
		reverb     = 91
	)
	share := float64(value) / 127
	switch number {
	case volume:
		c.volume = share
	case pan:
		c.pan = share
	case expression:
		c.expression = share
	case brightness:
		c.brightness = share
		c.filtered = true
	case reverb:
		c.reverb = share
	}
}

func (s *Synth) start(e Event) {
	c := &s.channels[e.Channel]
	if e.Control {
		c.control(e.Number, e.Value)
		return
	}
	s.makeRoomFor(e)
	v := s.newVoice(e)
	v.delay = int(e.At - s.now)
	angle := c.pan * math.Pi / 2
	v.pan = [2]float32{float32(math.Cos(angle)), float32(math.Sin(angle))}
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

// mix filters the channel's sound, adds it to the output and to the room, and empties it.
func (c *channel) mix(out *Block, send *[blockSize]float32) {
	const (
		glide   = 0.002 // the share of the way to a new gain that one sample goes
		darkest = 320   // hertz
		octaves = 5.2   // from the darkest to the brightest
	)
	gain := float32(c.volume * c.volume * c.expression * c.expression)
	cutoff := float32(1)
	if c.filtered {
		cutoff = float32(1 - math.Exp(-2*math.Pi*darkest*math.Exp2(octaves*c.brightness)/Rate))
	}
	if !c.started {
		c.gain = gain
		c.cutoff = cutoff
		c.started = true
	}
	wet := float32(c.reverb)
	nowGain, nowCutoff := c.gain, c.cutoff
	left1, left2 := c.poles[0][0], c.poles[0][1]
	right1, right2 := c.poles[1][0], c.poles[1][1]
	for i := range blockSize {
		nowGain += glide * (gain - nowGain)
		nowCutoff += glide / 4 * (cutoff - nowCutoff)
		keep := 1 - nowCutoff
		left1 = left1*keep + nowCutoff*(c.sound[0][i]+trace)
		right1 = right1*keep + nowCutoff*(c.sound[1][i]+trace)
		left2 = left2*keep + nowCutoff*left1
		right2 = right2*keep + nowCutoff*right1
		out[0][i] += nowGain * left2
		out[1][i] += nowGain * right2
		send[i] += wet * nowGain * (left2 + right2)
	}
	c.gain, c.cutoff = nowGain, nowCutoff
	c.poles = [2][2]float32{{left1, left2}, {right1, right2}}
	c.sound = Block{}
}

// trace keeps filters clear of the tiny numbers that processors are slow with.
const trace = 1e-12
