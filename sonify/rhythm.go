package sonify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// Rhythm says on which steps a track may start notes. The zero Rhythm allows every step.
type Rhythm struct {
	marks   string
	phrased bool
}

const (
	hit    = 'x'
	accent = 'X'
	rest   = '.'

	longestRhythm = 1024
)

var euclideanSyntax = lazyregexp.New(`(?i)^(\d{1,9})\s*(?:in|of|/)\s*(\d{1,9})(?:\s*\+\s*(\d{1,9}))?$`)

// ParseRhythm reads a rhythm that is written out, with x for a note, X for an accented one and a dot
// for a rest; or a Euclidean one such as "5 in 16", which "5 in 16 + 2" starts two steps late. With "phrased", the
// track finds its own rests, lengths and loudness, from how busy its cells are and from their period.
func ParseRhythm(text string) (Rhythm, error) {
	if strings.EqualFold(strings.TrimSpace(text), "phrased") {
		return Rhythm{phrased: true}, nil
	}
	if m := euclideanSyntax.FindStringSubmatch(strings.TrimSpace(text)); m != nil {
		hits, _ := strconv.Atoi(m[1])
		steps, _ := strconv.Atoi(m[2])
		late, _ := strconv.Atoi(m[3])
		return euclideanRhythm(hits, steps, late)
	}
	return writtenRhythm(text)
}

func euclideanRhythm(hits, steps, late int) (Rhythm, error) {
	if hits < 1 || hits > steps || steps > longestRhythm {
		return Rhythm{}, mistake.Newf("there is no rhythm of %d notes in %d steps", hits, steps).
			Try("give at least one note, no more than the steps, and at most %d steps", longestRhythm)
	}
	marks := euclidean(hits, steps)
	first := steps - late%steps
	return Rhythm{marks: marks[first:] + marks[:first]}, nil
}

func writtenRhythm(text string) (Rhythm, error) {
	var marks []byte
	for _, r := range strings.ReplaceAll(text, "…", "...") {
		switch {
		case r == hit || r == accent:
			marks = append(marks, byte(r))
		case r == rest || r == '-' || r == '_':
			marks = append(marks, rest)
		case r != '|' && !unicode.IsSpace(r):
			return Rhythm{}, mistake.Newf("cannot read the rhythm %s", mistake.Quote(text)).
				Try(`write x for a note and . for a rest, as in "x..x..x.", or write 5 in 16, or phrased`)
		}
	}
	if len(marks) > longestRhythm || strings.Trim(string(marks), ".") == "" {
		return Rhythm{}, mistake.Newf("a rhythm needs at least one x, and at most %d steps", longestRhythm).
			Try("to silence a track, use mute: true")
	}
	if !slices.Contains(marks, hit) { // capitals alone are only capitals
		return Rhythm{marks: strings.ToLower(string(marks))}, nil
	}
	return Rhythm{marks: string(marks)}, nil
}

// euclidean spreads hits as evenly as they can be, by Bjorklund's method.
func euclidean(hits, steps int) string {
	group, groups := string(hit), hits
	remainder, remainders := string(rest), steps-hits
	for first := true; remainders > 1 || first && remainders > 0; first = false {
		// Each group takes a remainder. Whichever kind is left over is the next remainder.
		paired := min(groups, remainders)
		leftOver := remainder
		if groups > remainders {
			leftOver = group
		}
		group += remainder
		remainder = leftOver
		remainders += groups - 2*paired
		groups = paired
	}
	return strings.Repeat(group, groups) + strings.Repeat(remainder, remainders)
}

// String returns the rhythm written out.
func (r Rhythm) String() string {
	if r.phrased {
		return "phrased"
	}
	return cmp.Or(r.marks, string(hit))
}

func (r Rhythm) mark(step int) byte {
	marks := cmp.Or(r.marks, string(hit))
	return marks[(step%len(marks)+len(marks))%len(marks)]
}

func (r Rhythm) hasAccents() bool { return strings.ContainsRune(r.marks, accent) }

// gap returns the steps from one to the next hit.
func (r Rhythm) gap(step int) int {
	gap := 1
	for r.mark(step+gap) == rest {
		gap++
	}
	return gap
}
