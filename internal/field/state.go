package field

import (
	"fmt"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// State is a cell's state, less one.
type State struct{}

// Name implements [Kind].
func (State) Name() string { return "state" }

// Traits implements [Kind].
func (State) Traits() Traits { return Traits{Historic: true} }

// Top implements [Kind].
func (State) Top(rule life.Rule) int { return max(rule.States()-2, 1) }

// Legend implements [Kind].
func (State) Legend(rule life.Rule, _ int) (entries []Entry) {
	switch {
	case rule.Decays():
		return []Entry{{"alive", 0, 1}, {"dying", 1, rule.States() - 2}}
	case !rule.Abilities().Colored:
		return []Entry{{"alive", 0, 1}}
	}
	for level := range rule.States() - 1 {
		entries = append(entries, Entry{fmt.Sprint("state ", level+1), level, 1})
	}
	return entries
}

func (State) newReader(s Setup) reader {
	level := func(cell life.AgedCell) int { return int(cell.State) - 1 }
	return historyReader{replay.NewAges(s.Run, s.Trail, s.Trail), level} // a state has no history but its trail
}
