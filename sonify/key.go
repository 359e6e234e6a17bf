package sonify

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// Scale is a set of steps above a tonic.
type Scale struct {
	Name      string
	Semitones []int // above the tonic
	aliases   []string
	fifths    int  // sharps that its key signature has beyond the major's on the same tonic
	minor     bool // how a MIDI file labels that signature
}

// Scales returns the scales that [ParseKey] knows.
func Scales() []Scale {
	return []Scale{
		{"major", []int{0, 2, 4, 5, 7, 9, 11}, []string{"ionian", "maj", ""}, 0, false},
		{"minor", []int{0, 2, 3, 5, 7, 8, 10}, []string{"aeolian", "natural minor", "min", "m"}, -3, true},
		{"dorian", []int{0, 2, 3, 5, 7, 9, 10}, nil, -2, true},
		{"phrygian", []int{0, 1, 3, 5, 7, 8, 10}, nil, -4, true},
		{"lydian", []int{0, 2, 4, 6, 7, 9, 11}, nil, 1, false},
		{"mixolydian", []int{0, 2, 4, 5, 7, 9, 10}, nil, -1, false},
		{"locrian", []int{0, 1, 3, 5, 6, 8, 10}, nil, -5, true},
		{"harmonic minor", []int{0, 2, 3, 5, 7, 8, 11}, nil, -3, true},
		{"melodic minor", []int{0, 2, 3, 5, 7, 9, 11}, nil, -3, true},
		{"major pentatonic", []int{0, 2, 4, 7, 9}, []string{"pentatonic", "pentatonic major"}, 0, false},
		{"minor pentatonic", []int{0, 3, 5, 7, 10}, []string{"pentatonic minor"}, -3, true},
		{"blues", []int{0, 3, 5, 6, 7, 10}, []string{"minor blues"}, -3, true},
		{"major blues", []int{0, 2, 3, 4, 7, 9}, nil, 0, false},
		{"whole-tone", []int{0, 2, 4, 6, 8, 10}, nil, 0, false},
		{"chromatic", []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, nil, 0, false},
	}
}

// Key is a tonic and a scale. The zero Key is C major.
type Key struct {
	tonic spelling
	scale *Scale
	bass  int // of a chord, in semitones above its root; a scale has none
	chord bool
	only  []Note // if it is a list of notes in particular octaves
}

// KeyOf returns a key of the given notes, whose first is the tonic. If they have octaves, as in "C4",
// it has just those notes; if not, it has them in every octave.
func KeyOf(names ...string) (Key, error) {
	k := Key{scale: &Scale{Name: "(own notes)"}}
	for i, name := range names {
		class, everyOctave := parseClass(name)
		note, err := ParseNote(name)
		if !everyOctave && err != nil {
			return k, err
		}
		if i > 0 && everyOctave != (k.only == nil) {
			return k, mistake.Newf("some of these notes have an octave and some do not").
				Try("give every one an octave, as in C4, or none")
		}
		if !everyOctave {
			k.only = append(k.only, note)
			class, _ = parseClass(strings.TrimRight(note.String(), "-0123456789"))
		}
		if i == 0 {
			k.tonic = class
		}
		k.scale.Semitones = append(k.scale.Semitones, class.above(k.tonic))
	}
	const minorThird, majorThird = 3, 4
	if slices.Contains(k.scale.Semitones, minorThird) && !slices.Contains(k.scale.Semitones, majorThird) {
		k.scale.fifths = -3
		k.scale.minor = true
	}
	return k, nil
}

var classSyntax = lazyregexp.New(`^` + spellingSyntax + `$`)

// parseClass reads the name of a note that has no octave, such as "F#".
func parseClass(name string) (spelling, bool) {
	m := classSyntax.FindStringSubmatch(strings.TrimSpace(name))
	if m == nil {
		return 0, false
	}
	return spell(m[1], m[2]), true
}

var keySyntax = lazyregexp.New(`^` + spellingSyntax + `(?:[ _-]+(.*)|(m|(?i:min|maj).*))?$`)

// ParseKey reads a tonic and a scale, such as "D dorian", "F# minor pentatonic" or "Bb".
func ParseKey(text string) (Key, error) {
	m := keySyntax.FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return Key{}, mistake.Newf("cannot read the key %s", mistake.Quote(text)).
			Try(`write a note and then a scale, as in "D dorian" or "F# minor"`)
	}
	typed := m[3] + m[4]
	var names []string
	for _, scale := range Scales() {
		if scale.isCalled(typed) {
			return Key{tonic: spell(m[1], m[2]), scale: &scale}, nil
		}
		names = append(names, scale.Name)
	}
	hint := suggest.Hint(typed, names, "try "+suggest.Or(names))
	return Key{}, mistake.New("unknown scale "+mistake.Quote(typed), hint)
}

func (s Scale) isCalled(typed string) bool {
	// Folding would take M for minor, and would drop an accidental.
	if typed == "M" || strings.ContainsAny(typed, "#♯♭") {
		return false
	}
	matches := func(name string) bool { return suggest.Fold(name) == suggest.Fold(typed) }
	return matches(s.Name) || slices.ContainsFunc(s.aliases, matches)
}

func (k Key) scaleOrMajor() *Scale {
	if k.scale == nil {
		return &Scales()[0]
	}
	return k.scale
}

// String returns the key's name.
func (k Key) String() string { return k.tonic.String() + " " + k.scaleOrMajor().Name }

// Spell returns a note's name, with a flat or a sharp as the key's signature has them.
func (k Key) Spell(n Note) string {
	const blackKeys = 1<<1 | 1<<3 | 1<<6 | 1<<8 | 1<<10
	switch {
	case blackKeys>>(n%12)&1 == 0 || k.signature() == 0:
		return n.String()
	case k.signature() < 0:
		return (n + 1).String()[:1] + "b" + (n + 1).String()[1:]
	}
	return (n - 1).String()[:1] + "#" + (n - 1).String()[1:]
}

// Notes returns the notes of the key from low to high, inclusive.
func (k Key) Notes(low, high Note) []Note {
	var notes []Note
	steps := k.scaleOrMajor().Semitones
	for n := low; n <= min(high, maxNote); n++ {
		inScale := slices.Contains(steps, (int(n)-k.tonic.semitones()+12)%12)
		if inScale && (k.only == nil || slices.Contains(k.only, n)) {
			notes = append(notes, n)
		}
	}
	return notes
}

// signature returns the number of sharps, or of flats if negative, respelled where it would pass seven.
func (k Key) signature() int {
	sharps := int(k.tonic) + k.scaleOrMajor().fifths
	switch {
	case sharps > 7:
		return sharps - 12
	case sharps < -7:
		return sharps + 12
	}
	return sharps
}
