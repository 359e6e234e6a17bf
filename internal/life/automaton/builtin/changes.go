package builtin

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
)

// wireWorld is Brian Silverman's, of 1987.
func wireWorld() *automaton.Automaton {
	rule := ruleOf(wireWorldChanges())
	rule.File = nil // Golly has it
	return rule
}

func wireWorldChanges() automaton.Changes {
	const head, tail, wire = 1, 2, 3
	return automaton.Changes{
		Name: "WireWorld",
		States: []automaton.State{
			state("empty", 0x303030), state("head", 0x0080ff), state("tail", 0xffffff), state("wire", 0xff8000),
		},
		List: []automaton.Change{
			{From: head, To: tail},
			{From: tail, To: wire},
			{From: wire, To: head, Near: near(head, 2)},
		},
	}
}

// forestFire is Barbara Drossel and Franz Schwabl's, of 1992, with embers that show which way a fire has come.
func forestFire() automaton.Changes {
	const empty, tree, fire, embers = 0, 1, 2, 3
	return automaton.Changes{
		Name: "forest-fire",
		States: []automaton.State{
			state("empty", 0x14110f), state("tree", 0x2e8b57), state("fire", 0xffd23f), state("embers", 0xd9481c),
		},
		Neighbourhood: automaton.VonNeumann,
		Seed:          1,
		List: []automaton.Change{
			{From: fire, To: embers},
			{From: embers, To: empty, Chance: big.NewRat(3, 10)},
			{From: tree, To: fire, Near: near(fire, 4)},
			{From: tree, To: fire, Chance: big.NewRat(1, 100_000)},
			{From: empty, To: tree, Chance: big.NewRat(3, 200)},
		},
	}
}

// epidemic is the SIRS model: immunity wears off, so the illness comes back in waves.
func epidemic() automaton.Changes {
	const healthy, ill, recovered = 0, 1, 2
	return automaton.Changes{
		Name:   "epidemic",
		States: []automaton.State{state("healthy", 0xf4f1ea), state("ill", 0xd1495b), state("recovered", 0x00798c)},
		Seed:   1,
		List: []automaton.Change{
			{From: healthy, To: ill, Near: near(ill, 8), Chance: big.NewRat(3, 10)},
			{From: ill, To: recovered, Chance: big.NewRat(1, 8)},
			{From: recovered, To: healthy, Chance: big.NewRat(1, 80)},
		},
	}
}

// cyclic is David Griffeath's: a cell takes the next colour round the wheel if a neighbour has it.
func cyclic() automaton.Changes {
	wheel := []automaton.State{
		state("night", 0x1b1440), state("indigo", 0x2c3182), state("blue", 0x2a62b0), state("teal", 0x2397b5),
		state("jade", 0x4cc3a5), state("lime", 0xa8e08f), state("cream", 0xfbf0a6), state("gold", 0xfbbf5e),
		state("orange", 0xf28444), state("red", 0xd94a52), state("plum", 0x9c2a6b), state("purple", 0x571a63),
	}
	changes := automaton.Changes{Name: "cyclic", States: wheel, Neighbourhood: automaton.VonNeumann}
	for from := range wheel {
		to := uint8((from + 1) % len(wheel))
		changes.List = append(changes.List, automaton.Change{From: uint8(from), To: to, Near: near(to, 4)})
	}
	return changes
}

// near holds if the number of neighbours in a state is from 1 to most.
func near(state uint8, most int) []automaton.Condition {
	condition := automaton.Condition{State: state}
	for count := 1; count <= most; count++ {
		condition.Counts = append(condition.Counts, count)
	}
	return []automaton.Condition{condition}
}

func ruleOf(changes automaton.Changes) *automaton.Automaton {
	rule, _ := rulefile.Compile(changes) // none here has too many chances
	return rule
}
