package synth

import (
	"math"
	"sync"
)

// tone is two oscillators that read one wave, and then a filter.
type tone struct {
	tables [2]*table
	// Phases turn once in 2^32.
	phases, speeds [2]uint32
	filter         lowPass
	// brightness turns a patch's hertz into a share of the rate, for this note.
	brightness  float64
	left, decay float32
}

const tableBits = 12

// table is one cycle of a wave, and its first sample again.
type table [1<<tableBits + 1]float32

// wave gives the strength of each harmonic, from 1.
type wave struct{ harmonic func(n float64) float64 }

type tableKey struct {
	wave      *wave
	harmonics int
}

func (s *Synth) newTone(p *patch, frequency, force, ringing float64) tone {
	t := tone{left: 1, decay: 1, brightness: math.Sqrt(frequency/middleC) * (0.45 + 0.7*force) / s.rate}
	for twin, hertz := range [2]float64{frequency * (1 - p.detune/2), frequency * p.twin * (1 + p.detune/2)} {
		t.tables[twin] = s.table(p.wave, hertz)
		t.speeds[twin] = uint32(min(hertz/s.rate, 0.4) * (1 << 32))
	}
	if p.decay > 0 {
		t.decay = float32(math.Exp(-1 / (p.decay * ringing * s.rate)))
	}
	return t
}

// table returns a wave with only the harmonics that a pitch has room for. Neighbouring notes share one.
func (s *Synth) table(w *wave, hertz float64) *table {
	const most, exactUpTo = 256, 16
	harmonics := min(int(highest/hertz), most)
	for shift := 0; harmonics>>shift > exactUpTo; shift++ {
		harmonics &^= 1 << shift
	}
	key := tableKey{w, harmonics}
	if s.tables[key] == nil {
		s.tables[key] = newTable(w, harmonics)
	}
	return s.tables[key]
}

var sine = sync.OnceValue(func() *table {
	t := new(table)
	for i := range t {
		t[i] = float32(math.Sin(2 * math.Pi * float64(i) / (1 << tableBits)))
	}
	return t
})

// newTable returns a wave with so many harmonics, at a power that is the same for all.
func newTable(w *wave, harmonics int) *table {
	t, sine := new(table), sine()
	power := 0.0
	for n := 1; n <= harmonics; n++ {
		level := w.harmonic(float64(n))
		power += level * level
		start := 651 * n * n // spreading the phases keeps the peaks low
		for i := range t {
			t[i] += float32(level) * sine[(n*i+start)&(1<<tableBits-1)]
		}
	}
	for i := range t {
		t[i] *= float32(1.3 / math.Sqrt(power+trace))
	}
	return t
}

func (t *table) at(phase uint32) float32 {
	i := phase >> (32 - tableBits)
	return t[i] + float32(int32(phase&(1<<(32-tableBits)-1)))/(1<<(32-tableBits))*(t[i+1]-t[i])
}

// play writes the next samples, and returns how much of the tone is left.
func (t *tone) play(sound []float32, p *patch, pitch, seconds float64) float64 {
	const first, second = 0.62, 0.36 // unequal, so that they never cancel
	a, b := t.phases[0], t.phases[1]
	aSpeed, bSpeed := uint32(float64(t.speeds[0])*pitch), uint32(float64(t.speeds[1])*pitch)
	aTable, bTable, left := t.tables[0], t.tables[1], t.left
	for i := range sound {
		sound[i] = left * (first*aTable.at(a) + second*bTable.at(b))
		a += aSpeed
		b += bSpeed
		left *= t.decay
	}
	t.phases, t.left = [2]uint32{a, b}, left+trace
	if f := &p.sweep; f.to > 0 {
		hertz := f.to + (f.from-f.to)*math.Exp(-seconds/f.time)
		t.filter.filter(sound, tuned(hertz*t.brightness, f.q))
	}
	return float64(left)
}
