package pattern

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// plaintextFile reads rows of cells drawn with characters.
type plaintextFile struct {
	rowWriter
	// dotted says that dead cells are dots, so blanks are only indentation.
	dotted bool
	// mark is the one character other than O, o and * that stands for a live cell. Golly takes any
	// number of them, and so reads any text at all as a pattern.
	mark rune
	// lettered says that cells are RLE's letters for states, from A for state 1.
	lettered bool
	refused  line // the row that could not be read
}

var rowOfLetters = lazyregexp.New(`^[.A-X]+$`)

// parsePlaintext reads letters as states only where they cannot be the marks of live cells, as O and X can.
func parsePlaintext(text []byte) (Pattern, error) {
	var f plaintextFile
	p, err := f.read(text)
	if err != nil && rowOfLetters.Match(f.refused.Text) {
		f = plaintextFile{lettered: true}
		return f.read(text)
	}
	return p, err
}

func (f *plaintextFile) read(text []byte) (Pattern, error) {
	for l := range textfile.Lines(text) {
		if !isPlaintextComment(l) && bytes.ContainsRune(l.Text, '.') {
			f.dotted = true
			break
		}
	}
	rows := 0
	for l := range textfile.Lines(text) {
		if isPlaintextComment(l) {
			continue
		}
		if err := f.row(l); err != nil {
			f.refused = l
			return Pattern{}, err
		}
		rows += min(len(l.Text), 1)
	}
	if rows == 0 {
		return Pattern{}, mistake.New("the file has no cells, only comments", "it may be cut short")
	}
	return unplaced(f.builder.Snapshot()), nil
}

func isPlaintextComment(l line) bool { return bytes.HasPrefix(l.Text, []byte("!")) }

func (f *plaintextFile) row(l line) error {
	if !f.dotted {
		f.x = int64(len(bytes.Runes(l.Raw[:l.Indent])))
	}
	if bytes.Contains(l.Text, []byte("$o")) {
		return l.Blame(0, len(l.Text), mistake.New("this could be RLE or plaintext", "if it is RLE, end it with !"))
	}
	for i, r := range string(l.Text) {
		state, err := f.cell(r)
		if err == nil {
			err = f.run(1, state)
		}
		if err != nil {
			return l.Blame(i, 1, err)
		}
	}
	return l.BlameAll(f.moveTo(0, f.y+1))
}

func (f *plaintextFile) cell(r rune) (uint8, error) {
	switch {
	case r == '.' || r == ',' || r == '$':
		return 0, nil
	case f.lettered && r >= 'A' && r <= 'X':
		return uint8(r-'A') + 1, nil
	case f.lettered && !unicode.IsSpace(r):
		return 0, mistake.Newf("%q is not the letter of a state", r).Try(lettersHint)
	case r == 'O' || r == 'o' || r == '*' || r == f.mark && r != 0:
		return 1, nil
	case r == '\t' || unicode.IsSpace(r) && f.dotted:
		return 0, mistake.New("a blank or tab inside a row of cells",
			"write one row to a line, with . for every dead cell")
	case unicode.IsSpace(r):
		return 0, nil
	case r == '…':
		return 0, mistake.New("three dots have been turned into an ellipsis (…)", "replace it with ...")
	case f.mark == 0 && strings.ContainsRune("Xx@#+A■█●", r):
		f.mark = r
		return 1, nil
	}
	return 0, mistake.Newf("%q is not a cell, so this is not a pattern that can be read", r).
		Try("in plaintext, . is dead, O is alive and a comment starts with !; " + lettersHint)
}

const lettersHint = "in a grid of states, . is state 0, A is 1, B is 2, and so on to X"
