package yamltree

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// checkCharacters finds bytes that YAML would refuse without saying where they are.
func (p *parser) checkCharacters(text string) *mistake.Mistake {
	line, column := 1, 0
	for i, r := range text {
		column++
		switch {
		case r == '\n':
			line++
			column = 0
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			return mistake.At(p.place(line, column, 1),
				mistake.New("this character is not in UTF-8", "save the file with the encoding UTF-8"))
		case unicode.IsControl(r) && r != '\t':
			return mistake.At(p.place(line, column, 1),
				mistake.Newf("a control character (%U) is here", r).Try("a scene must be plain text"))
		}
	}
	return nil
}

var crampedKey = lazyregexp.New(`^[ -]*\w+:\S`)

var comparison = lazyregexp.New(`[:,\[]\s*>=?\s*\d`)

var slashCommentLine = lazyregexp.New(`^\s*/[/*]`)

// slashCommentBy returns the place of a comment in JavaScript's style on a line or the two above, if there is one.
func (p *parser) slashCommentBy(line int) mistake.Place {
	for above := range 3 {
		place := p.place(line-above, 1, 2)
		if start := slashCommentLine.FindString(place.Text); start != "" {
			place.Column = len(start) - 1
			return place
		}
	}
	return mistake.Place{}
}

// explain words a syntax error for someone who has never heard of a scanner or a flow mapping.
func (p *parser) explain(err error) *mistake.Mistake {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return mistake.At(p.place(1, 1, 1), mistake.New("cannot read this as YAML: "+err.Error(), ""))
	}
	here := p.place(failure.Mark.Line, failure.Mark.Column, 1)
	opened := p.place(failure.ContextMark.Line, failure.ContextMark.Column, 1)
	says := func(words string) bool { return strings.Contains(failure.Message+" "+failure.ContextMsg, words) }
	at := func(place mistake.Place, what, hint string) *mistake.Mistake {
		return mistake.At(place, mistake.New(what, hint))
	}
	indent := here.Text[:len(here.Text)-len(strings.TrimLeft(here.Text, " \t"))]
	slashComment := p.slashCommentBy(here.Line)
	switch {
	case strings.Contains(indent, "\t") || says("tab character"):
		return at(here, "this line is indented with a tab", "YAML needs spaces: use two for each level")
	case strings.ContainsAny(here.Text, "“”‘’"):
		return at(here, "cannot read this line, which has curly quotes", `use straight ones (")`)
	case slashComment.Line > 0:
		return at(slashComment, "a scene cannot have a comment that starts with a slash",
			"remove it, or start it with #")
	case comparison.MatchString(here.Text) && (says("cannot start any token") || says("block scalar")):
		return at(here, "a value cannot start with >", "for at least 1 of 8, write the range 1..8; put text in quotes")
	case says("depth"):
		return at(here, "values are nested too deeply", "check the brackets")
	case says("expected ',' or ']'"):
		return at(opened, "this list is not closed, or lacks a comma",
			"separate its items with commas and end it with ]; put quotes around text with { or :")
	case says("expected ',' or '}'"):
		return at(opened, "this { is not closed, or lacks a comma",
			"separate its keys with commas and end it with }; put quotes around text with { or :")
	case says("escape") || says("expected hex"):
		return at(here, "a backslash inside double quotes starts an escape", "use / in paths, or single quotes")
	case says("quoted scalar") && strings.Contains(opened.Text, `\"`):
		return at(opened, "a backslash keeps this quote from closing", "use / in paths, or single quotes")
	case says("incompatible YAML"):
		return at(here, "this version of YAML is unknown", "remove the line")
	case says("quoted scalar"):
		return at(opened, "this quote is never closed", "add the closing quote")
	case says("cannot start any token"):
		return at(here, "a value cannot start with this character", "put the value in quotes")
	case says("anchor") || says("alias"):
		return at(here, "YAML reads * and & as names of other values, and finds none", "put the value in quotes")
	case says("mapping values are not allowed"):
		return p.explainColon(here)
	case says("could not find expected ':'"):
		return at(opened, "expected a key and a colon", "write key: value, with a space after the colon")
	case says("expected key") || says("'-' indicator"):
		return at(here, "this does not line up with the lines above",
			"indent keys of one section by the same number of spaces")
	}
	return at(here, "cannot read this as YAML: "+failure.Message, "check the indentation, brackets and quotes")
}

// explainColon words the error of a colon where none can be, whose cause may be on the line above.
func (p *parser) explainColon(here mistake.Place) *mistake.Mistake {
	above := p.place(here.Line-1, 1, 1)
	above.Column = utf8.RuneCountInString(crampedKey.FindString(above.Text)) - 1
	if above.Column > 0 && here.Line > 1 {
		return mistake.At(above, mistake.New("this colon touches its value", "put a space after it"))
	}
	return mistake.At(here, mistake.New("a colon cannot come here",
		"check that the line above has its colon and that this one lines up; put quotes around text with a colon"))
}
