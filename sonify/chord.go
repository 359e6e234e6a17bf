package sonify

import (
	"maps"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// chordKinds gives the semitones above the root of each kind of chord.
var chordKinds = map[string][]int{
	"":      {0, 4, 7},
	"m":     {0, 3, 7},
	"dim":   {0, 3, 6},
	"aug":   {0, 4, 8},
	"5":     {0, 7},
	"sus2":  {0, 2, 7},
	"sus4":  {0, 5, 7},
	"6":     {0, 4, 7, 9},
	"m6":    {0, 3, 7, 9},
	"7":     {0, 4, 7, 10},
	"maj7":  {0, 4, 7, 11},
	"m7":    {0, 3, 7, 10},
	"mmaj7": {0, 3, 7, 11},
	"m7b5":  {0, 3, 6, 10},
	"dim7":  {0, 3, 6, 9},
	"7sus4": {0, 5, 7, 10},
	"add9":  {0, 2, 4, 7},
	"madd9": {0, 2, 3, 7},
	"9":     {0, 2, 4, 7, 10},
	"maj9":  {0, 2, 4, 7, 11},
	"m9":    {0, 2, 3, 7, 10},
	"m11":   {0, 2, 3, 5, 7, 10},
}

var (
	chordSyntax = lazyregexp.New(`^` + spellingSyntax + `(.*?)(?:/` + spellingSyntax + `)?$`)
	// otherChordSpellings comes before letter case is dropped, since M7 is not m7.
	otherChordSpellings = strings.NewReplacer(
		" ", "", "(", "", ")", "",
		"M7", "maj7", "M9", "maj9", "Δ7", "maj7", "Δ", "maj7",
		"°", "dim", "ø7", "m7b5", "ø", "m7b5",
		"+", "aug", "-", "m", "♭", "b",
	)
	longChordNames = strings.NewReplacer("minor", "m", "min", "m", "major", "maj")
)

// ParseChord reads a chord, such as "Am", "F#7", "Bbmaj7" or "C/E", as a key of just its notes.
func ParseChord(text string) (Key, error) {
	m := chordSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return Key{}, mistake.Newf("cannot read the chord %s", mistake.Quote(text)).
			Try("write a note and then the kind, as in C, Am or G7")
	}
	kind := chordKind(m[3])
	semitones, ok := chordKinds[kind]
	if !ok {
		return Key{}, unknownChord(text, m[3])
	}
	root := spell(m[1], m[2])
	chord := Key{tonic: root, chord: true}
	if m[4] != "" {
		chord.bass = spell(m[4], m[5]).above(root)
		semitones = append(slices.Clone(semitones), chord.bass)
	}
	chord.scale = &Scale{Name: strings.TrimSpace(kind + " chord"), Semitones: semitones}
	return chord, nil
}

// chordKind spells what follows a chord's root as chordKinds does.
func chordKind(typed string) string {
	kind := longChordNames.Replace(strings.ToLower(otherChordSpellings.Replace(typed)))
	switch {
	case kind == "maj" || typed == "M":
		return ""
	case kind == "sus":
		return "sus4"
	}
	return kind
}

func unknownChord(text, kind string) error {
	words := strings.Fields(text)
	if len(words) > 1 && words[1][0] >= 'A' && words[1][0] <= 'G' {
		return mistake.Newf("%s is more than one chord", mistake.Quote(text)).
			Try("put commas between them, as in [Am, F, C, G]")
	}
	besidesMajor := slices.Sorted(maps.Keys(chordKinds))[1:]
	return mistake.Newf("unknown kind of chord %s", mistake.Quote(kind)).
		Try("after the note, write nothing for major, or %s", suggest.Or(besidesMajor))
}
