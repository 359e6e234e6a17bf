package synth

import "math"

var (
	metal = []partial{{1, 0.1, 0.4}, {1.47, 0.1, 0.3}, {1.79, 0.08, 0.3}, {2.36, 0.06, 0.2}}

	kick = patch{
		partials: []partial{{1, 1, 0.13}},
		drop:     2.2,
		noise:    noise{0.35, 0.004, 1200, 7000},
		loudness: 1.9,
	}
	snare = patch{
		width:    0.2,
		partials: []partial{{1, 0.6, 0.05}, {1.8, 0.3, 0.03}},
		drop:     0.3,
		noise:    noise{1.4, 0.07, 900, 11000},
		loudness: 1.1,
	}
	clap = patch{
		width:    0.4,
		noise:    noise{3, 0.04, 900, 2400},
		loudness: 1,
	}
	closedHat = patch{
		width:    0.4,
		noise:    noise{2.2, 0.018, 7000, 15000},
		loudness: 0.6,
	}
	openHat = patch{
		width:    0.4,
		noise:    noise{2, 0.14, 6500, 15000},
		loudness: 0.5,
	}
	crash = patch{
		width:    0.4,
		partials: metal,
		noise:    noise{1.6, 0.55, 3500, 12000},
		loudness: 0.55,
	}
	ride = patch{
		width:    0.4,
		partials: metal,
		noise:    noise{0.7, 0.3, 6000, 13000},
		loudness: 0.7,
	}
	tom = patch{
		partials: []partial{{1, 1, 0.16}, {1.6, 0.25, 0.07}},
		drop:     0.5,
		noise:    noise{0.2, 0.01, 500, 3000},
		loudness: 1.2,
	}
	handDrum = patch{
		partials: []partial{{1, 1, 0.07}, {2.2, 0.2, 0.03}},
		drop:     0.12,
		loudness: 1,
	}
	block = patch{
		partials: []partial{{1, 1, 0.022}, {2.6, 0.3, 0.01}},
		loudness: 0.9,
	}
	cowbell = patch{
		partials: []partial{{1, 0.8, 0.09}, {1.48, 0.6, 0.07}, {3, 0.15, 0.03}},
		loudness: 0.7,
	}
	shaker = patch{
		width:    0.4,
		noise:    noise{2, 0.035, 4500, 11000},
		attack:   0.004,
		loudness: 0.55,
	}
	chime = patch{
		partials: []partial{{1, 0.6, 0.5}, {1.83, 0.3, 0.4}, {2.7, 0.15, 0.3}},
		loudness: 0.45,
	}
)

// drumOf returns the patch and the frequency of a General MIDI drum.
func drumOf(note uint8) (*patch, float64) {
	above := func(first uint8, hertz, step float64) float64 {
		return hertz * math.Pow(step, float64(note)-float64(first))
	}
	switch note {
	case 35, 36:
		return &kick, above(35, 47, 1.12)
	case 38, 40:
		return &snare, above(38, 185, 1.08)
	case 39:
		return &clap, 1000
	case 42, 44:
		return &closedHat, 1000
	case 46:
		return &openHat, 1000
	case 49, 52, 55, 57:
		return &crash, 2300
	case 51, 53, 59:
		return &ride, 3100
	case 41, 43, 45, 47, 48, 50:
		return &tom, above(41, 78, 1.1)
	case 60, 61, 62, 63, 64, 65, 66, 78, 79:
		return &handDrum, []float64{420, 310, 340, 290, 210, 400, 280}[(note-60)%7]
	case 56:
		return &cowbell, 550
	case 67:
		return &cowbell, 900
	case 68:
		return &cowbell, 670
	case 54, 58, 69, 70, 73, 74:
		return &shaker, 1000
	case 71, 72, 80, 81:
		return &chime, above(71, 2100, 1.06)
	case 75:
		return &block, 2400
	case 76:
		return &block, 1150
	case 77:
		return &block, 800
	}
	return &block, 700
}
