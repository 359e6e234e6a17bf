package scene

import (
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// stateNames has the name of each state of a rule, from state 0. A state may have none, or share one.
type stateNames []string

func stateNamesOf(rule life.Rule) stateNames {
	names := make(stateNames, rule.States())
	for state := range names {
		names[state], _ = rule.State(uint8(state))
	}
	return names
}

// find returns the states that a name, in any letter case, or a number stands for. There is at least one, and
// where only one is needed it is the first.
func (names stateNames) find(text string) (states []uint8, err error) {
	if _, err := units.Number(text); err == nil {
		state, err := units.Between(text, 0, len(names)-1)
		if err != nil {
			return nil, mistake.New("the rule has no state "+mistake.Quote(text), names.choices())
		}
		return []uint8{uint8(state)}, nil
	}
	wanted := keyword(drawable(text))
	for state, name := range names {
		if name != "" && yamltree.Canonical(name) == wanted {
			states = append(states, uint8(state))
		}
	}
	if states == nil {
		return nil, mistake.New("unknown state "+mistake.Quote(text),
			suggest.Hint(text, names.distinct(), names.choices()))
	}
	return states, nil
}

// distinct returns each name once.
func (names stateNames) distinct() (distinct []string) {
	for _, name := range names {
		if name != "" && !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// choices says what may be written for a state.
func (names stateNames) choices() string {
	const mostListed = 12
	numbers := "a number from 0 to " + strconv.Itoa(len(names)-1)
	listed := names.distinct()
	switch {
	case listed == nil:
		return "this rule's states have no names; use " + numbers
	case len(listed) > mostListed:
		return "use a name, such as " + suggest.Or(listed[:mostListed]) + ", or " + numbers
	}
	return "use " + suggest.Or(listed) + ", or " + numbers
}

// statesOf returns the states of a rule that a value stands for, or nil after a mistake. It reports none of its
// own while another mistake leaves the rule in doubt.
func (c *checker) statesOf(rule life.Rule, n *yamltree.Node) []uint8 {
	states, err := stateNamesOf(rule).find(n.Text)
	if err != nil && !c.ruleInDoubt {
		c.fail(n, err)
	}
	return states
}
