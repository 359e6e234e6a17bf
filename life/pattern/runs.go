package pattern

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// maxRun keeps positions far from overflow. The builder refuses the cells that lie beyond it.
const maxRun = 1_000_000_000_000_000_000

// rowWriter gathers cells from left to right and hands them to a builder in long stretches.
type rowWriter struct {
	builder life.Builder
	x, y    int64 // where pending starts
	pending []uint8
}

const stretch = 4096

func (w *rowWriter) flush() error {
	if len(w.pending) == 0 {
		return nil
	}
	err := w.builder.AddRow(w.x, w.y, w.pending...)
	w.x += int64(len(w.pending))
	w.pending = w.pending[:0]
	return err
}

func (w *rowWriter) run(count int64, state uint8) error {
	if state == 0 && count > 64 {
		err := w.flush()
		w.x = min(w.x+count, 2*maxRun)
		return err
	}
	for count > 0 {
		n := min(count, stretch)
		for range n {
			w.pending = append(w.pending, state)
		}
		count -= n
		if len(w.pending) >= stretch {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

// moveTo ends the current stretch and starts the next at x, y.
func (w *rowWriter) moveTo(x, y int64) error {
	err := w.flush()
	w.x, w.y = x, min(y, 2*maxRun)
	return err
}

// runDecoder reads run-length data, which may be split between lines at any point.
type runDecoder struct {
	rowWriter
	firstPrefix byte // of the ten letters that add 24, 48 … to the state after them
	// convert turns a state in the file into a state of the rule.
	convert func(state int) (uint8, error)
	count   int64
	prefix  byte
	ended   bool
}

func isRunSymbol(c byte) bool {
	return c >= '0' && c <= '9' || c >= 'A' && c <= 'X' || c >= 'o' && c <= 'z' || c == 'b' || c == '.' || c == '$'
}

// plainCell is 1 more than the state for the symbols of two-state data, and 0 for all other bytes.
var plainCell = [256]uint8{'b': 1, '.': 1, 'o': 2}

// decode reads one line's text from the given offset.
func (d *runDecoder) decode(l line, offset int) error {
	for i := offset; i < len(l.Text) && !d.ended; i++ {
		if d.count == 0 && d.prefix == 0 && d.firstPrefix > 'b' && plainCell[l.Text[i]] != 0 {
			// Cells without counts fill large soups, and would mispredict a branch each below.
			pending := d.pending
			for end := min(len(l.Text), i+stretch); i < end && plainCell[l.Text[i]] != 0; i++ {
				pending = append(pending, plainCell[l.Text[i]]-1)
			}
			d.pending = pending
			i-- // back to the last cell read
			if len(pending) >= stretch {
				if err := d.flush(); err != nil {
					return l.Blame(i, 1, err)
				}
			}
			continue
		}
		r, size := utf8.DecodeRune(l.Text[i:])
		if err := d.symbol(r); err != nil {
			return l.Blame(i, 1, err)
		}
		i += size - 1
	}
	return nil
}

func (d *runDecoder) symbol(r rune) error {
	upper := r >= 'A' && r <= 'X'
	if d.prefix != 0 && !upper && !unicode.IsSpace(r) {
		if err := d.cells(1); err != nil { // a prefix alone is one more way to write a live cell
			return err
		}
	}
	switch {
	case r >= '0' && r <= '9':
		if d.count > maxRun/10 {
			return mistake.New("this count is larger than 10^18", "check that the file is not damaged")
		}
		d.count = d.count*10 + int64(r-'0')
	case upper && d.prefix != 0:
		return d.cells(24*int(d.prefix-d.firstPrefix+1) + int(r-'A') + 1)
	case upper:
		return d.cells(int(r-'A') + 1)
	case r >= rune(d.firstPrefix) && r < rune(d.firstPrefix)+10:
		d.prefix = byte(r)
	case r == 'b' || r == '.':
		return d.cells(0)
	case r == 'o':
		return d.cells(1)
	case r == '$':
		return d.moveTo(0, d.y+d.takeCount())
	case r == '!':
		d.ended = true
		d.count = 0
	case r == 'z': // Golly skips it without moving on
		d.count = 0
	case !unicode.IsSpace(r):
		return mistake.Newf("%q has no meaning in run-length data", r).
			Try("use b for a dead cell, o for a live one, $ for a new row and ! at the end")
	}
	return nil
}

func (d *runDecoder) takeCount() int64 {
	count := max(d.count, 1)
	d.count, d.prefix = 0, 0
	return count
}

func (d *runDecoder) cells(state int) error {
	if state < 2 {
		return d.run(d.takeCount(), uint8(state))
	}
	converted, err := d.convert(state)
	if err != nil {
		return err
	}
	return d.run(d.takeCount(), converted)
}

// finish returns the cells, with the data's top-left corner at the origin. last is the last line of data.
func (d *runDecoder) finish(last line) (life.Snapshot, error) {
	var err error
	if d.prefix != 0 {
		err = d.cells(1)
	}
	if err == nil && d.count > 0 {
		err = mistake.New("the data ends with a count and no cell", "the file may be cut short")
	}
	if err == nil {
		err = d.flush()
	}
	if err != nil {
		return life.Snapshot{}, last.Blame(len(bytes.TrimRight(last.Text, "0123456789")), 1, err)
	}
	return d.builder.Snapshot(), nil
}
