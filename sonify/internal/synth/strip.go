package synth

import (
	"math"
	"slices"
)

// strip is one track's way through the mixer: its notes, and then its filter, its width, its fader and its sends.
type strip struct {
	rate   float64
	drums  bool
	voices []*voice
	quiet  int // blocks since the last of them ended

	volume, expression, pan, cutoff, resonance knob
	reverb, echo, bend, modulation, pressure   knob

	filtered bool // its filter has been turned
	filters  [2]lowPass
	width    float32 // of its latest note's instrument
	wideners [2]delay

	glides
}

// glides are what a strip changes smoothly while it sounds. After a silence they start afresh.
type glides struct{ gain, wet, echoed, opening, bent, widened glide }

func newStrip(rate float64, drums bool) strip {
	const widening = 0.013 // seconds
	s := strip{
		rate: rate, drums: drums, quiet: math.MaxInt32,
		volume: knobAt(100), expression: knobAt(127), pan: knob{now: 0.5, usual: 0.5},
		cutoff: knobAt(127), resonance: knobAt(64), reverb: knobAt(40), bend: knobAt(64),
		wideners: [2]delay{newDelay(widening, rate), newDelay(widening, rate)},
	}
	if drums {
		s.reverb = knobAt(15)
	}
	return s
}

var knobNumbers = [...]uint8{Volume, Expression, Pan, Filter, Resonance, Reverb, Echo, Bend, Modulation, Pressure}

func (s *strip) knobs() [len(knobNumbers)]*knob {
	return [...]*knob{
		&s.volume, &s.expression, &s.pan, &s.cutoff, &s.resonance, &s.reverb, &s.echo, &s.bend, &s.modulation,
		&s.pressure,
	}
}

func (s *strip) control(e Event) {
	if i := slices.Index(knobNumbers[:], e.Number); i >= 0 {
		s.knobs()[i].turn(e)
	}
	s.filtered = s.filtered || e.Number == Filter
}

// sides returns the gains of the left and the right.
func (s *strip) sides() [2]float32 {
	sin, cos := math.Sincos(s.pan.now * math.Pi / 2)
	return [2]float32{float32(cos), float32(sin)}
}

// play adds the strip's next block to the output and to the effects.
func (s *strip) play(out *Block, sent *sends) {
	const ringing = 64 // blocks for which its filter and its wideners may still sound
	panning := s.pan.blocks > 0
	for _, k := range s.knobs() {
		k.slide()
	}
	switch {
	case len(s.voices) > 0:
		s.quiet = 0
	case s.quiet >= ringing:
		s.glides = glides{}
		return
	default:
		s.quiet++
	}
	var sound Block
	playing := s.touch()
	s.voices = slices.DeleteFunc(s.voices, func(v *voice) bool {
		if panning {
			v.panTo = s.sides()
			v.panning = true
		}
		return !v.play(&sound, playing)
	})
	if s.filtered {
		s.filter(&sound)
	}
	s.widen(&sound)
	s.mix(&sound, out, sent)
}

// touch returns what the controllers do to every note.
func (s *strip) touch() touch {
	const semitones, deepestVibrato = 2, 0.02
	bend, _ := s.bent.toward((s.bend.now*127 - 64) / 63)
	return touch{
		bend:    math.Exp2(semitones * float64(max(bend, -1)) / 12),
		vibrato: deepestVibrato * max(s.modulation.now, s.pressure.now/2),
	}
}

func (s *strip) filter(sound *Block) {
	const darkest, octaves = 130, 7.2
	opening, _ := s.opening.toward(s.cutoff.now)
	q := 0.6 * math.Exp2(4*s.resonance.now*s.resonance.now)
	t := tuned(darkest*math.Exp2(octaves*float64(opening))/s.rate, q)
	for side := range sound {
		s.filters[side].filter(sound[side][:], t)
	}
}

// widen adds a late copy to the left, and takes it from the right. So a note at one side stays there, and one in the
// middle is unchanged in mono.
func (s *strip) widen(sound *Block) {
	from, step := s.widened.toward(float64(s.width))
	for side, sign := range [2]float32{1, -1} {
		var late [blockSize]float32
		s.wideners[side].oldest(&late)
		s.wideners[side].replace(&sound[side])
		for i, sample := range &late {
			sound[side][i] += sign * (from + float32(i)*step) * sample
		}
	}
}

func (s *strip) mix(sound, out *Block, sent *sends) {
	level := s.volume.now * s.expression.now
	gain, gainStep := s.gain.toward(level * level * (1 + 0.4*s.pressure.now))
	wet, wetStep := s.wet.toward(s.reverb.now)
	echoed, echoedStep := s.echoed.toward(s.echo.now)
	for i := range blockSize {
		left, right := gain*sound[0][i], gain*sound[1][i]
		out[0][i] += left
		out[1][i] += right
		sent.room[i] += wet * (left + right)
		sent.echo[i] += echoed * (left + right)
		gain += gainStep
		wet += wetStep
		echoed += echoedStep
	}
}
