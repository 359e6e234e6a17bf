package scene

import (
	"slices"

	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// withWallsOf returns a rule that holds the walls of any part, if it can.
func withWallsOf(parts []validPart, rule life.Rule) life.Rule {
	if slices.ContainsFunc(parts, func(part validPart) bool { return part.value.written().HasWalls() }) {
		return rule.WithWalls()
	}
	return rule
}

// writtenFor returns a part's pattern, without its walls if the rule cannot have them.
func (k *partKeys) writtenFor(rule life.Rule) pattern.Pattern {
	if rule.Abilities().Walls {
		return k.written()
	}
	return k.written().WithoutWalls()
}

// painted puts cells in a state, and leaves any walls among them as they are.
func painted(cells life.Snapshot, state uint8, rule life.Rule) life.Snapshot {
	if !rule.Abilities().Walls {
		return cells.Paint(state)
	}
	alive := rule.Alive(cells)
	return cells.Erase(alive).Add(alive.Paint(state))
}
