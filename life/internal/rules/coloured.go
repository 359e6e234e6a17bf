package rules

import "github.com/lifereel/lifereel/internal/life/automaton"

// colouredChanges spells out Life in several colours.
func (r *Rule) colouredChanges() automaton.Changes {
	c := automaton.Changes{Name: r.Name, States: make([]automaton.State, r.States)}
	add := func(from, to uint8, near ...automaton.Condition) {
		c.List = append(c.List, automaton.Change{From: from, To: to, Near: near})
	}
	count := func(state uint8, counts ...int) automaton.Condition {
		return automaton.Condition{State: state, Counts: counts}
	}
	const empty = 0
	threeAlive := count(empty, 5)
	twoOrThreeAlive := count(empty, 5, 6)
	for colour := uint8(1); int(colour) < r.States; colour++ {
		add(empty, colour, threeAlive, count(colour, 2, 3))
		add(colour, colour, twoOrThreeAlive)
		add(colour, empty)
	}
	// Three parents that all differ give the colour that none of them has.
	for colour := uint8(1); r.States > 3 && int(colour) < r.States; colour++ {
		add(empty, colour, threeAlive, count(colour, 0))
	}
	return c
}

// coloured returns Life with so many colours of live cell.
func coloured(name string, colours int) *Rule {
	return &Rule{Name: name, States: 1 + colours, Coloured: true, Phases: Life.Phases}
}
