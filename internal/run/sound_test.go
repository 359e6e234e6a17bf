package run_test

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

const soundFont = "/usr/share/sounds/sf2/TimGM6mb.sf2"

// clicksIn returns the sample at which each click starts, in 16-bit stereo at 44.1 kHz.
func clicksIn(data []byte) (starts []int) {
	const longestClick = 44100 * 3 / 10
	for i := 0; i < len(data)/4; i++ {
		sample := int16(binary.LittleEndian.Uint16(data[4*i:]))
		if max(sample, -sample) > 1000 {
			starts = append(starts, i)
			i += longestClick
		}
	}
	return starts
}

// expectAClickForEachNote compares a.wav with a.mid.
func expectAClickForEachNote(t *testing.T, r *rendered) {
	t.Helper()
	file := ReadMIDI(r.bytes("a.mid"))
	microsecondsABeat := binary.BigEndian.Uint32(append([]byte{0}, file.Tracks[0].Meta[0x51]...))
	samplesATick := float64(microsecondsABeat) / 1e6 / 960 * 44100
	data := r.bytes("a.wav")[44:]
	clicks := clicksIn(data)
	if len(clicks) != 40 || len(data)/4 != int(math.Round(float64(file.Tracks[0].End)*samplesATick)) {
		t.Fatalf("%d clicks in %d samples", len(clicks), len(data)/4)
	}
	for i, n := range file.Tracks[1].Notes {
		if late := (float64(clicks[i]) - float64(n.Start)*samplesATick) / 44.1; math.Abs(late) > 5 {
			t.Errorf("note %d is %.1f ms late", i, late)
		}
	}
}

func TestTheSoundsOnsetsAreTheMIDIFiles(t *testing.T) {
	const text = `seed: blinker
time: {to: 39, speed: 1/beat, tempo: 133}
music: {swing: 0.58, tracks: {pitch: claves}}
outputs: [a.mid, a.wav]`
	expectAClickForEachNote(t, render(t, text))
	t.Run("fluidsynth", func(t *testing.T) {
		NeedTool(t, "fluidsynth")
		if _, err := os.Stat(soundFont); err != nil {
			Missing(t, soundFont)
		}
		expectAClickForEachNote(t, render(t, text, "music.soundfont="+soundFont))

		cut := filepath.Join(t.TempDir(), "cut.sf2")
		Must(0, os.WriteFile(cut, Must(os.ReadFile(soundFont))[:1e6], 0o666))
		request := scene.Request{Source: "block", Sets: []string{"music.soundfont=" + cut}}
		if _, err := scene.Load(t.Context(), request); !errorSays(err, "cut short") {
			t.Errorf("got %v", err)
		}

		withProgram(t, "other", "")
		if _, err := plan(t, text, 1, "music.soundfont="+soundFont); !errorSays(err, "apt install fluidsynth") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAVideoHasSoundIfTheSceneHasMusic(t *testing.T) {
	NeedTool(t, "ffmpeg")
	for text, want := range map[string]string{
		"outputs: a.mp4":          "h264,1.250000",
		"outputs: a.mp4\nmusic:":  "h264,1.250000 aac,1.250000",
		"outputs: a.webm\nmusic:": "vp9,N/A opus,N/A",
		"outputs: a.mov\nmusic:":  "prores,1.250000 pcm_s16le,1.250000",
	} {
		r := render(t, "seed: blinker\ntime: {to: 9}\ncanvas: {cell: 4}\n"+text)
		got := probe(t, r.job.Outputs[0].Path, "stream=codec_name,duration")
		if strings.Join(strings.Fields(got), " ") != want || r.fileCount() != 1 {
			t.Errorf("%q has %q", text, got)
		}
	}
}
