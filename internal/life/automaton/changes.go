package automaton

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
)

// Changes is a rule written as a list. The first change that applies to a cell wins, and otherwise it stays.
type Changes struct {
	Name          string
	States        []State
	Neighbourhood Neighbourhood
	Seed          uint64
	List          []Change
}

// Change takes cells from one state to another.
type Change struct {
	From, To uint8
	Near     []Condition // all must hold
	Chance   *big.Rat    // from 0 to 1; nil is 1
}

// Condition holds if the number of neighbours in a state is one of some counts.
type Condition struct {
	State  uint8
	Counts []int
}

const certain = 1 << 32

// odds returns the change's chance out of 2^32, rounded down.
func (c Change) odds() uint64 {
	if c.Chance == nil {
		return certain
	}
	scaled := new(big.Int).Lsh(c.Chance.Num(), 32)
	return scaled.Quo(scaled, c.Chance.Denom()).Uint64()
}

func (c Change) holds(block Block, neighbourhood Neighbourhood) bool {
	for _, condition := range c.Near {
		count := 0
		for _, cell := range neighbourhood.Cells() {
			if block[cell] == condition.State {
				count++
			}
		}
		if !slices.Contains(condition.Counts, count) {
			return false
		}
	}
	return true
}

// option is a change that can happen to one state.
type option struct {
	Change
	chance int // its index among the state's chances, or −1 if it is certain
}

// Automaton returns the rule that the changes make, which has no File. They must name only states that it has.
// It fails if one state has more than [MostChances] changes with a chance.
func (c Changes) Automaton() (*Automaton, error) {
	a := &Automaton{Name: c.Name, States: c.States, Neighbourhood: c.Neighbourhood, Seed: c.Seed}
	options := make([][]option, len(c.States))
	chances := make([][]Chance, len(c.States))
	for i, change := range c.List {
		from := change.From
		switch odds := change.odds(); {
		case odds == 0:
		case odds >= certain:
			options[from] = append(options[from], option{change, -1})
		case len(chances[from]) == MostChances:
			return nil, mistake.Newf("more than %d changes from one state have a chance", MostChances).
				Try("join some of them, or split the state in two")
		default:
			options[from] = append(options[from], option{change, len(chances[from])})
			chances[from] = append(chances[from], Chance{Change: i, Odds: uint32(odds), To: change.To})
			a.Chances = chances
		}
	}
	a.Next = func(block Block) Outcome { return outcomeOf(options[block[Centre]], block, c.Neighbourhood) }
	return a, nil
}

func outcomeOf(options []option, block Block, neighbourhood Neighbourhood) Outcome {
	var chances Outcome
	for _, o := range options {
		switch {
		case !o.holds(block, neighbourhood):
		case o.chance < 0:
			return chances | Outcome(o.To)
		default:
			chances = chances.withChance(o.chance)
		}
	}
	return chances | Outcome(block[Centre])
}
