package synth

import (
	"math"

	"github.com/lifereel/lifereel/internal/number/splitmix"
)

// patch is how an instrument sounds. Times are in seconds; decays are to 1/e.
type patch struct {
	partials []partial
	// harmonics are the strengths of a tone that lasts as long as its note.
	harmonics func(n float64) float64
	detune    float64 // between the two copies of that tone, as a ratio
	vibrato   float64
	noise     noise
	attack    float64
	release   float64 // 0 lets it ring
	// drop is how much higher than its pitch a drum starts, as a ratio.
	drop, level float64
}

// partial is a sine wave that dies away.
type partial struct{ ratio, level, decay float64 }

// noise is a hiss between two frequencies, which dies away.
type noise struct{ level, decay, low, high float64 }

// voice is one note as it sounds.
type voice struct {
	channel int
	note    uint8
	pan     [2]float32
	delay   int   // samples before it starts
	held    int64 // samples until it is released
	age     int

	rings []ring
	drop  float64
	tone  *table
	// Phases turn once in 2^32.
	phases, speeds [2]uint32
	vibrato        float64
	hiss           hiss

	// The envelope rises toward 1, and after the release falls toward 0.
	level, risen, rise, fade, fall float32
}

// ring is a partial, as a point that turns and spirals in.
type ring struct{ x, y, turn, decay float64 }

type hiss struct {
	random                  splitmix.Stream
	level, decay, low, high float32
	below, within           float32
}

const (
	tableBits = 11
	// highest keeps partials clear of the half of the rate, beyond which they would fold back.
	highest = 17_000
	silent  = 5e-5
)

type table [1<<tableBits + 1]float32

type tableKey struct {
	patch     *patch
	harmonics int
}

func (s *Synth) table(p *patch, frequency float64) *table {
	key := tableKey{p, min(max(int(highest/frequency), 1), 32)}
	if s.tables[key] == nil {
		t, power := new(table), 0.0
		for n := 1.0; n <= float64(key.harmonics); n++ {
			power += p.harmonics(n) * p.harmonics(n)
			for i := range t {
				t[i] += float32(p.harmonics(n) * math.Sin(2*math.Pi*n*float64(i)/(1<<tableBits)+n*n)) // spread phases keep the peaks low
			}
		}
		for i := range t {
			t[i] *= float32(1.3 / math.Sqrt(power))
		}
		s.tables[key] = t
	}
	return s.tables[key]
}

// perSample returns what is left after one sample of a decay.
func perSample(seconds float64) float64 { return math.Exp(-1 / (seconds * Rate)) }

func (s *Synth) newVoice(e Event) *voice {
	const master, shortestAttack = 0.58, 0.0012
	p, frequency := patchOf(e.Program), 440*math.Exp2((float64(e.Number)-69)/12)
	ringing := math.Pow(262/frequency, 0.4) // low notes ring for longer
	if e.Channel == drumChannel {
		p, frequency = drumOf(e.Number)
		ringing = 1
	}
	force := float64(e.Value) / 127
	v := &voice{
		channel: e.Channel, note: e.Number, held: e.Length, drop: p.drop, vibrato: p.vibrato, fade: 1, fall: 1,
		level: float32(master * p.level * force), rise: float32(1 - perSample(max(p.attack, shortestAttack))),
	}
	if p.release > 0 {
		v.fall = float32(perSample(p.release))
	}
	for i, part := range p.partials {
		if part.ratio*frequency < highest {
			level := part.level * math.Pow(0.5+0.5*force, float64(min(i, 2))) // a harder blow is brighter
			v.rings = append(v.rings, ring{x: level, turn: 2 * math.Pi * part.ratio * frequency / Rate, decay: perSample(part.decay * ringing)})
		}
	}
	if p.harmonics != nil {
		v.tone = s.table(p, frequency)
		v.speeds = [2]uint32{uint32(frequency * (1 - p.detune/2) / Rate * (1 << 32)), uint32(frequency * (1 + p.detune/2) / Rate * (1 << 32))}
	}
	if n := p.noise; n.level > 0 {
		pole := func(hertz float64) float32 { return float32(1 - math.Exp(-2*math.Pi*hertz/Rate)) }
		v.hiss = hiss{random: splitmix.Stream(e.Number), level: float32(n.level), decay: float32(perSample(n.decay)), low: pole(n.low), high: pole(n.high)}
	}
	return v
}

// choke ends the note as fast as it can without a click.
func (v *voice) choke() { v.held, v.fall = 0, float32(perSample(0.008)) }

// play adds the next block of the note, and reports whether it can still be heard.
func (v *voice) play(out *Block) bool {
	var buffer [blockSize]float32
	sound := buffer[v.delay:]
	left := v.addRings(sound) + v.addHiss(sound)
	if v.tone != nil {
		v.addTone(sound)
		left++
	}
	// Locals stay in registers, where fields would wait on memory at every sample.
	risen, fade, rise, leftOut, rightOut := v.risen, v.fade, v.rise, out[0][v.delay:][:len(sound)], out[1][v.delay:][:len(sound)]
	stay, toLeft, toRight := 1-rise, v.level*v.pan[0], v.level*v.pan[1]
	for i, sample := range sound {
		if risen = risen*stay + rise; int64(i) >= v.held {
			fade *= v.fall
		}
		sample *= risen * fade
		leftOut[i] += sample * toLeft
		rightOut[i] += sample * toRight
	}
	v.risen, v.fade, v.held = risen, fade, v.held-int64(len(sound))
	v.age, v.delay = v.age+len(sound), 0
	return float32(left)*v.level*v.fade > silent
}

// addRings returns how much of the partials is left.
func (v *voice) addRings(sound []float32) (left float64) {
	const dropTime = 0.025
	bend := 1 + v.drop*math.Exp(-float64(v.age)/(dropTime*Rate))
	for i := range v.rings {
		r := &v.rings[i]
		strength := math.Abs(r.x) + math.Abs(r.y)
		if strength < silent {
			continue
		}
		sin, cos := math.Sincos(r.turn * bend)
		x, y, sin, cos := r.x, r.y, sin*r.decay, cos*r.decay
		// Two samples a turn halve the chain of multiplications that each waits for.
		rest, twiceSin, twiceCos := sound, 2*sin*cos, cos*cos-sin*sin
		for ; len(rest) >= 2; rest = rest[2:] {
			rest[0] += float32(y)
			rest[1] += float32(x*sin + y*cos)
			x, y = x*twiceCos-y*twiceSin, x*twiceSin+y*twiceCos
		}
		if len(rest) == 1 {
			rest[0] += float32(y)
			x, y = x*cos-y*sin, x*sin+y*cos
		}
		r.x, r.y, left = x, y, left+strength
	}
	return left
}

func (v *voice) addTone(sound []float32) {
	const vibratoHertz, vibratoOnset = 5.2, 0.5
	seconds := float64(v.age) / Rate
	wobble := 1 + v.vibrato*min(seconds/vibratoOnset, 1)*math.Sin(2*math.Pi*vibratoHertz*seconds)
	for twin, share := range [2]float32{0.62, 0.3} { // unequal, so that they never cancel
		phase, speed := v.phases[twin], uint32(float64(v.speeds[twin])*wobble)
		for i := range sound {
			at, along := phase>>(32-tableBits), float32(phase<<tableBits)/(1<<32)
			sound[i] += share * (v.tone[at] + along*(v.tone[at+1]-v.tone[at]))
			phase += speed
		}
		v.phases[twin] = phase
	}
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
