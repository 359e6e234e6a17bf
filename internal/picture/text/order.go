package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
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

// inVisualOrder puts a line's runs in order from left to right, by reversing those of each embedding level as Unicode's
// bidirectional algorithm does. A number that follows a right-to-left word belongs with it.
func inVisualOrder(runs []shaping.Input, line di.Direction) []shaping.Input {
	levels := make([]int, len(runs))
	for i, run := range runs {
		hasLetters := slices.ContainsFunc(run.Text[run.RunStart:run.RunEnd], unicode.IsLetter)
		switch {
		case run.Direction == di.DirectionRTL:
			levels[i] = 1
		case line == di.DirectionRTL || !hasLetters && i > 0 && i+1 < len(runs) && levels[i-1] > 0:
			levels[i] = 2
		}
	}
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
