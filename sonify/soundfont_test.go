package sonify_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// tinyPreset plays a sine wave, on the notes that are in both the preset's range and its instrument's.
type tinyPreset struct {
	bank, program          uint16
	presetKeys, sampleKeys [2]uint8
}

var allKeys = [2]uint8{0, 127}

func packed(values ...any) (data []byte) {
	for _, value := range values {
		data = Must(binary.Append(data, binary.LittleEndian, value))
	}
	return data
}

func chunk(name string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return packed([]byte(name), uint32(len(body)), body)
}

// tinySoundFont lays out a file as the SoundFont 2.01 specification does. Note 69 is at 441 Hz.
func tinySoundFont(presets ...tinyPreset) []byte {
	const (
		keyRange   = uint16(43)
		instrument = uint16(41)
		sample     = uint16(53)
		length     = 22050
	)
	name := [20]byte{'s', 'i', 'n', 'e'}
	wave := make([]int16, length+46)
	for i := range length {
		wave[i] = int16(20000 * math.Sin(2*math.Pi*float64(i)/100))
	}
	var phdr, inst, bags, pgen, igen []byte
	for i, p := range append(presets, tinyPreset{}) { // each table ends with a row that is not used
		phdr = packed(phdr, name, p.program, p.bank, uint16(i), [3]uint32{})
		inst = packed(inst, name, uint16(i))
		bags = packed(bags, uint16(2*i), uint16(0))
	}
	for i, p := range presets {
		pgen = packed(pgen, keyRange, p.presetKeys, instrument, uint16(i))
		igen = packed(igen, keyRange, p.sampleKeys, sample, uint16(0))
	}
	shdr := packed(name, [5]uint32{0, length, 100, 200, 44100}, [2]uint8{69, 0}, [2]uint16{0, 1}, [46]byte{})
	last := make([]byte, 4)
	noModulators := make([]byte, 10)
	return chunk("RIFF", []byte("sfbk"),
		chunk("LIST", []byte("INFO"), chunk("ifil", packed([2]uint16{2, 1})), chunk("INAM", name[:])),
		chunk("LIST", []byte("sdta"), chunk("smpl", packed(wave))),
		chunk("LIST", []byte("pdta"),
			chunk("phdr", phdr), chunk("pbag", bags), chunk("pmod", noModulators), chunk("pgen", pgen, last),
			chunk("inst", inst), chunk("ibag", bags), chunk("imod", noModulators), chunk("igen", igen, last),
			chunk("shdr", shdr)))
}

func saved(t *testing.T, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	Must(0, os.WriteFile(path, data, 0o666))
	return path
}

// oneNote lasts half a second, in which a track plays its lowest note.
func oneNote(track sonify.Track) (sonify.Music, *sonify.Score) {
	track.Name = "solo"
	track.Region = life.NewRect(0, 0, 1, 1)
	music := piece(1, track)
	music.Meter = sonify.Meter{Beats: 1, Unit: 4}
	return music, score(music, big.NewRat(1, 1), []Cells{Draw("o")})
}

// fluidSynthSounds reports whether fluidsynth, left to itself, makes any sound of a score.
func fluidSynthSounds(t *testing.T, soundFont string, s *sonify.Score) bool {
	var midi bytes.Buffer
	Must(0, s.WriteMIDI(&midi))
	sound := saved(t, "sound.raw", nil)
	Tool(t, "fluidsynth", "-niq", "-f", saved(t, "empty", nil), "-T", "raw", "-O", "s16", "-E", "little", "-F", sound,
		soundFont, saved(t, "a.mid", midi.Bytes()))
	data := Must(os.ReadFile(sound))
	samples := make([]int16, len(data)/2)
	Must(binary.Decode(data, binary.LittleEndian, samples))
	return slices.Max(samples) > 20
}

