package replay

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// era is a rule that a run had before its present one. It gave the generations up to end.
type era struct {
	rule life.Rule
	end  *big.Int
}

// ruleFrom returns the rule that gives the generation after some other.
func (s Source) ruleFrom(generation *big.Int) life.Rule {
	for _, e := range s.eras {
		if generation.Cmp(e.end) < 0 {
			return e.rule
		}
	}
	return s.Rule
}

// RuleFrom returns the rule that gives the generation after some other. In a chain it may not be the present one.
func (c *Cursor) RuleFrom(generation *big.Int) life.Rule { return c.source.ruleFrom(generation) }

// Then returns the run that is this one up to some generation, and from there on has the rule and the pastes of
// another. Any of those that is earlier comes at that generation.
func (s Source) Then(generation *big.Int, next Source) Source {
	s.Pastes = slices.Clone(s.Pastes)
	land := terrainOf(next.Rule).After(terrainOf(s.Rule), generation)
	next.Rule, _ = next.Rule.In(life.World(land)) // it already runs in that grid
	if !SameRule(s.Rule, next.Rule) {
		s.eras = append(slices.Clip(s.eras), era{s.Rule, generation})
		s.Rule = next.Rule
		s.Pastes = append(s.Pastes, Paste{Generation: generation}) // an evolution starts afresh at a paste
	}
	for _, paste := range next.Pastes {
		paste.Generation = bigint.Max(paste.Generation, generation)
		s.Pastes = append(s.Pastes, paste)
	}
	SortPastes(s.Pastes)
	return s
}

// WithShortcut returns the same run, which also knows the cells of about some generation, so that later ones cost
// no more than their distance from it.
func (s Source) WithShortcut(ctx context.Context, generation *big.Int, options life.Options) (Source, error) {
	const leastSaved = 256
	even := bigint.Shl(bigint.Shr(generation, 1), 1) // where a rule that alternates can start
	known := s.checkpoints()
	if !bigint.Above(bigint.Sub(even, known[len(known)-1].generation), leastSaved) {
		return s, nil
	}
	cells, err := newEvolution(s, options).at(ctx, even)
	s.shortcuts = append(slices.Clip(s.shortcuts), checkpoint{even, cells})
	return s, err
}

// checkpoints returns the generations whose cells are known, in order.
func (s Source) checkpoints() []checkpoint { return append([]checkpoint{s.start()}, s.shortcuts...) }

// SameRule reports whether two rules are known to evolve alike. Automata may share a name and yet differ.
func SameRule(a, b life.Rule) bool {
	return a == b || a.String() == b.String() && a.File() == b.File() && terrainOf(a).Equal(terrainOf(b))
}

func terrainOf(rule life.Rule) terrain.Terrain { return terrain.Terrain(rule.World()) }

// Equal reports whether two runs are known to be the same.
func (s Source) Equal(other Source) bool {
	samePaste := func(a, b Paste) bool {
		return a.Generation.Cmp(b.Generation) == 0 && a.Mode == b.Mode && a.Cells.Equal(b.Cells)
	}
	sameEra := func(a, b era) bool { return a.end.Cmp(b.end) == 0 && SameRule(a.rule, b.rule) }
	return SameRule(s.Rule, other.Rule) && s.Seed.Equal(other.Seed) &&
		slices.EqualFunc(s.Pastes, other.Pastes, samePaste) && slices.EqualFunc(s.eras, other.eras, sameEra)
}
