package synth

import "math"

// plucked returns the partials of a string: the higher, the weaker and the sooner gone.
func plucked(count int, rolloff, decay float64) (partials []partial) {
	const stiffness = 0.0002
	for n := 1.0; n <= float64(count); n++ {
		partials = append(partials, partial{
			ratio: n * math.Sqrt(1+stiffness*(n*n-1)),
			level: math.Pow(n, -rolloff),
			decay: decay / math.Pow(n, 0.8),
		})
	}
	return partials
}

// rolling returns harmonics that fall as a power, and faster above a knee. even weakens the even ones.
func rolling(power, knee, even float64) func(float64) float64 {
	return func(n float64) float64 {
		level := math.Pow(n, -power) / (1 + (n/knee)*(n/knee))
		if math.Mod(n, 2) == 0 {
			return level * even
		}
		return level
	}
}

var (
	piano = patch{
		partials: plucked(8, 1.3, 1.3),
		release:  0.09,
		level:    0.62,
	}
	tines = patch{
		partials: []partial{{1, 1, 1.3}, {2, 0.25, 0.6}, {3, 0.08, 0.3}, {7, 0.06, 0.06}},
		release:  0.08,
		level:    0.7,
	}
	bell = patch{
		partials: []partial{{1, 1, 0.9}, {2, 0.14, 0.5}, {4.02, 0.12, 0.22}, {5.4, 0.04, 0.1}},
		release:  0.7,
		level:    0.7,
	}
	vibraphone = patch{
		partials: []partial{{1, 1, 1.4}, {4, 0.22, 0.35}, {10, 0.04, 0.06}},
		release:  0.16,
		level:    0.75,
	}
	marimba = patch{
		partials: []partial{{1, 1, 0.3}, {4, 0.3, 0.06}, {9.8, 0.08, 0.018}},
		level:    0.95,
	}
	chime = patch{
		partials: []partial{{1, 1, 2}, {2, 0.5, 1.3}, {2.99, 0.3, 0.8}, {4.17, 0.2, 0.45}, {5.43, 0.1, 0.25}},
		release:  1,
		level:    0.5,
	}
	guitar = patch{
		partials: plucked(8, 1.15, 0.9),
		release:  0.08,
		level:    0.55,
	}
	harp = patch{
		partials: plucked(6, 1.8, 0.9),
		release:  0.6,
		level:    0.7,
	}
	twang = patch{
		partials: plucked(10, 0.8, 0.5),
		release:  0.15,
		level:    0.42,
	}
	bass = patch{
		partials: plucked(6, 1.25, 0.55),
		attack:   0.002,
		release:  0.04,
		level:    0.8,
	}
	wood = patch{
		partials: []partial{{1, 1, 0.2}, {2.01, 0.4, 0.12}, {2.9, 0.2, 0.05}},
		level:    0.8,
	}

	organ = patch{
		harmonics: organHarmonics,
		detune:    0.002,
		attack:    0.004,
		release:   0.03,
		level:     0.42,
	}
	bowed = patch{
		harmonics: rolling(1, 7, 1),
		detune:    0.001,
		vibrato:   0.004,
		attack:    0.04,
		release:   0.1,
		level:     0.48,
	}
	section = patch{
		harmonics: rolling(1, 6, 1),
		detune:    0.007,
		vibrato:   0.002,
		attack:    0.08,
		release:   0.22,
		level:     0.42,
	}
	choir = patch{
		harmonics: rolling(1.2, 3, 0.7),
		detune:    0.008,
		vibrato:   0.004,
		attack:    0.08,
		release:   0.25,
		level:     0.45,
	}
	brass = patch{
		harmonics: rolling(0.6, 5, 1),
		detune:    0.002,
		vibrato:   0.002,
		attack:    0.018,
		release:   0.05,
		level:     0.42,
	}
	reed = patch{
		harmonics: rolling(0.9, 6, 0.3),
		vibrato:   0.003,
		attack:    0.012,
		release:   0.04,
		level:     0.45,
	}
	flute = patch{
		harmonics: rolling(2.2, 5, 0.8),
		vibrato:   0.004,
		noise:     noise{0.05, 0.1, 900, 3000},
		attack:    0.02,
		release:   0.06,
		level:     0.55,
	}
	lead = patch{
		harmonics: rolling(1, 10, 0.5),
		detune:    0.004,
		attack:    0.003,
		release:   0.05,
		level:     0.38,
	}
	pad = patch{
		harmonics: rolling(1.2, 7, 0.8),
		detune:    0.008,
		attack:    0.16,
		release:   0.45,
		level:     0.36,
	}
	shimmer = patch{
		harmonics: rolling(1.6, 8, 0.4),
		partials:  []partial{{4, 0.4, 0.5}, {6, 0.2, 0.3}},
		detune:    0.012,
		attack:    0.02,
		release:   0.5,
		level:     0.38,
	}
	breath = patch{
		partials: []partial{{1, 0.4, 0.4}},
		noise:    noise{1, 0.5, 400, 2500},
		attack:   0.01,
		release:  0.2,
		level:    0.6,
	}
)

// organStops are the levels of an organ's harmonics, by number.
var organStops = map[float64]float64{1: 1, 2: 0.7, 3: 0.45, 4: 0.3, 6: 0.12, 8: 0.1}

func organHarmonics(n float64) float64 { return organStops[n] }

// families has a patch for each eight programs of General MIDI.
var families = [16]*patch{
	&piano, &bell, &organ, &guitar, &bass, &bowed, &section, &brass,
	&reed, &flute, &lead, &pad, &shimmer, &twang, &wood, &breath,
}

// exceptions has the programs that differ from their family.
var exceptions = map[uint8]*patch{
	4: &tines, 5: &tines, 6: &twang, 7: &twang,
	11: &vibraphone, 12: &marimba, 13: &marimba, 14: &chime, 15: &guitar,
	21: &reed, 22: &reed, 23: &reed,
	45: &harp, 46: &harp, 47: &wood,
	52: &choir, 53: &choir, 54: &choir,
	108: &marimba, 109: &reed, 110: &bowed, 111: &reed,
	112: &bell,
}

func patchOf(program uint8) *patch {
	if p := exceptions[program]; p != nil {
		return p
	}
	return families[program/8%16]
}
