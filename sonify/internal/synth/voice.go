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
	panTo   [2]float32 // where it is going, if it is panning
	panning bool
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
		s.tables[key] = newTable(p, key.harmonics)
	}
	return s.tables[key]
}

// newTable returns one cycle of a patch's tone with so many harmonics, at a power that is the same for all.
func newTable(p *patch, harmonics int) *table {
	t := new(table)
	power := 0.0
	for n := 1.0; n <= float64(harmonics); n++ {
		level := p.harmonics(n)
		power += level * level
		for i := range t {
			// Spreading the phases by n² keeps the peaks low.
			t[i] += float32(level * math.Sin(2*math.Pi*n*float64(i)/(1<<tableBits)+n*n))
		}
	}
	for i := range t {
		t[i] *= float32(1.3 / math.Sqrt(power))
	}
	return t
}

// perSample returns what is left after one sample of a decay.
func perSample(seconds float64) float64 { return math.Exp(-1 / (seconds * Rate)) }

func (s *Synth) newVoice(e Event) *voice {
	const master, shortestAttack = 0.58, 0.0012
	p := patchOf(e.Program)
	frequency := 440 * math.Exp2((float64(e.Number)-69)/12)
	ringing := math.Pow(262/frequency, 0.4) // low notes ring for longer
	if e.Channel == drumChannel {
		p, frequency = drumOf(e.Number)
		ringing = 1
	}
	force := float64(e.Value) / 127
	v := &voice{
		channel: e.Channel,
		note:    e.Number,
		held:    e.Length,
		rings:   newRings(p.partials, frequency, force, ringing),
		drop:    p.drop,
		vibrato: p.vibrato,
		level:   float32(master * p.level * force),
		rise:    float32(1 - perSample(max(p.attack, shortestAttack))),
		fade:    1,
		fall:    1,
	}
	if p.release > 0 {
		v.fall = float32(perSample(p.release))
	}
	if p.harmonics != nil {
		v.tone = s.table(p, frequency)
		v.speeds = [2]uint32{phaseSpeed(frequency * (1 - p.detune/2)), phaseSpeed(frequency * (1 + p.detune/2))}
	}
	if p.noise.level > 0 {
		v.hiss = newHiss(p.noise, e.Number)
	}
	return v
}

// phaseSpeed returns how far a phase turns in one sample.
func phaseSpeed(hertz float64) uint32 { return uint32(hertz / Rate * (1 << 32)) }

// newRings starts the partials that are low enough to play. ringing stretches their decays.
func newRings(partials []partial, frequency, force, ringing float64) (rings []ring) {
	for i, part := range partials {
		if part.ratio*frequency < highest {
			rings = append(rings, ring{
				x:     part.level * math.Pow(0.5+0.5*force, float64(min(i, 2))), // a harder blow is brighter
				turn:  2 * math.Pi * part.ratio * frequency / Rate,
				decay: perSample(part.decay * ringing),
			})
		}
	}
	return rings
}

func newHiss(n noise, note uint8) hiss {
	pole := func(hertz float64) float32 { return float32(1 - math.Exp(-2*math.Pi*hertz/Rate)) }
	return hiss{
		random: splitmix.Stream(note),
		level:  float32(n.level),
		decay:  float32(perSample(n.decay)),
		low:    pole(n.low),
		high:   pole(n.high),
	}
}

// choke ends the note as fast as it can without a click.
func (v *voice) choke() {
	v.held = 0
	v.fall = float32(perSample(0.008))
}

// play adds the next block of the note, and reports whether it can still be heard.
func (v *voice) play(out *Block) bool {
	var buffer [blockSize]float32
	sound := buffer[v.delay:]
	remaining := v.addRings(sound) + v.addHiss(sound)
	if v.tone != nil {
		v.addTone(sound)
		remaining++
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
func (v *voice) addRings(sound []float32) (remaining float64) {
	const dropTime = 0.025
	bend := 1 + v.drop*math.Exp(-float64(v.age)/(dropTime*Rate))
	for i := range v.rings {
		r := &v.rings[i]
		strength := math.Abs(r.x) + math.Abs(r.y)
		if strength < silent {
			continue
		}
		sin, cos := math.Sincos(r.turn * bend)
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

func (v *voice) addTone(sound []float32) {
	const vibratoHertz, vibratoOnset = 5.2, 0.5
	seconds := float64(v.age) / Rate
	wobble := 1 + v.vibrato*min(seconds/vibratoOnset, 1)*math.Sin(2*math.Pi*vibratoHertz*seconds)
	for twin, share := range [2]float32{0.62, 0.3} { // unequal, so that they never cancel
		phase := v.phases[twin]
		speed := uint32(float64(v.speeds[twin]) * wobble)
		for i := range sound {
			at := phase >> (32 - tableBits)
			along := float32(phase<<tableBits) / (1 << 32)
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
