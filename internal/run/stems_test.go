package run_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

const trio = busySoup + `music:
  tracks:
    - {name: kick, pitch: kick, rhythm: x..., pan: left, reverb: 0}
    - {name: hat, pitch: hat, rhythm: ..x., pan: right, reverb: 0, volume: 0.5}
    - {name: pad, pitch: chord, rhythm: 1 in 16, instrument: warm pad, echo: 0.4}
    - {name: off, mute: true}
`

// samplesOf24Bits returns those of a WAV file, left and right in turn.
func samplesOf24Bits(wav []byte) (samples []int) {
	for sample := range slices.Chunk(wav[44:], 3) {
		samples = append(samples, int(int8(sample[2]))<<16|int(sample[1])<<8|int(sample[0]))
	}
	return samples
}

func TestStemsAddUpToTheMixAndEachDrumHasItsOwnPan(t *testing.T) {
	const keys = "bits: 24, rate: 48000, tail: 1s}"
	r := render(t, trio+"outputs: [{file: mix.wav, "+keys+", {file: '{track}.wav', "+keys+", '{track}.mid']",
		"time.length=1 bar")
	mix := samplesOf24Bits(r.bytes("mix.wav"))
	if rate := binary.LittleEndian.Uint32(r.bytes("mix.wav")[24:]); rate != 48000 || len(mix) != 2*3*48000 {
		t.Fatalf("the mix has %d samples at %d Hz", len(mix), rate)
	}
	if r.fileCount() != 7 || r.warnings != nil {
		t.Errorf("%d files, and the warnings %q", r.fileCount(), r.warnings)
	}
	for name, silentSide := range map[string]int{"kick": 1, "hat": 0, "pad": -1} {
		for i, sample := range samplesOf24Bits(r.bytes(name + ".wav")) {
			mix[i] -= sample
			if i%2 == silentSide && max(sample, -sample) > 8 {
				t.Fatalf("the %s is heard on the wrong side", name)
			}
		}
		if tracks := ReadMIDI(r.bytes(name + ".mid")).Tracks; len(tracks) != 2 || tracks[1].Name() != name {
			t.Errorf("%s.mid has %d tracks", name, len(tracks))
		}
	}
	if left := max(slices.Max(mix), -slices.Min(mix)); left > 4 {
		t.Errorf("the stems differ from the mix by %d in 2^23", left)
	}
}

func TestAWrappedTailIsTheSoundsRingingAddedToItsStart(t *testing.T) {
	r := render(t, trio+"outputs: [{file: loop.wav, tail: wrap}, {file: long.wav, tail: 8s}]", "time.length=1 bar")
	loop, long := leftSide(r.bytes("loop.wav")), leftSide(r.bytes("long.wav"))
	if len(loop) != 2*44100 {
		t.Fatalf("the loop has %d samples", len(loop))
	}
	folded := make([]float64, len(loop))
	for i, sample := range long {
		folded[i%len(loop)] += sample
	}
	var both, ofLoop, ofFolded float64
	for i := range loop {
		both += loop[i] * folded[i]
		ofLoop += loop[i] * loop[i]
		ofFolded += folded[i] * folded[i]
	}
	if likeness := both / math.Sqrt(ofLoop*ofFolded); likeness < 0.999 {
		t.Errorf("their correlation is %.4f", likeness)
	}
}
