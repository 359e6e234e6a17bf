package rulefile

import (
	"bytes"
	"iter"
	"slices"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

const (
	ruleHeading   = "@RULE"
	tableHeading  = "@TABLE"
	treeHeading   = "@TREE"
	colorsHeading = "@COLORS"
	namesHeading  = "@NAMES"
)

// section is a heading and the lines under it. The zero section has no lines.
type section struct {
	kind        string        // such as "@TABLE"
	heading     textfile.Line // in a bare file, the first line that is no comment
	body        []byte
	linesBefore int // in the file, before the body
}

// lines yields the lines that hold more than a comment, without it.
func (s section) lines() iter.Seq[textfile.Line] {
	return func(yield func(textfile.Line) bool) {
		for l := range textfile.Lines(s.body) {
			l.Number += s.linesBefore
			l.Text = withoutComment(l.Text)
			if len(l.Text) > 0 && !yield(l) {
				return
			}
		}
	}
}

func withoutComment(text []byte) []byte {
	text, _, _ = bytes.Cut(text, []byte("#"))
	return bytes.TrimSpace(text)
}

// file has the first section of each kind that is known, and the heading of any second rule, in order.
type file []section

var (
	headingSyntax = lazyregexp.New(`^(?:(@RULE)(?:\s|$)|(@[A-Z]+)$)`)
	bareTable     = lazyregexp.New(`(?i)^(n_states|neighbou?rhood|symmetries)\s*[:=]`)
	bareTree      = lazyregexp.New(`(?i)^num_(states|neighbors|nodes)\s*[:=]`)
	bareColors    = lazyregexp.New(`^(color|gradient)\s*=\s*`)
)

// split cuts text into sections. Those of a bare table, tree or list of colours have no heading.
func split(text []byte) file {
	var f file
	var open section
	start, next := 0, 0 // of the open section's body, and of the next line
	bare := true
	for l := range textfile.Lines(text) {
		here := next
		next = min(next+len(l.Raw)+1, len(text))
		switch {
		case l.StartsWith("@"):
			f = f.with(open, text[start:here])
			open = section{kind: kindOfHeading(l), heading: l, linesBefore: l.Number}
			start = next
			bare = false
		case bare:
			if kind := kindOfBareLine(l, open.kind); kind != open.kind {
				f = f.with(open, text[start:here])
				open = section{kind: kind, heading: l, linesBefore: l.Number - 1}
				start = here
			}
		}
	}
	return f.with(open, text[start:])
}

// kindOfHeading returns "" for a line that starts with @ and is no heading. That too ends a section.
func kindOfHeading(l textfile.Line) string {
	m := headingSyntax.FindSubmatch(withoutComment(l.Text[:min(len(l.Text), 100)]))
	if m == nil {
		return ""
	}
	if string(m[2]) == "@COLOURS" {
		return colorsHeading
	}
	return string(m[1]) + string(m[2])
}

// kindOfBareLine returns the kind of section that a line is in, given that of the line before.
func kindOfBareLine(l textfile.Line, before string) string {
	switch {
	case len(l.Text) == 0:
	case before == "" && bareTable.Match(l.Text):
		return tableHeading
	case before == "" && bareTree.Match(l.Text):
		return treeHeading
	case (l.StartsWith("color") || l.StartsWith("gradient")) && bareColors.Match(l.Text):
		return colorsHeading
	}
	return before
}

func isKnownHeading(kind string) bool {
	known := []string{ruleHeading, tableHeading, treeHeading, colorsHeading, namesHeading, changesHeading}
	return slices.Contains(known, kind)
}

// with adds a section, if it is one that matters.
func (f file) with(s section, body []byte) file {
	repeats := f.first(s.kind).kind != ""
	if s.kind == ruleHeading {
		repeats = len(f.own()) < len(f)
	}
	if repeats || !isKnownHeading(s.kind) {
		return f
	}
	s.body = body
	return append(f, s)
}

// own returns the sections that come before those of a second rule.
func (f file) own() file {
	for i, s := range f {
		if i > 0 && s.kind == ruleHeading {
			return f[:i]
		}
	}
	return f
}

func (f file) first(kinds ...string) section {
	for _, s := range f {
		if slices.Contains(kinds, s.kind) {
			return s
		}
	}
	return section{}
}

// definition returns the rule's own first section of one of some kinds.
func (f file) definition(kinds ...string) (section, bool) {
	s := f.own().first(kinds...)
	return s, s.kind != ""
}

// name returns what follows @RULE, or "".
func (f file) name() string {
	heading := f.own().first(ruleHeading).heading
	offset, _ := heading.Tagged(ruleHeading)
	return string(withoutComment(heading.Text[offset:]))
}
