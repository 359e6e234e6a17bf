package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

// Plain reports whether each character of some text is just its own glyph, after the one before.
func Plain(words string) bool {
	return !strings.ContainsFunc(words, func(r rune) bool {
		const firstMark = 0x300
		return r >= firstMark && (!unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Common) ||
			unicode.In(r, unicode.Mark, unicode.Cf) || isRightToLeft(r))
	})
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// mostlyRightToLeft goes by all the letters, and not by the first, which may be a rule's name or a formula's.
func mostlyRightToLeft(characters []rune) bool {
	balance := 0
	for _, r := range characters {
		if isRightToLeft(r) {
			balance++
		} else if unicode.IsLetter(r) {
			balance--
		}
	}
	return balance > 0
}

// runsOf cuts a line into runs of one script, font and direction, and puts them in order from left to right.
func (f *Face) runsOf(characters []rune) []shaping.Input {
	const leftToRightMark = '\u200e'
	if mostlyRightToLeft(characters) {
		return inVisualOrder(f.split(characters, di.DirectionRTL), di.DirectionRTL)
	}
	if !slices.ContainsFunc(characters, isRightToLeft) {
		return f.split(characters, di.DirectionLTR)
	}
	// Without the mark, the library would take the line's direction from its first letter.
	runs := f.split(slices.Insert(characters, 0, leftToRightMark), di.DirectionLTR)
	runs[0].RunStart++
	if runs[0].RunStart == runs[0].RunEnd {
		runs = runs[1:]
	}
	return inVisualOrder(runs, di.DirectionLTR)
}

func (f *Face) split(characters []rune, line di.Direction) []shaping.Input {
	whole := shaping.Input{Text: characters, RunEnd: len(characters), Size: fixed.I(em), Direction: line}
	return shared.segmenter.Split(whole, fallback{f})
}

// numberLength returns how many characters a number takes at the start of a run.
func numberLength(run shaping.Input) (length int) {
	for i, r := range run.Text[run.RunStart:run.RunEnd] {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.EN, bidi.AN, bidi.ET:
			length = i + 1
		case bidi.CS, bidi.ES: // it is part of the number only if more follows
		default:
			return length
		}
	}
	return length
}

// withLevels gives each run its embedding level. A number that follows a right-to-left word belongs with it, and so
// is cut from whatever comes next.
func withLevels(split []shaping.Input, line di.Direction) (runs []shaping.Input, levels []int) {
	add := func(run shaping.Input, level int) {
		if run.RunStart < run.RunEnd {
			runs = append(runs, run)
			levels = append(levels, level)
		}
	}
	for _, run := range split {
		switch {
		case run.Direction == di.DirectionRTL:
			add(run, 1)
		case line == di.DirectionRTL:
			add(run, 2)
		case len(levels) > 0 && levels[len(levels)-1] > 0:
			number := run
			number.RunEnd = run.RunStart + numberLength(run)
			run.RunStart = number.RunEnd
			add(number, 2)
			add(run, 0)
		default:
			add(run, 0)
		}
	}
	return runs, levels
}

// inVisualOrder puts a line's runs in order from left to right, by reversing those of each embedding level as Unicode's
// bidirectional algorithm does.
func inVisualOrder(split []shaping.Input, line di.Direction) []shaping.Input {
	runs, levels := withLevels(split, line)
	for level := 2; level > 0; level-- {
		for first := 0; first < len(runs); first++ {
			end := first
			for end < len(runs) && levels[end] >= level {
				end++
			}
			slices.Reverse(runs[first:end])
			first = end
		}
	}
	return runs
}

// Words cuts text wherever a line may end. Each piece has the spaces that follow it.
func Words(words string) (pieces []string) {
	if Plain(words) {
		return strings.SplitAfter(words, " ")
	}
	var s segmenter.Segmenter
	s.Init([]rune(words))
	for lines := s.LineIterator(); lines.Next(); {
		pieces = append(pieces, string(lines.Line().Text))
	}
	return pieces
}
