package synth

import "math"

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

func (s *Synth) newTone(p *patch, frequency, force, ringing float64) tone {
	t := tone{left: 1, decay: 1, brightness: math.Sqrt(frequency/middleC) * (0.45 + 0.7*force) / s.rate}
	for twin, hertz := range [2]float64{frequency * (1 - p.detune/2), frequency * p.twin * (1 + p.detune/2)} {
		t.tables[twin] = s.tables.suiting(p.wave, hertz)
		t.speeds[twin] = uint32(min(hertz/s.rate, 0.4) * (1 << 32))
	}
	if p.decay > 0 {
		t.decay = float32(math.Exp(-1 / (p.decay * ringing * s.rate)))
	}
	return t
}

// play writes the next samples, and returns how much of the tone is left.
func (t *tone) play(sound []float32, p *patch, pitch, seconds float64) float64 {
	const first, second = 0.62, 0.36 // unequal, so that they never cancel
	a, b := t.phases[0], t.phases[1]
	aSpeed, bSpeed := uint32(float64(t.speeds[0])*pitch), uint32(float64(t.speeds[1])*pitch)
	aTable, bTable := t.tables[0], t.tables[1]
	left := t.left
	for i := range sound {
		sound[i] = left * (first*aTable.at(a) + second*bTable.at(b))
		a += aSpeed
		b += bSpeed
		left *= t.decay
	}
	t.phases = [2]uint32{a, b}
	t.left = left + trace
	if f := &p.sweep; f.to > 0 {
		hertz := f.to + (f.from-f.to)*math.Exp(-seconds/f.time)
		t.filter.filter(sound, tuned(hertz*t.brightness, f.q))
	}
	return float64(left)
}
