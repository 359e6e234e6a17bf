package synth

import (
	"math"

	"github.com/lifereel/lifereel/internal/number/splitmix"
)

// voice is one note as it sounds.
type voice struct {
	*patch
	rate    float64
	note    uint8
	pan     [2]float32
	panTo   [2]float32 // where it is going, if it is panning
	panning bool
	delay   int   // samples before it starts
	held    int64 // samples until it is released
	age     int

	rings []ring
	tone  tone
	hiss  hiss

	// The envelope rises toward 1, and after the release falls toward 0.
	level, risen, rise, fade, fall float32
}

// touch is what a track's controllers do to its notes.
type touch struct {
	bend, vibrato float64 // as ratios of the pitch
}

// ring is a partial, as a point that turns and spirals in.
type ring struct{ x, y, turn, decay float64 }

type hiss struct {
	random                  splitmix.Stream
	level, decay, low, high float32
	below, within           float32
}

const (
	// highest keeps partials clear of half the rate, beyond which they would fold back, even when they are bent.
	highest = 18_500
	silent  = 5e-5
	middleC = 262
)

func hertzOf(note uint8) float64 { return 440 * math.Exp2((float64(note)-69)/12) }

// perSample returns what is left after one sample of a decay.
func (v *voice) perSample(seconds float64) float64 { return math.Exp(-1 / (seconds * v.rate)) }

func (s *Synth) newVoice(e Event, p *patch, frequency float64, drum bool) *voice {
	const master, shortestAttack = 0.45, 0.0008
	ringing := math.Pow(middleC/frequency, 0.4) // low notes ring for longer
	if drum {
		ringing = 1
	}
	force := float64(e.Value) / 127
	v := &voice{patch: p, rate: s.rate, note: e.Number, held: e.Length, fade: 1, fall: 1}
	v.level = float32(master * p.loudness * force * math.Sqrt(force))
	v.rise = float32(1 - v.perSample(max(p.attack, shortestAttack)))
	if p.release > 0 {
		v.fall = float32(v.perSample(p.release))
	}
	v.startRings(frequency, force, ringing)
	if p.wave != nil {
		v.tone = s.newTone(p, frequency, force, ringing)
	}
	if n := p.noise; n.level > 0 {
		v.hiss = hiss{
			random: splitmix.Stream(uint64(e.At)<<8 | uint64(e.Number)),
			level:  float32(n.level), decay: float32(v.perSample(n.decay)),
			low: pole(n.low, s.rate), high: pole(n.high, s.rate),
		}
	}
	return v
}

// startRings starts the partials that are low enough to play. ringing stretches their decays.
func (v *voice) startRings(frequency, force, ringing float64) {
	for i, part := range v.partials {
		if part.ratio*frequency < highest {
			v.rings = append(v.rings, ring{
				x:     part.level * math.Pow(0.5+0.5*force, float64(min(i, 2))), // a harder blow is brighter
				turn:  2 * math.Pi * part.ratio * frequency / v.rate,
				decay: v.perSample(part.decay * ringing),
			})
		}
	}
}

// choke ends the note as fast as it can without a click.
func (v *voice) choke() {
	v.held = 0
	v.fall = float32(v.perSample(0.008))
}

// play adds the next block of the note, and reports whether it can still be heard.
func (v *voice) play(out *Block, t touch) bool {
	var buffer [blockSize]float32
	sound := buffer[v.delay:]
	seconds := float64(v.age) / v.rate
	pitch := v.pitchAt(seconds, t)
	var remaining float64
	if v.wave != nil {
		remaining = v.tone.play(sound, v.patch, pitch, seconds)
	}
	ringing := v.addRings(sound, pitch)
	hissing := v.addHiss(sound)
	remaining += ringing + hissing
	if v.tremolo > 0 {
		v.shake(sound, seconds)
	}
	if v.panning {
		v.addPanning(sound, out)
	} else {
		v.addInPlace(sound, out)
	}
	v.held -= int64(len(sound))
	v.age += len(sound)
	v.delay = 0
	return float32(remaining)*v.level*v.fade > silent
}

