package rulefile

import (
	"fmt"
	"slices"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// caveatsOf tells of the first few colours and names that are passed over in a rule's file. Golly opens such files, so
// they are not refused. A shared file that follows is left out, since it serves rules with other states too.
func caveatsOf(text []byte, a *automaton.Automaton) (caveats []string) {
	const most = 5
	var kind string
	var seen []string
	for l := range textfile.Lines(text) {
		l.Text = withoutComment(l.Text)
		var reason string
		switch {
		case len(l.Text) == 0:
		case l.StartsWith("@"):
			kind = kindOfHeading(l)
			if kind == ruleHeading && len(seen) > 0 {
				return caveats
			}
			reason = doubtOfHeading(l, kind, seen)
			if isKnownHeading(kind) && !slices.Contains(seen, kind) {
				seen = append(seen, kind)
			}
		case kind == namesHeading:
			reason = doubtOfName(l, len(a.States))
		case kind == colorsHeading:
			reason = doubtOfColour(l)
		}
		if reason != "" {
			const format = "line %d of the rule %s, %s, is passed over: %s"
			line := mistake.QuoteEscaped(string(l.Text))
			caveats = append(caveats, fmt.Sprintf(format, l.Number, a.Name, line, reason))
		}
		if len(caveats) == most {
			break
		}
	}
	return caveats
}

// doubtOfHeading says why a section that seems to be of colours or names is not read, or is empty.
func doubtOfHeading(l textfile.Line, kind string, seen []string) string {
	looks := []string{colorsHeading, namesHeading}
	if slices.Contains(looks, kind) {
		if slices.Contains(seen, kind) {
			return "only the first such section is read; join the two"
		}
		return ""
	}
	typed := string(firstWords(l, 0, "", 1)[0].text)
	if meant := suggest.Nearest(typed, looks); meant != "" {
		return "so are the lines under it; write " + meant + ", on a line of its own"
	}
	return ""
}

func doubtOfName(l textfile.Line, states int) string {
	const form = "write a state's number and then its name, as in 1 wire"
	first := firstWords(l, 0, "", 2)
	if len(first) < 2 {
		return form
	}
	switch state, isNumber := first[0].number(); {
	case !isNumber:
		return form
	case state >= states:
		return fmt.Sprintf("the rule has only states 0 to %d", states-1)
	}
	return ""
}

// doubtOfColour lets a state that the rule lacks go by, since many of Golly's own files colour one.
func doubtOfColour(l textfile.Line) string {
	if numbers, _ := leadingBytes(l, 1); len(numbers) == 0 {
		return "write a state's number and then its red, green and blue, as in 1 255 128 0"
	}
	return ""
}
