package synth

import "math"

// meter measures loudness as ITU-R BS.1770 does.
type meter struct {
	shelf, cut [2]biquad
	// powers has the mean square of each tenth of a second.
	powers       []float64
	sum          float64
	count, tenth int
}

type biquad struct{ b0, b1, b2, a1, a2, z1, z2 float64 }

func (f *biquad) next(x float64) float64 {
	y := f.b0*x + f.z1
	f.z1 = f.b1*x - f.a1*y + f.z2
	f.z2 = f.b2*x - f.a2*y
	return y
}

// newMeter has the standard's two filters, which it gives for 48 kHz, at any rate.
func newMeter(rate int) *meter {
	poles := func(hertz, q float64) (f biquad, k, scale float64) {
		k = math.Tan(math.Pi * hertz / float64(rate))
		scale = 1 / (1 + k/q + k*k)
		return biquad{a1: 2 * (k*k - 1) * scale, a2: (1 - k/q + k*k) * scale}, k, scale
	}
	const shelfHertz, shelfQ, shelfGain, cutHertz, cutQ = 1682, 0.7072, 1.5849, 38.135, 0.5003
	shelf, k, scale := poles(shelfHertz, shelfQ)
	middle := math.Sqrt(shelfGain) * k / shelfQ
	shelf.b0 = (shelfGain + middle + k*k) * scale
	shelf.b1 = 2 * (k*k - shelfGain) * scale
	shelf.b2 = (shelfGain - middle + k*k) * scale
	cut, _, _ := poles(cutHertz, cutQ)
	cut.b0, cut.b1, cut.b2 = 1, -2, 1
	return &meter{shelf: [2]biquad{shelf, shelf}, cut: [2]biquad{cut, cut}, tenth: rate / 10}
}

func (m *meter) add(b *Block) {
	for i := range blockSize {
		for side := range b {
			weighted := m.cut[side].next(m.shelf[side].next(float64(b[side][i]) + trace))
			m.sum += weighted * weighted
		}
		m.count++
		if m.count == m.tenth {
			m.powers = append(m.powers, m.sum/float64(m.tenth))
			m.sum, m.count = 0, 0
		}
	}
}

// loudness returns that of all but the quiet stretches, in LUFS. It is false for silence.
func (m *meter) loudness() (lufs float64, heard bool) {
	const tenths, offset = 4, -0.691
	meanAbove := func(gate float64) float64 {
		var sum, count float64
		for i := range m.powers {
			var power float64
			for _, tenth := range m.powers[max(i+1-tenths, 0) : i+1] {
				power += tenth / tenths
			}
			if power > gate {
				sum += power
				count++
			}
		}
		return sum / max(count, 1)
	}
	silence := math.Pow(10, (-70-offset)/10)
	power := meanAbove(max(meanAbove(silence)/10, silence))
	return offset + 10*math.Log10(power), power > 0
}