// pitchAt returns the note's, as a ratio.
func (v *voice) pitchAt(seconds float64, t touch) float64 {
	const vibratoHertz, vibratoOnset, dropTime = 5.2, 0.5, 0.025
	pitch := t.bend
	if depth := v.vibrato*min(seconds/vibratoOnset, 1) + t.vibrato; depth > 0 {
		pitch *= 1 + depth*math.Sin(2*math.Pi*vibratoHertz*seconds)
	}
	if v.drop != 0 {
		pitch *= 1 + v.drop*math.Exp(-seconds/dropTime)
	}
	return pitch
}

// shake makes a sound come and go.
func (v *voice) shake(sound []float32, seconds float64) {
	const depth = 0.3
	gainAt := func(seconds float64) float32 { return float32(1 - depth + depth*math.Cos(2*math.Pi*v.tremolo*seconds)) }
	gain := gainAt(seconds)
	step := (gainAt(seconds+float64(len(sound))/v.rate) - gain) / float32(len(sound))
	for i := range sound {
		sound[i] *= gain + float32(i)*step
	}
}

// addPanning is addInPlace for a note that is on its way to another place. It glides there, so that it makes no
// click however far that is.
func (v *voice) addPanning(sound []float32, out *Block) {
	const glide, near = 0.004, 1e-4
	pan := v.pan
	var centred Block
	v.pan = [2]float32{1, 1}
	v.addInPlace(sound, &centred)
	v.panning = false
	for side := range out {
		for i, sample := range centred[side] {
			pan[side] += glide * (v.panTo[side] - pan[side])
			out[side][i] += sample * pan[side]
		}
		v.panning = v.panning || math.Abs(float64(v.panTo[side]-pan[side])) > near
	}
	v.pan = pan
}

// addInPlace gives some sound the note's envelope and pan, and adds it to a block.
func (v *voice) addInPlace(sound []float32, out *Block) {
	// Locals stay in registers, where fields would wait on memory at every sample.
	risen, fade := v.risen, v.fade
	rise := v.rise
	leftOut := out[0][v.delay:][:len(sound)]
	rightOut := out[1][v.delay:][:len(sound)]
	stay := 1 - rise
	toLeft, toRight := v.level*v.pan[0], v.level*v.pan[1]
	for i, sample := range sound {
		risen = risen*stay + rise
		if int64(i) >= v.held {
			fade *= v.fall
		}
		sample *= risen * fade
		leftOut[i] += sample * toLeft
		rightOut[i] += sample * toRight
	}
	v.risen, v.fade = risen, fade
}

// addRings returns how much of the partials is left.
func (v *voice) addRings(sound []float32, pitch float64) (remaining float64) {
	for i := range v.rings {
		r := &v.rings[i]
		strength := math.Abs(r.x) + math.Abs(r.y)
		if strength < silent {
			continue
		}
		sin, cos := math.Sincos(r.turn * pitch)
		sin, cos = sin*r.decay, cos*r.decay
		x, y := r.x, r.y
		// Two samples a turn halve the chain of multiplications that each waits for.
		twiceSin, twiceCos := 2*sin*cos, cos*cos-sin*sin
		rest := sound
		for ; len(rest) >= 2; rest = rest[2:] {
			rest[0] += float32(y)
			rest[1] += float32(x*sin + y*cos)
			x, y = x*twiceCos-y*twiceSin, x*twiceSin+y*twiceCos
		}
		if len(rest) == 1 {
			rest[0] += float32(y)
			x, y = x*cos-y*sin, x*sin+y*cos
		}
		r.x, r.y = x, y
		remaining += strength
	}
	return remaining
}

func (v *voice) addHiss(sound []float32) float64 {
	h := &v.hiss
	for i := 0; i < len(sound) && h.level > silent; i++ {
		h.within += h.high * (float32(int32(h.random.Next()))/(1<<31) - h.within)
		h.below += h.low * (h.within - h.below)
		sound[i] += h.level * (h.within - h.below)
		h.level *= h.decay
	}
	return float64(h.level)
}
