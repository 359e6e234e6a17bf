package synth

import (
	"math"
	"slices"
)

// patch is how an instrument sounds: any of a filtered wave, some partials and a noise. Times are in seconds, and
// decays are to 1/e.
type patch struct {
	wave     *wave
	twin     float64 // the pitch of the wave's second oscillator, as a ratio
	detune   float64 // between the two, as a ratio
	decay    float64 // of the wave; 0 for one that lasts as long as its note
	sweep    sweep
	partials []partial
	noise    noise

	vibrato float64 // its depth, as a ratio
	tremolo float64 // its speed, in hertz
	drop    float64 // how much higher than its pitch a note starts, as a ratio
	attack  float64
	release float64 // 0 lets it ring

	loudness float64
	width    float64 // from 0, for a point, to about 0.6
}

// sweep is a filter's cutoff, in hertz at middle C, on its way from the start of a note.
type sweep struct{ from, to, time, q float64 }

// partial is a sine wave that dies away.
type partial struct{ ratio, level, decay float64 }

// noise is a hiss between two frequencies, which dies away.
type noise struct{ level, decay, low, high float64 }

// The waves.
var (
	saw      = rolling(1, 1)
	square   = rolling(1, 0)
	triangle = rolling(2, 0)
	mellow   = rolling(1.7, 0.8)
	hollow   = rolling(1.2, 0.15)
	buzz     = rolling(0.7, 1)
	pure     = rolling(3.5, 1)
)

// rolling returns harmonics that fall as a power. even weakens the even ones.
func rolling(power, even float64) *wave {
	return &wave{func(n float64) float64 {
		if math.Mod(n, 2) == 0 {
			return even * math.Pow(n, -power)
		}
		return math.Pow(n, -power)
	}}
}

// struckAt returns the harmonics of a string that is plucked at a share of its length, or of a pulse of that width.
func struckAt(share, power float64) *wave {
	return &wave{func(n float64) float64 { return math.Abs(math.Sin(math.Pi*n*share)) * math.Pow(n, -power) }}
}

// voiced returns a wave with a peak at each of some harmonics, as a throat or a bell gives it.
func voiced(power float64, peaks ...float64) *wave {
	return &wave{func(n float64) float64 {
		gain := 1.0
		for _, peak := range peaks {
			off := (n - peak) / (0.3 * peak)
			gain += 3 * math.Exp(-off*off)
		}
		return gain * math.Pow(n, -power)
	}}
}

// stops returns an organ's wave, given the strength of each harmonic.
func stops(levels ...float64) *wave {
	return &wave{func(n float64) float64 {
		if int(n) > len(levels) {
			return 0
		}
		return levels[int(n)-1]
	}}
}

// plucked returns a string, which starts so bright and grows dull as it dies.
func plucked(w *wave, brightness, decay float64) patch {
	return patch{
		wave: w, twin: 1, detune: 0.0008, decay: decay, sweep: sweep{brightness, brightness / 7, decay / 3, 0.6},
		release: 0.08, loudness: 1, width: 0.35,
	}
}

// blown returns a pipe or a bowed string, which opens to some brightness as it speaks.
func blown(w *wave, brightness, attack float64) patch {
	return patch{
		wave: w, twin: 1, detune: 0.001, sweep: sweep{brightness / 4, brightness, 1.5 * attack, 0.8},
		vibrato: 0.003, attack: attack, release: 0.07, loudness: 0.55, width: 0.25,
	}
}

// synthetic returns a wave through a filter that moves.
func synthetic(w *wave, filter sweep) patch {
	return patch{
		wave: w, twin: 1, detune: 0.004, sweep: filter, attack: 0.003, release: 0.06, loudness: 0.5, width: 0.35,
	}
}

// padded returns many players of a wave, slow to start and to stop.
func padded(w *wave, filter sweep, attack float64) patch {
	return patch{
		wave: w, twin: 1, detune: 0.008, sweep: filter, vibrato: 0.0015,
		attack: attack, release: 0.15 + 1.5*attack, loudness: 0.45, width: 0.6,
	}
}

// struck returns a bar or a bell.
func struck(release float64, partials ...partial) patch {
	return patch{partials: partials, release: release, loudness: 0.85, width: 0.4}
}

func (p patch) with(partials ...partial) patch {
	p.partials = slices.Concat(p.partials, partials)
	return p
}

func (p patch) hissing(level, decay, low, high float64) patch {
	p.noise = noise{level, decay, low, high}
	return p
}

// knocking adds the sound of a mallet or a pick.
func (p patch) knocking(level float64) patch { return p.hissing(level, 0.006, 2000, 11000) }

// breathy adds air, which lasts.
func (p patch) breathy(level float64) patch { return p.hissing(level, 1.5, 1500, 7000) }

func (p patch) detuned(ratio float64) patch {
	p.detune = ratio
	return p
}

func (p patch) twinned(ratio float64) patch {
	p.twin = ratio
	return p
}

func (p patch) shaking(hertz float64) patch {
	p.tremolo = hertz
	return p
}

func (p patch) wavering(depth float64) patch {
	p.vibrato = depth
	return p
}

func (p patch) dropping(ratio float64) patch {
	p.drop = ratio
	return p
}

func (p patch) timed(attack, release float64) patch {
	p.attack, p.release = attack, release
	return p
}

// low makes a bass of it: louder, and in the middle.
func (p patch) low() patch {
	p.loudness *= 1.3
	p.width = 0
	p.release = 0.04
	return p
}
