package sonify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/sonify/internal/synth"
)

// CheckSoundFont reports whether a file is a whole SoundFont. Given one that is not, fluidsynth would
// play with another, and report success.
func CheckSoundFont(path string) error { return synth.CheckSoundFont(path) }

// CheckInstruments reports a track that a SoundFont would leave wholly silent. The warnings are of tracks
// that it would play on another instrument, or with some notes missing.
func (m Music) CheckInstruments(soundFont string) (warnings []string, err error) {
	presets, err := synth.ReadPresets(soundFont)
	if err != nil {
		return nil, err
	}
	return m.checkPresets(presets)
}

func (m Music) checkPresets(presets map[synth.PresetNumber]synth.Preset) (warnings []string, _ error) {
	for _, t := range m.Tracks {
		if !t.sounds() {
			continue
		}
		wanted, instrument := t.preset()
		preset, found := presets[wanted]
		if !found {
			// fluidsynth falls back on the bank's first program.
			preset, found = presets[synth.PresetNumber{Bank: wanted.Bank}]
			if !found {
				return nil, mistake.Newf("the SoundFont has no %s for track %q", instrument, t.Name).
					Try("%s", presetAdvice(presets))
			}
			warnings = append(warnings, fmt.Sprintf("the SoundFont has no %s, so track %q is played on its %q",
				instrument, t.Name, preset.Name))
		}
		notes := m.notesOpenTo(t)
		missing := slices.DeleteFunc(slices.Clone(notes), func(n Note) bool { return preset.Keys[n] })
		if len(missing) == 0 {
			continue
		}
		lack := fmt.Sprintf("the SoundFont's %q has no sound for %s, in track %q",
			preset.Name, t.listNotes(missing), t.Name)
		if len(missing) == len(notes) {
			return nil, mistake.New(lack, "give the track another pitch or range, or use another SoundFont")
		}
		warnings = append(warnings, lack)
	}
	return warnings, nil
}

// preset returns what a track asks a SoundFont for, and the name of that.
func (t *Track) preset() (synth.PresetNumber, string) {
	if t.playsDrums() {
		return synth.PresetNumber{Bank: synth.DrumBank}, "standard drum kit"
	}
	return synth.PresetNumber{Program: int(t.Instrument)}, t.Instrument.String()
}

// notesOpenTo returns every note that a track could play, from the lowest.
func (m Music) notesOpenTo(t Track) []Note {
	open := map[Note]bool{}
	for _, key := range m.harmonies() {
		for _, note := range t.scale(key) {
			open[min(note, maxNote)] = true
		}
	}
	return slices.Sorted(maps.Keys(open))
}

// listNotes names some of a track's notes or drums.
func (t *Track) listNotes(notes []Note) string {
	var drums map[Note]string
	if t.playsDrums() {
		drums = Drums()
	}
	names := make([]string, len(notes))
	for i, note := range notes {
		names[i] = cmp.Or(drums[note], note.String())
	}
	return shortList(names)
}

// presetAdvice names the presets of a SoundFont that a track can ask for, as a track would.
func presetAdvice(presets map[synth.PresetNumber]synth.Preset) string {
	var names []string
	for program := range Instrument(len(instrumentNames)) {
		if _, found := presets[synth.PresetNumber{Program: int(program)}]; found {
			names = append(names, program.String())
		}
	}
	if _, found := presets[synth.PresetNumber{Bank: synth.DrumBank}]; found {
		names = append(names, "drums")
	}
	if names == nil {
		return "use a General MIDI SoundFont"
	}
	return "use a General MIDI SoundFont, or an instrument that this one has: " + shortList(names)
}

func shortList(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
