package sonify_test

import (
	"slices"
	"testing"

	"github.com/lifereel/lifereel/sonify"
)

func FuzzNotesAndChords(f *testing.F) {
	for _, text := range []string{
		"C4", "F#-1", "Bb minor pentatonic", "Am7/G", "C♯dim", "5 in 16 + 2", "x..X", "hi-hat", "electric piano",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if note, err := sonify.ParseNote(text); err == nil {
			if again, err := sonify.ParseNote(note.String()); err != nil || again != note || note > 127 {
				t.Errorf("%q is %v, which reads as %v, %v", text, note, again, err)
			}
		}
		for _, parse := range []func(string) (sonify.Key, error){sonify.ParseKey, sonify.ParseChord} {
			if key, err := parse(text); err == nil {
				if notes := key.Notes(60, 71); len(notes) == 0 || !slices.IsSorted(notes) || key.String() == "" {
					t.Errorf("%q is %v, with the notes %v", text, key, notes)
				}
			}
		}
		if rhythm, err := sonify.ParseRhythm(text); err == nil {
			if again, err := sonify.ParseRhythm(rhythm.String()); err != nil || again.String() != rhythm.String() {
				t.Errorf("%q is %v, which reads as %v, %v", text, rhythm, again, err)
			}
		}
		if instrument, err := sonify.ParseInstrument(text); err == nil && instrument > 127 {
			t.Errorf("%q is program %d", text, instrument)
		}
		if drum, err := sonify.ParseDrum(text); err == nil && sonify.Drums()[drum] == "" {
			t.Errorf("%q is note %d, which is no drum", text, drum)
		}
	})
}
