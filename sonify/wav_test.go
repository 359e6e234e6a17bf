package sonify_test

import (
	"bytes"
	"encoding/binary"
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

func TestEveryInstrumentIsInTuneAndHasNoClick(t *testing.T) {
	for program := range sonify.Instrument(120) { // the rest are noises
		music := piece(1, sonify.Track{Low: 57, High: 57, Region: life.NewRect(0, 0, 1, 1), Instrument: program})
		music.Meter = sonify.Meter{Beats: 1, Unit: 4}
		samples := play(t, score(music, big.NewRat(1, 2), []Cells{Draw("o")}))
		peak, sharpest := peakOf(samples), sharpestKink(samples)
		inTune := strength(samples, 220)
		outOfTune := max(strength(samples, 208), strength(samples, 233))
		if inTune < 4*outOfTune || peak < 0.03 || sharpest > peak/10 || samples[len(samples)-1] != 0 {
			t.Errorf("%v: %.0f at 220 Hz, a peak of %.2f, and a kink of %.3f", program, inTune, peak, sharpest)
		}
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
	if len(samples) != 8*44100 || peak > 0.9 || peak < 0.8 {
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