func TestASoundFontIsRefusedJustWhenATrackWouldBeSilent(t *testing.T) {
	const harp, flute = 46, 73
	onHarp := sonify.Track{Low: 60, High: 64, Instrument: harp}
	tests := []struct {
		name          string
		preset        tinyPreset
		track         sonify.Track
		warning, fail string
	}{
		{"the instrument", tinyPreset{0, harp, allKeys, allKeys}, onHarp, "", ""},
		{"another instrument", tinyPreset{0, flute, allKeys, allKeys}, onHarp, "", "no orchestral harp for track"},
		{"another bank", tinyPreset{1, harp, allKeys, allKeys}, onHarp, "", "no orchestral harp"},
		{"the first program", tinyPreset{0, 0, allKeys, allKeys}, onHarp, `is played on its "sine"`, ""},
		{"part of the range", tinyPreset{0, harp, allKeys, [2]uint8{0, 60}}, onHarp, "no sound for D4, E4,", ""},
		{"other notes", tinyPreset{0, harp, [2]uint8{65, 127}, allKeys}, onHarp, "", "no sound for C4, D4, E4,"},
		{"the kit", tinyPreset{128, 0, allKeys, allKeys}, drum(38), "", ""},
		{"no kit", tinyPreset{0, 0, allKeys, allKeys}, drum(38), "", "no standard drum kit"},
		{"another drum", tinyPreset{128, 0, allKeys, [2]uint8{36, 36}}, drum(38), "", "no sound for acoustic snare"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			soundFont := saved(t, "a.sf2", tinySoundFont(tt.preset))
			music, s := oneNote(tt.track)
			warnings, err := music.CheckInstruments(soundFont)
			if (err != nil) != (tt.fail != "") || !strings.Contains(fmt.Sprint(err), tt.fail) {
				t.Errorf("got the error %v, want %q", err, tt.fail)
			}
			if (warnings != nil) != (tt.warning != "") || !strings.Contains(fmt.Sprint(warnings), tt.warning) {
				t.Errorf("got the warnings %q, want %q", warnings, tt.warning)
			}
			if sounds := fluidSynthSounds(t, soundFont, s); sounds != (tt.fail == "") {
				t.Errorf("fluidsynth makes a sound: %v", sounds)
			}
			if tt.fail != "" && s.WriteWAV(t.Context(), io.Discard, sonify.WAVOptions{SoundFont: soundFont}) == nil {
				t.Error("silence was written")
			}
		})
	}
}

func TestAMutedTrackNeedsNoPreset(t *testing.T) {
	music, _ := oneNote(sonify.Track{Low: 60, High: 60, Instrument: 46, Mute: true})
	soundFont := saved(t, "a.sf2", tinySoundFont(tinyPreset{128, 0, allKeys, allKeys}))
	if warnings, err := music.CheckInstruments(soundFont); warnings != nil || err != nil {
		t.Errorf("got %q, %v", warnings, err)
	}
}

func TestTheUsersFluidSynthSettingsAreNotUsed(t *testing.T) {
	NeedTool(t, "fluidsynth")
	t.Setenv("HOME", filepath.Dir(saved(t, ".fluidsynth", []byte("set synth.sample-rate 48000\n"))))
	_, s := oneNote(sonify.Track{Low: 69, High: 69})
	soundFont := saved(t, "a.sf2", tinySoundFont(tinyPreset{0, 0, allKeys, allKeys}))
	samples := playWith(t, s, sonify.WAVOptions{SoundFont: soundFont})
	if inTune, flat := strength(samples, 441), strength(samples, 441*44100/48000.0); inTune <= 10*flat {
		t.Errorf("%.1f in tune, and %.1f flat", inTune, flat)
	}
}

func FuzzSoundFontTables(f *testing.F) {
	whole := tinySoundFont(tinyPreset{0, 0, allKeys, allKeys}, tinyPreset{128, 0, allKeys, [2]uint8{36, 40}})
	start := bytes.Index(whole, []byte("phdr"))
	f.Add(whole[start:])
	f.Add(whole[start : len(whole)-150])
	f.Add([]byte{})
	music := piece(1, sonify.Track{Low: 60, High: 72, Instrument: 46}, drum(38))
	f.Fuzz(func(t *testing.T, tables []byte) {
		file := slices.Concat(whole[:start-12], chunk("LIST", []byte("pdta"), tables))
		_, err := music.CheckInstruments(saved(t, "a.sf2", file))
		if err != nil && !strings.Contains(err.Error(), "SoundFont") {
			t.Errorf("got %v", err)
		}
	})
}
