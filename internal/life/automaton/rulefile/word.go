package rulefile

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// word is a stretch of a line.
type word struct {
	text   []byte
	offset int // into the line's text
}

// words yields the words of a line from an offset. Blanks part them, and so do the separators.
func words(l textfile.Line, offset int, separators string) iter.Seq[word] {
	parts := func(c byte) bool { return c <= ' ' || strings.IndexByte(separators, c) >= 0 }
	return func(yield func(word) bool) {
		for start := offset; start < len(l.Text); start++ {
			end := start
			for end < len(l.Text) && !parts(l.Text[end]) {
				end++
			}
			if end > start && !yield(word{l.Text[start:end], start}) {
				return
			}
			start = end
		}
	}
}

// firstWords returns up to so many words of a line.
func firstWords(l textfile.Line, offset int, separators string, most int) []word {
	first := make([]word, 0, most)
	for w := range words(l, offset, separators) {
		first = append(first, w)
		if len(first) == most {
			break
		}
	}
	return first
}

func (w word) end() int { return w.offset + len(w.text) }

func (w word) quoted() string { return mistake.Quote(string(w.text)) }

// blame places an error at the word.
func (w word) blame(l textfile.Line, err error) error {
	return l.Blame(w.offset, utf8.RuneCount(w.text), err)
}

// number reads a word of digits. One that is huge saturates.
func (w word) number() (n int, ok bool) {
	const huge = 1 << 27
	for _, c := range w.text {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = min(n*10+int(c-'0'), huge)
	}
	return n, len(w.text) > 0
}

// setting splits a line such as "n_states: 4" or "num_states = 4". The key is in lower case, and is empty if the
// line is of another kind.
func setting(l textfile.Line) (key string, value word) {
	const longestKey = 24
	end := bytes.IndexAny(l.Text[:min(len(l.Text), longestKey)], ":=")
	if end < 0 {
		return "", word{}
	}
	text := bytes.TrimSpace(l.Text[end+1:])
	return strings.ToLower(string(bytes.TrimSpace(l.Text[:end]))), word{text, len(l.Text) - len(text)}
}

// readStateCount reads the value of a setting that says how many states a rule has.
func readStateCount(l textfile.Line, value word) (int, error) {
	if first := firstWords(l, value.offset, "", 1); len(first) > 0 {
		value = first[0]
	}
	n, ok := value.number()
	if !ok || n < 2 || n > automaton.MostStates {
		return 0, value.blame(l, mistake.Newf("a rule cannot have %s states", value.quoted()).
			Try("write a number from 2 to %d", automaton.MostStates))
	}
	return n, nil
}

func noSuchState(w word, states int) error {
	return mistake.Newf("there is no state %s", w.quoted()).Try("this rule has states 0 to %d", states-1)
}
