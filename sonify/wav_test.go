package sonify_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/big"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// play returns the left side of a score's sound.
func play(t *testing.T, s *sonify.Score) []float64 { return playWith(t, s, sonify.WAVOptions{}) }

func playWith(t *testing.T, s *sonify.Score, options sonify.WAVOptions) (samples []float64) {
	var file bytes.Buffer
	Must(0, s.WriteWAV(t.Context(), &file, options))
	for data := file.Bytes()[44:]; len(data) > 0; data = data[4:] {
		samples = append(samples, float64(int16(binary.LittleEndian.Uint16(data)))/32768)
	}
	return samples
}

func strength(samples []float64, hertz float64) float64 {
	var x, y float64
	for i, sample := range samples {
		sin, cos := math.Sincos(2 * math.Pi * hertz * float64(i) / 44100)
		x, y = x+sample*cos, y+sample*sin
	}
	return math.Hypot(x, y)
}

func peakOf(samples []float64) (peak float64) {
	for _, sample := range samples {
		peak = max(peak, math.Abs(sample))
	}
	return peak
}

// sharpestKink returns the greatest change of slope from one sample to the next.
func sharpestKink(samples []float64) (sharpest float64) {
	for i := 2; i < len(samples); i++ {
		sharpest = max(sharpest, math.Abs(samples[i]-2*samples[i-1]+samples[i-2]))
	}
	return sharpest
}

// heldNote returns a second of an instrument that plays a note for the first half of it.
func heldNote(t *testing.T, program sonify.Instrument, note sonify.Note) []float64 {
	dry := sonify.Curve{Controller: 91, Figure: sonify.Constant}
	music := piece(2, sonify.Track{
		Pitch: sonify.Fixed, Low: note, Region: life.NewRect(0, 0, 1, 1), Instrument: program,
		Length: big.NewRat(1, 1), Curves: []sonify.Curve{dry},
	})
	music.Meter = sonify.Meter{Beats: 2, Unit: 4}
	return play(t, score(music, big.NewRat(2, 1), []Cells{Draw("o")}))
}

const firstUnpitched = 115

func TestEveryInstrumentIsInTuneAndHasNoClick(t *testing.T) {
	const release, quietest = 44100 / 2, 2.0 / 32768
	for program := range sonify.Instrument(firstUnpitched) {
		samples := heldNote(t, program, 57)
		peak := peakOf(samples)
		inTune, outOfTune := strength(samples, 220), max(strength(samples, 208), strength(samples, 233))
		if inTune < 2*outOfTune || peak < 0.03 {
			t.Errorf("%v: %.0f at 220 Hz and %.0f beside it, with a peak of %.2f", program, inTune, outOfTune, peak)
		}
		held, released := sharpestKink(samples[release-2000:release]), sharpestKink(samples[release-2:release+50])
		if math.Abs(samples[0]) > peak/50 || released > 1.3*held+quietest || samples[len(samples)-1] != 0 {
			t.Errorf("%v starts at %.3f, and its kinks go from %.4f to %.4f", program, samples[0], held, released)
		}
	}
}

func TestNoTwoInstrumentsSoundTheSame(t *testing.T) {
	heard := map[string]sonify.Instrument{}
	for program := range sonify.Instrument(128) {
		sound := fmt.Sprint(heldNote(t, program, 57)[5000:5040])
		if other, same := heard[sound]; same {
			t.Errorf("%v sounds like %v", program, other)
		}
		heard[sound] = program
	}
}

func TestASquareLacksTheEvenHarmonicsThatASawtoothHas(t *testing.T) {
	const square, sawtooth = 80, 81
	secondToThird := func(program sonify.Instrument) float64 {
		samples := heldNote(t, program, 57)[2000:4000]
		return strength(samples, 440) / strength(samples, 660)
	}
	if a, b := secondToThird(square), secondToThird(sawtooth); a > 0.1 || b < 1 {
		t.Errorf("the second harmonic is %.2f of the third in a square, and %.2f in a sawtooth", a, b)
	}
}

func TestAHighNoteHasNoAliases(t *testing.T) {
	const sawtooth, hertz = 81, 3520 // whose 12th and 13th harmonics would fold to 1,860 and 1,660 Hz
	samples := heldNote(t, sawtooth, 105)[2000:20000]
	for i := range samples {
		samples[i] *= math.Pow(math.Sin(math.Pi*float64(i)/float64(len(samples))), 2)
	}
	if alias := max(strength(samples, 1860), strength(samples, 1660)); alias > strength(samples, hertz)/1000 { // 60 dB
		t.Errorf("an alias has %g of the note's strength", alias/strength(samples, hertz))
	}
}

func TestEveryDrumSounds(t *testing.T) {
	for note, name := range sonify.Drums() {
		music := piece(1, sonify.Track{Pitch: sonify.Fixed, Low: note, Drums: true, Region: life.NewRect(0, 0, 1, 1)})
		music.Meter = sonify.Meter{Beats: 1, Unit: 4}
		samples := play(t, score(music, big.NewRat(1, 2), []Cells{Draw("o")}))
		if peak := peakOf(samples[:220]); peak < 0.03 {
			t.Errorf("%s reaches %.3f in its first 5 ms", name, peak)
		}
	}
}

func wallOfSound() *sonify.Score {
	music := piece(16)
	music.Key = Must(sonify.ParseKey("C chromatic"))
	for _, program := range []sonify.Instrument{0, 14, 48, 89} {
		music.Tracks = append(music.Tracks, sonify.Track{
			Low: 24, High: 100, Region: life.NewRect(-20, -20, 40, 40),
			Instrument: program, Softest: 127, Loudest: 127, Volume: 127,
		})
	}
	rule := Life().Torus(40, 40)
	return score(music, big.NewRat(1, 4), rule.Run(Random(1, rule.World, 2), 63))
}

func TestAWallOfSoundDoesNotClip(t *testing.T) {
	samples := play(t, wallOfSound())
	peak := peakOf(samples)
	if len(samples) != 8*44100 || peak > 0.89 || peak < 0.2 {
		t.Errorf("%d samples, with a peak of %.3f", len(samples), peak)
	}
}

func BenchmarkWallOfSound(b *testing.B) {
	s := wallOfSound()
	for b.Loop() {
		Must(0, s.WriteWAV(b.Context(), io.Discard, sonify.WAVOptions{}))
	}
	b.ReportMetric(s.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}
