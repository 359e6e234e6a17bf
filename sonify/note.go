package sonify

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// Note is a MIDI note number, from 0 to 127. Middle C, C4, is 60.
type Note uint8

const maxNote = 127

// spelling is a letter with an accidental, as its place on the line of fifths: F is −1, C 0, G 1, F♯ 6.
type spelling int

const spellingSyntax = `([A-Ga-g])(#|♯|b|♭|[ -]?(?i:sharp|flat))?`

func spell(letter, accidental string) spelling {
	s := spelling(strings.Index("FCGDAEB", strings.ToUpper(letter)) - 1)
	switch strings.ToLower(strings.Trim(accidental, " -")) {
	case "#", "♯", "sharp":
		return s + 7
	case "b", "♭", "flat":
		return s - 7
	}
	return s
}

// parts returns the spelling without its accidental, and −1, 0 or 1 for flat, natural or sharp.
func (s spelling) parts() (natural spelling, accidental int) {
	accidental = (int(s)+8)/7 - 1
	return s - spelling(7*accidental), accidental
}

// semitones returns the distance above C in the same octave, which is −1 for C♭ and 12 for B♯.
func (s spelling) semitones() int {
	natural, accidental := s.parts()
	return (7*int(natural)+12)%12 + accidental
}

// above returns the semitones up from a tonic, from 0 to 11.
func (s spelling) above(tonic spelling) int { return (s.semitones() - tonic.semitones() + 24) % 12 }

func (s spelling) String() string {
	natural, accidental := s.parts()
	return string("FCGDAEB"[natural+1]) + [3]string{"b", "", "#"}[accidental+1]
}

var noteSyntax = lazyregexp.New(`^` + spellingSyntax + ` ?(-?\d{1,2})$`)

// ParseNote reads a note name with its octave, such as "C4", "F#2" or "Bb5", or a MIDI note number.
func ParseNote(text string) (Note, error) {
	text = strings.TrimSpace(text)
	number, err := strconv.Atoi(text)
	if m := noteSyntax.FindStringSubmatch(text); m != nil {
		number, err = strconv.Atoi(m[3])
		number = 12*(number+1) + spell(m[1], m[2]).semitones()
	}
	switch {
	case err != nil:
		return 0, mistake.Newf("cannot read the note %s", mistake.Quote(text)).
			Try("write a letter and an octave, as in C4 (middle C), F#2 or Bb5")
	case number < 0 || number > maxNote:
		return 0, mistake.New("MIDI has no note "+mistake.Quote(text), "notes run from C-1 (0) to G9 (127)")
	}
	return Note(number), nil
}

// String returns the note's name, such as "F#2".
func (n Note) String() string {
	names := [12]string{"C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"}
	return fmt.Sprint(names[n%12], int(n/12)-1)
}
