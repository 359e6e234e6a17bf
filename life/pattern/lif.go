package pattern

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/life"
)

// lifFile reads Life 1.05, which is blocks of rows, and Life 1.06, which is pairs of coordinates.
// As in Golly, one file may hold both.
type lifFile struct {
	fileRule
	rowWriter
	left int64 // of the current block
}

func parseLif(text []byte, source ruleSource) (Pattern, error) {
	var f lifFile
	f.source = source
	for l := range textfile.Lines(text) {
		if err := f.read(l); err != nil {
			return Pattern{}, err
		}
	}
	return f.describe(Of(f.builder.Snapshot())), nil
}

func (f *lifFile) read(l line) error {
	if len(l.Text) == 0 {
		return nil
	}
	switch c := l.Text[0]; {
	case l.StartsWith("#P"), l.StartsWith("#p"):
		return f.block(l)
	case l.StartsWith("#R"), l.StartsWith("#r"):
		f.ruleLine(l)
	case string(l.Text) == "#N":
		f.fileRule = fileRule{source: f.source, rule: new(life.Rule)}
	case c == '#':
	case c == '-' || c == '+' || c >= '0' && c <= '9':
		x, y, err := coordinates(l, 0, bytes.Fields(l.Text[:min(len(l.Text), 256)]))
		if err != nil {
			return err
		}
		return l.BlameAll(f.builder.AddRow(x, y, 1))
	default:
		return f.row(l)
	}
	return nil
}

var blockPosition = lazyregexp.New(`^([-+]?\d+)\s*([-+]?\b\d+)(?:\s|$)`)

// block reads a line that starts with #P. As in Golly, the blank after the tag is optional, a remark may
// follow the position, and without a position the rows carry on where they were.
func (f *lifFile) block(l line) error {
	offset, spaced := l.Tagged("#P")
	var numbers [][]byte
	switch m := blockPosition.FindSubmatch(l.Text[offset:]); {
	case m != nil:
		numbers = m[1:]
	case offset == len(l.Text), !spaced: // a bare tag, or a comment such as "#Pulsar"
		return nil
	}
	x, y, err := coordinates(l, offset, numbers)
	f.left = x
	f.x, f.y = x, y
	return err
}

// coordinates reads x and y from the numbers that were found at an offset into a line.
func coordinates(l line, offset int, numbers [][]byte) (x, y int64, err error) {
	if len(numbers) == 2 {
		x, errX := strconv.ParseInt(string(numbers[0]), 10, 61)
		y, errY := strconv.ParseInt(string(numbers[1]), 10, 61)
		if errX == nil && errY == nil {
			return x, y, nil
		}
	}
	return 0, 0, l.Blame(offset, len(l.Text), mistake.New("cannot read this position",
		"write two whole numbers within ±10^18 with a blank between, as in -5 7"))
}

func (f *lifFile) row(l line) error {
	for i, c := range l.Text {
		state := uint8(1)
		switch c {
		case '.':
			state = 0
		case '*', 'O', 'o':
		default:
			character, _ := utf8.DecodeRune(l.Text[i:])
			return l.Blame(i, 1, mistake.Newf("%q is not a cell", character).
				Try("in a Life 1.05 file, . is dead and * is alive"))
		}
		if err := f.run(1, state); err != nil {
			return l.Blame(i, 1, err)
		}
	}
	return l.BlameAll(f.moveTo(f.left, f.y+1))
}
