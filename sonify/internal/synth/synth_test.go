package synth_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/sonify/internal/synth"
)

const headerBytes, rate = 44, 44100

var oneTrack = synth.Setup{Rate: rate, Drums: []bool{false}, Beat: 0.5}

func formatOf(samples int64) synth.Format {
	return synth.Format{Rate: rate, Bits: 16, Samples: samples}
}

// constant is a source that has one value on the left, and its negative on the right.
type constant float32

func (c constant) Fill(out *synth.Block) error {
	for i := range out[0] {
		out[0][i] = float32(c)
		out[1][i] = -float32(c)
	}
	return nil
}

func wavOf(t *testing.T, source synth.Source, samples int64) []byte {
	var file bytes.Buffer
	Must(0, synth.WriteWAV(t.Context(), &file, source, formatOf(samples)))
	return file.Bytes()
}

// halfSecond returns the two sides of a source's first half second.
func halfSecond(t *testing.T, source synth.Source) (left, right []int16) {
	data := wavOf(t, source, rate/2)[headerBytes:]
	for pair := range slices.Chunk(data, 4) {
		left = append(left, int16(binary.LittleEndian.Uint16(pair)))
		right = append(right, int16(binary.LittleEndian.Uint16(pair[2:])))
	}
	return left, right
}

func TestTheHeaderDescribesSixteenBitStereo(t *testing.T) {
	const want = "RIFF\x30\x00\x00\x00WAVEfmt \x10\x00\x00\x00" +
		"\x01\x00\x02\x00\x44\xac\x00\x00\x10\xb1\x02\x00\x04\x00\x10\x00" +
		"data\x0c\x00\x00\x00"
	if got := wavOf(t, constant(0), 3); string(got) != want+string(make([]byte, 12)) {
		t.Errorf("got %q", got)
	}
}

func TestOnlySoundThatWouldClipIsTurnedDown(t *testing.T) {
	// A quarter of 32767, and 0.82 of it.
	for source, want := range map[constant]int16{0.25: 8192, 4: 26869} {
		limiter := Must(synth.NewLimiter(t.Context(), source, formatOf(rate/2)))
		left, right := halfSecond(t, limiter.Apply(source))
		if peak := slices.Max(left); left[5000] != peak || right[5000] != -peak || peak < want || peak > want+1 {
			t.Errorf("%v is at %d and %d and peaks at %d, want %d", source, left[5000], right[5000], peak, want)
		}
		if last := left[len(left)-1]; last != 0 {
			t.Errorf("%v fades to %d", source, last)
		}
	}
}

// tone is a sine of 997 Hz on both sides.
type tone struct{ amplitude, sample float64 }

func (s *tone) Fill(out *synth.Block) error {
	for i := range out[0] {
		out[0][i] = float32(s.amplitude * math.Sin(2*math.Pi*997*s.sample/rate))
		out[1][i] = out[0][i]
		s.sample++
	}
	return nil
}

// By ITU-R BS.1770, such a tone is as many LUFS as its peaks are decibels below full.
func TestAMasterBringsAToneToSixteenDecibelsBelowFull(t *testing.T) {
	for _, amplitude := range []float64{0.06, 0.3, 2} {
		master := Must(synth.NewMaster(t.Context(), &tone{amplitude: amplitude}, formatOf(20*rate)))
		left, _ := halfSecond(t, master.Apply(&tone{amplitude: amplitude}))
		if level := 20 * math.Log10(float64(slices.Max(left))/32768); math.Abs(level+16) > 0.1 {
			t.Errorf("a tone of %v comes to %.2f dB", amplitude, level)
		}
	}
}

func TestWritingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := synth.WriteWAV(ctx, io.Discard, constant(0), formatOf(rate)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// concertA is note 69, at 440 Hz, on an ocarina.
var concertA = synth.Event{At: 1000, Length: rate, Program: 79, Number: 69, Value: 100}

func TestANoteStartsOnTimeAndInTune(t *testing.T) {
	left, _ := halfSecond(t, synth.New(oneTrack, []synth.Event{concertA}))
	start := slices.IndexFunc(left, func(sample int16) bool { return sample != 0 })
	if start < 1000 || start > 1002 {
		t.Errorf("it starts at sample %d, want 1000", start)
	}
	cycles := 0
	for i := 2000; i < 2000+rate/4; i++ {
		if left[i] < 0 && left[i+1] >= 0 {
			cycles++
		}
	}
	if cycles != 110 {
		t.Errorf("%d cycles in a quarter of a second, want 110", cycles)
	}
}

func TestControllersPlaceANoteAndSetItsVolume(t *testing.T) {
	const (
		volume = 7
		pan    = 10
		reverb = 91
	)
	peaks := func(level uint8) (float64, float64) {
		left, right := halfSecond(t, synth.New(oneTrack, []synth.Event{
			{Control: true, Number: reverb, Value: 0},
			{Control: true, Number: pan, Value: 0},
			{Control: true, Number: volume, Value: level},
			concertA,
		}))
		return float64(slices.Max(left)), float64(slices.Max(right))
	}
	loud, right := peaks(100)
	if loud == 0 || right != 0 {
		t.Errorf("a note at the far left peaks at %v, and at %v on the right", loud, right)
	}
	// In General MIDI, amplitude follows the square of the volume.
	if soft, _ := peaks(50); math.Abs(loud/soft-4) > 0.01 {
		t.Errorf("half the volume takes the peak from %v to %v", loud, soft)
	}
}
