package automaton

import "math/bits"

// Memo remembers the outcomes of the blocks that a run has met lately. Each goroutine needs its own.
type Memo struct {
	entries []entry
	shift   uint // takes a hash to an index
	seen    Rows // has all ones in the cells that the rule looks at
	misses  int  // since the entries last grew
	next    func(Block) Outcome
}

// Rows is a Block with each row in a word, the western cell in its lowest byte. The highest byte is ignored.
type Rows struct{ Above, Here, Below uint32 }

type entry struct {
	outer   uint64 // the rows above and below
	here    uint32 // with the top bit set, so that an unused entry matches nothing
	outcome Outcome
}

// A memo starts small, since most runs meet few blocks, and grows while it keeps missing.
const (
	fewestEntries = 1 << 8
	mostEntries   = 1 << 17
)

// NewMemo returns an empty memo for a rule.
func NewMemo(rule *Automaton) *Memo {
	var seen [3]uint32
	for _, cell := range append([]int{Centre}, rule.Neighbourhood.Cells()...) {
		seen[cell/3] |= 0xff << (cell % 3 * 8)
	}
	m := &Memo{seen: Rows{seen[0], seen[1], seen[2]}, next: rule.Next}
	m.resize(fewestEntries)
	return m
}

func (m *Memo) resize(entries int) {
	m.entries = make([]entry, entries)
	m.shift = uint(bits.LeadingZeros64(uint64(entries - 1)))
	m.misses = 0
}

// Next returns what the rule's own Next does.
func (m *Memo) Next(rows Rows) Outcome {
	outer := uint64(rows.Above&m.seen.Above) | uint64(rows.Below&m.seen.Below)<<32
	here := rows.Here&m.seen.Here | 1<<31
	high, low := bits.Mul64(outer^0x9e3779b97f4a7c15, uint64(here)*0xd1342543de82ef95)
	e := &m.entries[(high^low)>>(m.shift&63)]
	if e.outer != outer || e.here != here {
		m.fill(e, outer, here)
	}
	return e.outcome
}

func (m *Memo) fill(e *entry, outer uint64, here uint32) {
	var block Block
	for x := range 3 {
		block[NW+x] = uint8(outer >> (8 * x))
		block[W+x] = uint8(here >> (8 * x))
		block[SW+x] = uint8(outer >> (32 + 8*x))
	}
	*e = entry{outer, here, m.next(block)}
	m.misses++
	if m.misses > len(m.entries) && len(m.entries) < mostEntries {
		m.resize(2 * len(m.entries))
	}
}
