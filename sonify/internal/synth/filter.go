package synth

import "math"

// lowPass is a state-variable filter of two poles, by the trapezoidal rule, which stays steady however fast it is
// swept.
type lowPass struct{ band, low float32 }

// tuning is the factors of one for a cutoff and a resonance.
type tuning struct{ a, b, c float32 }

// tuned takes the cutoff as a share of the rate. A q of 0.7 has no peak.
func tuned(cutoff, q float64) tuning {
	const highestCutoff = 0.45
	g := math.Tan(math.Pi * min(cutoff, highestCutoff))
	a := 1 / (1 + g*(g+1/q))
	return tuning{float32(a), float32(g * a), float32(g * g * a)}
}

func (f *lowPass) filter(sound []float32, t tuning) {
	band, low := f.band, f.low // locals stay in registers
	for i, sample := range sound {
		over := sample + trace - low
		rising := t.b*band + t.c*over
		sound[i] = low + rising
		band = (2*t.a-1)*band + 2*t.b*over
		low += 2 * rising
	}
	f.band, f.low = band, low
}

// pole returns how far a filter of one pole moves at each sample, for a cutoff.
func pole(hertz, rate float64) float32 { return float32(1 - math.Exp(-2*math.Pi*hertz/rate)) }
