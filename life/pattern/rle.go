package pattern

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/life"
)

var (
	// rleHeader matches: width, height, and a rule that follows them at once or after other keys.
	rleHeader = lazyregexp.New(`(?i)^x\s*=\s*(-?\d+)[\s,]*y\s*=\s*(-?\d+)[\s,]*` +
		`(?:rule\s*=\s*(.*)|\w+\s*=.*?(?:\brule\s*=\s*(.*))?)?$`)
	rlePosition   = lazyregexp.New(`\bPos\s*=\s*(?:(-?\d+)\s*,\s*(-?\d+)(?:\s|$))?`)
	rleGeneration = lazyregexp.New(`\bGen\s*=\s*(\d+)`)
)

const maxDigits = 1000

// rleFile is what has been read of an RLE file so far.
type rleFile struct {
	fileRule
	runs          runDecoder
	width, height *big.Int // from the header; nil without one
	x, y          *big.Int // from Pos; nil without one
	lastData      line
	dataLines     int
	encoded       bool // the data has a count or a $, and so is not merely drawn
}

func parseRLE(text []byte, source ruleSource) (Pattern, error) {
	f := &rleFile{runs: runDecoder{firstPrefix: 'p'}}
	f.source = source
	f.runs.convert = f.state
	opening := true // Golly honours a position only before any other comment
	for l := range textfile.Lines(text) {
		if len(l.Text) == 0 {
			continue
		}
		opening = opening && l.StartsWith("#CXRLE")
		var err error
		switch {
		case opening:
			err = f.position(l)
		case l.StartsWith("#r"):
			f.ruleComment(l)
		case l.Text[0] == '#':
		case f.isHeader(l):
			err = f.header(l)
		default:
			f.noteData(l)
			err = f.runs.decode(l, 0)
		}
		if err != nil {
			return Pattern{}, err
		}
		if f.runs.ended {
			break
		}
	}
	if f.lastData.Number == 0 && f.width != nil && bytes.HasSuffix(bytes.TrimSpace(text), []byte("!")) {
		return Pattern{}, mistake.New("no cells follow the header",
			"if they are on the same line as it, start a new line before them")
	}
	if f.lastData.Number == 0 && (f.width == nil || f.width.Sign() > 0) {
		return Pattern{}, mistake.New("the file has no cells, only comments or a header", "it may be cut short")
	}
	cells, err := f.runs.finish(f.lastData)
	if err != nil {
		return Pattern{}, err
	}
	p := f.place(cells)
	p.cellsCaveat = f.joinedRows()
	return f.describe(p), nil
}

func (f *rleFile) noteData(l line) {
	f.lastData = l
	data, _, _ := bytes.Cut(l.Text, []byte("!"))
	f.dataLines += min(len(data), 1)
	f.encoded = f.encoded || bytes.ContainsAny(data, "$0123456789")
}

// joinedRows says why lines that were drawn as rows have become one, or is empty.
func (f *rleFile) joinedRows() string {
	if f.encoded || f.dataLines < 2 || f.height != nil && f.height.Cmp(bigint.Of(1)) == 0 {
		return ""
	}
	joined := fmt.Sprintf("its %d lines of cells are joined into one row, since ", f.dataLines)
	if f.runs.ended && f.lastData.Number == f.dataLines && rowOfLetters.Match(bytes.TrimRight(f.lastData.Text, "!")) {
		return joined + "the ! at the end makes them RLE; remove it to keep them as rows"
	}
	return joined + "they are read as RLE; end each row with $"
}

// isHeader tells a header from a line of cells, which may start with x too.
func (f *rleFile) isHeader(l line) bool {
	if !rleHeaderStart.Match(l.Text[:min(len(l.Text), 16)]) {
		return false
	}
	return f.lastData.Number == 0 || bytes.Contains(l.Text, []byte("="))
}

// ruleComment reads a line that starts with #r. A rule in the header overrides it, before or after.
func (f *rleFile) ruleComment(l line) {
	offset, _ := l.Tagged("#r")
	beforeHeader := f.width == nil && f.lastData.Number == 0
	switch {
	case offset == len(l.Text):
	case beforeHeader && l.StartsWith("#r "):
		f.setRule(l, offset)
	case beforeHeader || !f.hasRule():
		f.setRuleUnlessComment(l, offset)
	}
}

// integer reads digits, with an optional sign, that a regular expression has matched.
func integer(digits []byte) *big.Int {
	n, _ := new(big.Int).SetString(string(digits), 10)
	return n
}

func (f *rleFile) position(l line) error {
	if m := rleGeneration.FindSubmatch(l.Text); m != nil {
		f.setGeneration(m[1])
	}
	switch m := rlePosition.FindSubmatch(l.Text); {
	case m == nil:
	case m[1] == nil || max(len(m[1]), len(m[2])) > maxDigits:
		return l.Blame(0, len(l.Text), mistake.New("cannot read this position", "write it as in #CXRLE Pos=-5,7"))
	default:
		f.x, f.y = integer(m[1]), integer(m[2])
	}
	return nil
}

func (f *rleFile) header(l line) error {
	if f.lastData.Number > 0 {
		return l.BlameAll(
			mistake.New("a header in the middle of the cells", "keep one pattern to a file, and end it with !"))
	}
	m := rleHeader.FindSubmatchIndex(l.Text)
	if m == nil || max(m[3]-m[2], m[5]-m[4]) > maxDigits {
		return l.Blame(0, len(l.Text), mistake.New("cannot read this RLE header",
			`write it as "x = 3, y = 3, rule = B3/S23", on a line of its own`))
	}
	f.width, f.height = integer(l.Text[m[2]:m[3]]), integer(l.Text[m[4]:m[5]])
	if start := max(m[6], m[8]); start >= 0 && strings.Trim(string(l.Text[start:]), ", ") != "" {
		f.setRule(l, start)
	}
	return nil
}

// place finds the box of cells whose data starts at the origin, and moves it where Golly would.
func (f *rleFile) place(cells life.Snapshot) Pattern {
	origin := new(big.Int)
	width, height := f.world.Size()
	bounded := f.world != life.World{}
	if bounded {
		side := func(size int64) *big.Int {
			if size == 0 {
				return bigint.Of(int64(maxRun + 1))
			}
			return bigint.Of(size)
		}
		cells = cells.Crop(life.Rect{X: origin, Y: origin, Width: side(width), Height: side(height)})
	}
	p := unplaced(cells)
	declared := life.Rect{X: origin, Y: origin, Width: f.width, Height: f.height}
	if !declared.Empty() && declared.Contains(p.box) {
		p.box = declared
	}
	fits := func(size *big.Int, side int64) bool { return side == 0 || !bigint.Above(size, side) }
	x, y := f.x, f.y
	switch {
	case x != nil:
	case !bounded:
		return p
	case !declared.Empty() && fits(f.width, width) && fits(f.height, height):
		x, y = bigint.Neg(bigint.Shr(f.width, 1)), bigint.Neg(bigint.Shr(f.height, 1))
	default:
		x, y = bigint.Of(-(width / 2)), bigint.Of(-(height / 2))
	}
	return p.At(bigint.Add(x, p.box.X), bigint.Add(y, p.box.Y))
}
