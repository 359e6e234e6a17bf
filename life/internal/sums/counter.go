package sums

import (
	"slices"

	"github.com/lifereel/lifereel/life/internal/rules"
)

// counter counts the neighbours of the cells in a window.
type counter interface {
	// addLayer adds up a window along its rows. Layer 0 starts afresh, and each later one is the next
	// lower bit of the cells' weights.
	addLayer(w *window, layer int)
	// addLines fills the other tables that the terms use.
	addLines()
	// judge gives the verdicts in the rows of a patch, the first of which starts at a place in the window.
	judge(v *verdicts, place int, p patch)
}

// newCounter returns a counter with the narrowest numbers that suit a rule.
func newCounter(s *rules.Sum, terms []term) counter {
	if isNarrow(s) {
		return newTables(s, terms, narrowLoops())
	}
	return newTables(s, terms, wideLoops())
}

// isNarrow reports whether 16 bits tell apart all the counts of a rule, including the one past the highest,
// which a rule may name. Sums may overflow, since only their differences matter.
func isNarrow(s *rules.Sum) bool {
	spread := 0
	for _, weight := range s.Weights {
		spread += int(max(weight, -weight))
	}
	return spread*int(slices.Max(s.StateWeights[:]))+1 < 1<<16
}

// tables is a counter. Each of its tables has a number for every cell of the window, row by row.
type tables[T lane] struct {
	loops[T]
	terms           []term
	birth, survival []interval[T]
	bytes           *byteSums[T]
	// slots gives each table's turn in sums. The first belongs to alongRows, and is shared if no term needs that.
	slots     [tableCount]int
	slotCount int
	lines     []int // the tables in use, other than alongRows

	stride, size int // of the window
	sums         []T
	layer        []T
	lookups      []lookup
}

func newTables[T lane](s *rules.Sum, terms []term, loops loops[T]) *tables[T] {
	t := &tables[T]{
		loops: loops, terms: terms, lookups: make([]lookup, len(terms)), bytes: newByteSums[T](),
		birth: intervalsOf[T](s.Birth), survival: intervalsOf[T](s.Survival),
		lines: linesOf(terms), slotCount: 1,
	}
	keepRows := uses(terms, alongRows)
	for i, table := range t.lines {
		if keepRows || i+1 < len(t.lines) {
			t.slots[table] = t.slotCount
			t.slotCount++
		}
	}
	return t
}

// lead returns how many numbers come before each table: enough for a line's step back from the first row.
// What they hold cancels out.
func (t *tables[T]) lead() int { return t.stride + widthStep }

// start returns where a table starts in sums.
func (t *tables[T]) start(table int) int { return t.slots[table]*(t.lead()+t.size) + t.lead() }

func (t *tables[T]) addLayer(w *window, layer int) {
	t.stride, t.size = w.width(), w.width()*w.height()
	t.sums = resized(t.sums, t.slotCount*(t.lead()+t.size))
	rows := t.sums[t.start(alongRows):][:t.size]
	if layer == 0 {
		t.addUp(rows, t.stride, w.words[1:], w.wordsPerRow, t.bytes)
		return
	}
	t.layer = resized(t.layer, t.size)
	t.addUp(t.layer, t.stride, w.words[1:], w.wordsPerRow, t.bytes)
	t.add(rows, rows, rows)
	t.add(rows, rows, t.layer)
}

func (t *tables[T]) addLines() {
	rows := t.sums[t.start(alongRows):][:t.size]
	for _, table := range t.lines {
		// A line that runs off one side comes back on the other, which no lookup spans.
		start := t.start(table)
		back := t.stride + slope(table)
		t.add(t.sums[start:][:t.size], t.sums[start-back:][:t.size], rows)
	}
	for i, term := range t.terms {
		t.lookups[i] = lookup{int32(t.start(term.table) + term.dy*t.stride + term.dx), term.weight}
	}
}

func (t *tables[T]) judge(v *verdicts, place int, p patch) {
	born, surviving := v.birth[p.top:p.bottom], v.survival[p.top:p.bottom]
	t.test(born, surviving, t.sums, place, t.stride, t.lookups, t.birth, t.survival)
}
