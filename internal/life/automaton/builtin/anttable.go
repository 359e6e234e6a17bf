package builtin

import (
	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
)

// table writes the ant's rule for Golly. Each colour has a row for an ant arriving from each side, and one for none.
func (a ant) table(rule *automaton.Automaton) rulefile.Table {
	statesWhere := func(holds func(state uint8) bool) (states []uint8) {
		for state := range rule.States {
			if holds(uint8(state)) {
				states = append(states, uint8(state))
			}
		}
		return states
	}
	anything := statesWhere(func(uint8) bool { return true })
	table := rulefile.Table{Name: rule.Name, States: rule.States, Neighbourhood: rule.Neighbourhood}
	for colour := range len(a) {
		centre := statesWhere(func(state uint8) bool { return a.colourAfter(state) == colour })
		for heading := range headings {
			row := rulefile.Row{Cells: [][]uint8{centre}, To: a.standing(colour, heading)}
			for side := range headings {
				inward := opposite(side)
				row.Cells = append(row.Cells, statesWhere(func(state uint8) bool {
					return (a.leaving(state) == inward) == (inward == heading)
				}))
			}
			table.Rows = append(table.Rows, row)
		}
		bare := rulefile.Row{Cells: [][]uint8{centre, anything, anything, anything, anything}, To: uint8(colour)}
		table.Rows = append(table.Rows, bare)
	}
	return table
}
