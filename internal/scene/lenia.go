package scene

import (
	"maps"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// leniaKeys is a rule of Lenia. What it leaves out is as the seed's first creature has it, or else the orbium.
type leniaKeys struct {
	radius           setting[int]
	steps, mu, sigma setting[*big.Rat]
	peaks            setting[[]*big.Rat]
	ring, growth     setting[lenia.Shape]
}

func (k *leniaKeys) table() []key {
	growth := map[string]lenia.Shape{"polynomial": lenia.Polynomial, "exponential": lenia.Exponential,
		"step": lenia.Step}
	ring := maps.Clone(growth)
	ring["staircase"] = lenia.Staircase
	return []key{
		k.radius.key("radius", between(2, lenia.MaxRadius), "How far a cell looks, in cells."),
		k.steps.key("steps", positive, "Generations to a unit of time. More make smaller changes."),
		k.peaks.key("peaks", listOf(share), "The height of each ring of neighbours, from the centre out."),
		k.mu.key("mu", share, "The mean of its neighbours at which a cell grows fastest."),
		k.sigma.key("sigma", share, "How far from mu that mean can be for a cell to grow."),
		k.ring.key("ring", choice("shape of ring", ring), "The profile of each ring."),
		k.growth.key("growth", choice("shape of growth", growth), "The profile of growth around mu."),
	}
}

// leniaOf returns what a continuous rule is made of.
func leniaOf(rule life.Rule) lenia.Rule {
	made, _ := lenia.Parse(NameOfRule(rule)) // a rule's own spelling reads back
	return made
}

// ruleOfLenia returns a rule in a world.
func ruleOfLenia(made lenia.Rule, world life.World) (life.Rule, error) {
	if err := made.Check(); err != nil {
		return life.Rule{}, err
	}
	rule, err := life.ParseRule(made.String())
	if err != nil {
		return rule, err
	}
	if placed, err := rule.In(world); err == nil { // a world that is now too small is only a default
		return placed, nil
	}
	return rule, nil
}

// resolveLenia returns the rule that some keys make of another, if that is continuous.
func (k *leniaKeys) resolveLenia(base life.Rule) (life.Rule, error) {
	made, world := lenia.Default(), life.World{}
	if base.Abilities().Continuous {
		made, world = leniaOf(base), base.World()
	}
	change := func(value *float64, given setting[*big.Rat]) {
		if given.ok {
			*value = bigint.Float(given.value)
		}
	}
	made.Radius = k.radius.or(made.Radius)
	change(&made.Steps, k.steps)
	change(&made.Mu, k.mu)
	change(&made.Sigma, k.sigma)
	made.Peaks = k.peaks.or(made.Peaks)
	made.Ring = k.ring.or(made.Ring)
	made.Growth = k.growth.or(made.Growth)
	return ruleOfLenia(made, world)
}

// creatureRule returns the rule of the first part that is a creature, or else Life.
func creatureRule(parts []validPart) life.Rule {
	if i := slices.IndexFunc(parts, func(part validPart) bool { return part.value.isCreature() }); i >= 0 {
		return parts[i].value.creatureRule
	}
	return life.Rule{}
}
