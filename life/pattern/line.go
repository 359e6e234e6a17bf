package pattern

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/mistake"
)

// line is one line of a file.
type line struct {
	number int
	raw    []byte
	text   []byte // without the blanks at either end
	indent int    // bytes of raw before text
}

func lines(text []byte) iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for raw := range bytes.SplitSeq(text, []byte("\n")) {
			number++
			rest := bytes.TrimLeftFunc(raw, unicode.IsSpace)
			if !yield(line{number, raw, bytes.TrimRightFunc(rest, unicode.IsSpace), len(raw) - len(rest)}) {
				return
			}
		}
	}
}

func (l line) startsWith(prefix string) bool { return bytes.HasPrefix(l.text, []byte(prefix)) }

// tagged reports whether the line starts with a word such as "#R", in any case. The offset is where the
// rest begins, even if no blank parts it from the tag, and is 0 if the line starts with something else.
func (l line) tagged(tag string) (offset int, ok bool) {
	if len(l.text) < len(tag) || !bytes.EqualFold(l.text[:len(tag)], []byte(tag)) {
		return 0, false
	}
	offset = len(l.text) - len(bytes.TrimLeft(l.text[len(tag):], " \t"))
	return offset, offset > len(tag) || offset == len(l.text)
}

// blame places an error at width bytes of the line's text, from the given offset.
func (l line) blame(offset, width int, err error) error {
	const longestQuoted = 4096
	start := l.indent + offset
	m := mistake.From(err)
	m.Line = l.number
	m.Column = utf8.RuneCount(l.raw[:start]) + 1
	m.Width = width
	if start < longestQuoted {
		m.Text = string(l.raw[:min(len(l.raw), 2*longestQuoted)])
	}
	return m
}

// blameAll places an error, if there is one, at the whole line.
func (l line) blameAll(err error) error {
	if err == nil {
		return nil
	}
	return l.blame(0, len(l.text), err)
}
