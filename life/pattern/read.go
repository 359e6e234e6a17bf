package pattern

import (
	"bytes"
	"io"
	"iter"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/textfile"
)

const maxFileBytes = 100 << 20

// Read reads a pattern file of up to 100 MB. The format is told from the content.
func Read(r io.Reader) (Pattern, error) {
	data, err := textfile.ReadAll(r, maxFileBytes)
	if err != nil {
		return Pattern{}, err
	}
	return parse(textfile.Clean(data))
}

var (
	rleHeaderStart = regexp.MustCompile(`^(x[ \t]|[xX][ \t]*=)`)
	bareRuns       = regexp.MustCompile(`^[0-9bo$ \t]*[0-9b][0-9bo$ \t]*$`)
)

func parse(text []byte) (Pattern, error) {
	for first := range lines(text) {
		start := first.text[:min(len(first.text), 4096)]
		switch {
		case len(start) == 0:
			continue
		case IsApgcode(string(start)):
			return parseApgcode(text)
		case start[0] == '#', rleHeaderStart.Match(start), bareRuns.Match(start), endsAsRuns(text):
			return parseRLE(text)
		}
		return parsePlaintext(text)
	}
	return Pattern{}, mistake.New("the pattern is empty", "give it some cells, as in bo$2bo$3o!")
}

// endsAsRuns reports whether the first "!" closes some run-length data. In plaintext it would begin a line.
func endsAsRuns(text []byte) bool {
	before, _, found := bytes.Cut(text, []byte("!"))
	lastLine := bytes.TrimSpace(before[bytes.LastIndexByte(before, '\n')+1:])
	if !found || len(lastLine) == 0 {
		return found && len(bytes.TrimSpace(text)) == 1
	}
	return !bytes.ContainsFunc(before, func(r rune) bool {
		return !unicode.IsSpace(r) && (r >= utf8.RuneSelf || !isRunSymbol(byte(r)))
	})
}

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

// blame places an error at width bytes of the line's text, from the given offset.
func (l line) blame(offset, width int, err error) error {
	const longestQuoted = 4096
	m, start := mistake.From(err), l.indent+offset
	m.Line, m.Column, m.Width = l.number, utf8.RuneCount(l.raw[:start])+1, width
	if start < longestQuoted {
		m.Text = string(l.raw[:min(len(l.raw), 2*longestQuoted)])
	}
	return m
}
