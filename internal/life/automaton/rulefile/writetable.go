package rulefile

import (
	"fmt"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// Table is a rule to be written as one of Golly's tables. The first row that fits a cell wins, and otherwise it stays.
type Table struct {
	Name          string
	States        []automaton.State
	Neighbourhood automaton.Neighbourhood
	AnyOrder      bool // a row fits its neighbours however they are arranged
	Rows          []Row
}

// Row takes a cell to a state.
type Row struct {
	// Cells has the states that will do for the centre, and then for each neighbour. None may be empty.
	Cells [][]uint8
	To    uint8
}

// String returns the text of the table's rule file.
func (t Table) String() string {
	symmetries := "none"
	if t.AnyOrder {
		symmetries = permute
	}
	variables := variableWriter{names: map[string]string{}, declared: map[string]bool{}}
	var rows strings.Builder
	for _, row := range t.Rows {
		for place, states := range row.Cells {
			rows.WriteString(variables.entry(states, place) + ",")
		}
		fmt.Fprintln(&rows, row.To)
	}
	header := fmt.Sprintf("%s %s\n%s\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n",
		ruleHeading, t.Name, tableHeading, len(t.States), shapeName(t.Neighbourhood), symmetries)
	return header + variables.lines.String() + rows.String() + looksOf(t.States)
}

// variableWriter declares variables as rows need them. A set of states has one for each place in a row, since a
// variable that is repeated is bound.
type variableWriter struct {
	names    map[string]string // of each set
	declared map[string]bool
	lines    strings.Builder
}

// entry returns the word for some states at a place in a row.
func (w *variableWriter) entry(states []uint8, place int) string {
	if len(states) == 1 {
		return fmt.Sprint(states[0])
	}
	set, known := w.names[string(states)]
	if !known {
		set = fmt.Sprint("s", len(w.names))
		w.names[string(states)] = set
		fmt.Fprintf(&w.lines, "var %s={%s}\n", set, withCommas(states))
	}
	if place == 0 {
		return set
	}
	name := set + string(rune('a'+place-1))
	if !w.declared[name] {
		w.declared[name] = true
		fmt.Fprintf(&w.lines, "var %s={%s}\n", name, set)
	}
	return name
}
