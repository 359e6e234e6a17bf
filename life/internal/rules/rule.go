// Package rules reads rule strings into the tables that the engines run.
package rules

import (
	"cmp"
	"encoding/base64"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
)

// The bits of an index into a Table, in the order that MAP rules use.
const (
	SE = 1 << iota
	S
	SW
	E
	Centre
	W
	NE
	N
	NW
)

// The neighbourhoods of range 1.
const (
	moore      = NW | N | NE | W | E | SW | S | SE
	hexagonal  = moore &^ (NE | SW)
	vonNeumann = N | W | E | S
)

// Table says whether a cell is alive next, for each state of the 3×3 block around it.
type Table [512]bool

// Rule is a parsed rule. It never changes once made.
type Rule struct {
	Name   string // the standard spelling
	States int    // including state 0
	// Coloured says that every state but 0 is alive. Otherwise only state 1 is, and unless the rule is an
	// automaton, higher states are stages of decay.
	Coloured bool
	// Hexagonal says that the cells are meant as hexagons, each row half a cell left of the one above.
	Hexagonal bool
	// OneDimensional says that each generation adds a row below the last.
	OneDimensional bool
	// Random says that the next generation depends on more than the cells, so that equal cells prove no cycle.
	Random bool
	// Phases holds the tables for even and odd generations. They differ only under B0. They are nil
	// for a rule that only its Sum or its Automaton can run.
	Phases [2]*Table
	// neighbours has the bits of a Table's index that are neighbours. 0 means all eight.
	neighbours int
	// Sum is set for the Larger than Life family.
	Sum *Sum
	// Automaton is set for a rule in which each state has a meaning of its own.
	Automaton *automaton.Automaton
	// Lenia is set for a continuous rule, whose cells have values. They have two states besides: alive or not.
	Lenia *Lenia
	// WithoutWalls is set for a rule with walls, to the one that its live cells follow away from them.
	WithoutWalls *Rule
}

// OfAutomaton returns the rule that runs an automaton. Every state but 0 is alive.
func OfAutomaton(a *automaton.Automaton) *Rule {
	rule := &Rule{
		Name: a.Name, States: len(a.States), Automaton: a,
		Coloured: true, Hexagonal: a.Neighbourhood == automaton.Hexagonal, Random: a.Random(),
	}
	for _, cell := range a.Neighbourhood.Cells() {
		rule.neighbours |= NW >> cell
	}
	return rule
}

// Life is Conway's rule, B3/S23.
var Life = newRule("B3/S23", 2, tableOf(func(block int) bool {
	neighbours := bits.OnesCount(uint(block & moore))
	return neighbours == 3 || neighbours == 2 && block&Centre != 0
}))

func tableOf(next func(block int) bool) *Table {
	var table Table
	for block := range table {
		table[block] = next(block)
	}
	return &table
}

// newRule follows Golly where empty space would come alive (B0): generations whose background is
// alive are stored inverted, so the background is always dead and the picture never strobes.
func newRule(name string, states int, table *Table) *Rule {
	const full = len(table) - 1
	phases := [2]*Table{table, table}
	switch {
	case table[0] && table[full]:
		phases[0] = tableOf(func(block int) bool { return !table[full^block] })
		phases[1] = phases[0]
	case table[0]:
		phases[0] = tableOf(func(block int) bool { return !table[block] })
		phases[1] = tableOf(func(block int) bool { return table[full^block] })
	}
	return &Rule{Name: name, States: states, Phases: phases}
}

// Alternates reports whether even and odd generations follow different tables.
func (r *Rule) Alternates() bool { return r.Phases[0] != r.Phases[1] }

// HasTables reports whether Phases is set.
func (r *Rule) HasTables() bool { return r.Phases[0] != nil }

// RunsInTiles reports whether the engines for rules of range 1 can run the rule.
func (r *Rule) RunsInTiles() bool { return r.HasTables() || r.Automaton != nil }

// LargerThanLife reports whether the rule is of that family, and so has a Sum. It may have tables too.
func (r *Rule) LargerThanLife() bool { return r.Sum != nil }

// FillsSpace reports whether empty space comes alive. It never does under a rule with tables, which
// hold such generations inverted.
func (r *Rule) FillsSpace() bool {
	if r.Automaton != nil {
		return r.Automaton.FillsSpace()
	}
	if r.Lenia != nil {
		return r.Lenia.FillsSpace()
	}
	return r.LargerThanLife() && r.Sum.Birth.Has(0)
}

// Range returns how far a cell looks.
func (r *Rule) Range() int {
	if r.LargerThanLife() {
		return r.Sum.Range
	}
	if r.Lenia != nil {
		return r.Lenia.Radius
	}
	return 1
}

// Weight returns what a cell in some state, at an offset within range, adds to the count of neighbours.
func (r *Rule) Weight(dx, dy int, state uint8) int {
	switch {
	case r.LargerThanLife():
		return r.Sum.Weight(dx, dy) * int(r.Sum.StateWeights[state])
	case state == 0 || state > 1 && !r.Coloured:
		return 0
	case r.Lenia != nil:
		return int(min(r.Lenia.Tables().Weight(dx, dy), 1))
	}
	cell := NW >> (3*(dy+1) + dx + 1)
	return min(r.neighbourhood()&cell, 1)
}

// neighbourhood returns the bits of a Table's index that are neighbours.
func (r *Rule) neighbourhood() int { return cmp.Or(r.neighbours, moore) }

// FewestToSurvive returns the lowest count with which a live cell can stay alive, or −1 if none can.
// It is 0 under an automaton or Lenia, where no count decides that.
func (r *Rule) FewestToSurvive() int {
	if r.WithoutWalls != nil {
		return r.WithoutWalls.FewestToSurvive()
	}
	if r.Automaton != nil || r.Lenia != nil {
		return 0
	}
	if r.LargerThanLife() {
		if len(r.Sum.Survival) == 0 {
			return -1
		}
		return r.Sum.Survival[0][0]
	}
	fewest := -1
	for block, alive := range r.Phases[0] {
		count := bits.OnesCount(uint(block & r.neighbourhood()))
		if alive && block&Centre != 0 && (fewest < 0 || count < fewest) {
			fewest = count
		}
	}
	return fewest
}

// FromOdd spells the rule that does from an even generation what an alternating r does from an odd one.
func (r *Rule) FromOdd() string {
	truth := make([]byte, len(Table{})/8)
	for block, alive := range r.Phases[1] {
		if !alive {
			truth[block/8] |= 0x80 >> (block % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(truth)
}

// File returns the text of a rule file that defines the rule, or "" if Golly knows it by its name.
func (r *Rule) File() string {
	switch {
	case r.Automaton != nil && r.Automaton.File != nil:
		return r.Automaton.File()
	case r.Automaton == nil && r.Coloured:
		a, _ := rulefile.Compile(r.colouredChanges()) // it has no chances to be too many
		return a.File()
	}
	return ""
}
