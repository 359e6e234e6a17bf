package textfile

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/mistake"
)

// Line is one line of a file.
type Line struct {
	Number int // from 1
	Raw    []byte
	Text   []byte // without the blanks at either end
	Indent int    // bytes of Raw before Text
}

// Lines yields the lines of cleaned text.
func Lines(text []byte) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		number := 0
		for raw := range bytes.SplitSeq(text, []byte("\n")) {
			number++
			rest := bytes.TrimLeftFunc(raw, unicode.IsSpace)
			if !yield(Line{number, raw, bytes.TrimRightFunc(rest, unicode.IsSpace), len(raw) - len(rest)}) {
				return
			}
		}
	}
}

// StartsWith reports whether the line's text has a prefix.
func (l Line) StartsWith(prefix string) bool { return bytes.HasPrefix(l.Text, []byte(prefix)) }

// Tagged reports whether the line starts with a word such as "#R", in any case. The offset is where the
// rest begins, even if no blank parts it from the tag, and is 0 if the line starts with something else.
func (l Line) Tagged(tag string) (offset int, ok bool) {
	if len(l.Text) < len(tag) || !bytes.EqualFold(l.Text[:len(tag)], []byte(tag)) {
		return 0, false
	}
	offset = len(l.Text) - len(bytes.TrimLeft(l.Text[len(tag):], " \t"))
	return offset, offset > len(tag) || offset == len(l.Text)
}

// Blame places an error at width bytes of the line's text, from the given offset.
func (l Line) Blame(offset, width int, err error) error {
	const longestQuoted = 4096
	start := l.Indent + offset
	m := mistake.From(err)
	m.Line = l.Number
	m.Column = utf8.RuneCount(l.Raw[:start]) + 1
	m.Width = width
	if start < longestQuoted {
		m.Text = string(l.Raw[:min(len(l.Raw), 2*longestQuoted)])
	}
	return m
}

// BlameAll places an error, if there is one, at the whole line.
func (l Line) BlameAll(err error) error {
	if err == nil {
		return nil
	}
	return l.Blame(0, len(l.Text), err)
}
