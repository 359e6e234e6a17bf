package yamltree

import (
	"strings"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

// source is the text of a sound document. It finds where values end, which the parser does not say.
type source struct {
	text   string
	lines  []int // where each starts
	isJSON bool
}

var jsonStart = lazyregexp.New(`^\s*\{\s*"`)

func newSource(text string) source {
	s := source{text: text, lines: []int{0}, isJSON: jsonStart.MatchString(text)}
	for i := range len(text) {
		if text[i] == '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	return s
}

func (s source) offset(n *Node) int {
	at := s.lines[n.Place.Line-1]
	for range n.Place.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

func (s source) lineEnd(at int) int {
	line, _, _ := strings.Cut(s.text[at:], "\n")
	return at + len(line)
}

// valueSpan returns where a key's value lies: from just after the colon, to before any comment that follows.
func (s source) valueSpan(key *Node, inFlow bool) (start, end int) {
	start = s.afterQuoted(s.offset(key))
	start += strings.IndexByte(s.text[start:], ':') + 1
	end = s.valueEnd(start, inFlow)
	if inFlow {
		return start, end
	}
	for next := s.lineEnd(end) + 1; next < len(s.text); next = s.lineEnd(next) + 1 {
		line := s.text[next:s.lineEnd(next)]
		bare := strings.TrimLeft(line, " ")
		indent := len(line) - len(bare)
		own := key.Place.Column - 1
		switch {
		case bare == "" || bare[0] == '#':
		case indent > own || indent == own && strings.HasPrefix(bare, "- "):
			end = s.lineEnd(next)
		default:
			return start, end
		}
	}
	return start, end
}

// valueEnd returns that of a value which starts on some line, and goes on past it only within brackets or quotes.
func (s source) valueEnd(at int, inFlow bool) (end int) {
	depth, last := 0, byte(':')
	for end = at; at < len(s.text); {
		c := s.text[at]
		startsValue := strings.IndexByte(":,[{", last) >= 0
		switch {
		case c == '#' && strings.IndexByte(" \t\n", s.text[at-1]) >= 0:
			at = s.lineEnd(at)
			continue
		case depth == 0 && (c == '\n' && !inFlow || inFlow && strings.IndexByte(",]}", c) >= 0):
			return end
		case c == ' ' || c == '\t' || c == '\n':
			at++
			continue
		case startsValue && (c == '"' || c == '\''):
			at = s.afterQuoted(at) - 1
		case (c == '[' || c == '{') && (startsValue || depth > 0):
			depth++
		case (c == ']' || c == '}') && depth > 0:
			depth--
		}
		last = c
		at++
		end = at
	}
	return end
}

// afterQuoted returns the end of the quoted text that starts at some offset, or that offset if none does.
func (s source) afterQuoted(start int) int {
	if start == len(s.text) || s.text[start] != '"' && s.text[start] != '\'' {
		return start
	}
	quote := s.text[start]
	for at := start + 1; at < len(s.text); at++ {
		switch {
		case quote == '"' && s.text[at] == '\\', quote == '\'' && strings.HasPrefix(s.text[at:], "''"):
			at++
		case s.text[at] == quote:
			return at + 1
		}
	}
	return len(s.text)
}
