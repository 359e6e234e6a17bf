package scene

import (
	"cmp"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// resolveRule returns false if a mistake has left the rule or the world in doubt.
func (c *checker) resolveRule(k *sceneKeys, parts []validPart) (life.Rule, bool) {
	rule, known := c.chooseRule(k, parts, creatureRule(parts))
	if k.world.ok {
		placed, err := c.inWorld(&k.world.value, rule)
		if err != nil {
			c.fail(k.world.node, err)
			return rule, false
		}
		rule = placed
	}
	if !known || k.world.given() && !k.world.ok {
		return rule, false
	}
	return rule, c.checkFilling(k, rule)
}

// continuedRule returns the rule of a run that continues one under another. It keeps that rule and its world, except
// for what its shot gives.
func (c *checker) continuedRule(k *sceneKeys, parts []validPart, before life.Rule) (life.Rule, bool) {
	rule, known := before, true
	if c.shotGives(k.rule.node) {
		rule, known = c.chooseRule(k, parts, before)
	}
	var err error
	givesWorld := c.shotGives(k.world.node) && k.world.ok
	if rule.World() == (life.World{}) && (!givesWorld || k.world.value.keepsGrid()) {
		rule, err = rule.In(before.World())
	}
	if givesWorld && err == nil {
		rule, err = c.inWorld(&k.world.value, rule)
	}
	if err != nil {
		c.fail(cmp.Or(k.world.node, k.rule.node), err)
		return before, false
	}
	if !c.shotGives(k.world.value.thaw.node) {
		rule = withThawCarried(rule)
	}
	return rule, known && c.checkFilling(k, rule)
}

// chooseRule returns the scene's rule, or else that of its parts. It returns false if a mistake leaves it in doubt.
// base is what the keys of Lenia change.
func (c *checker) chooseRule(k *sceneKeys, parts []validPart, base life.Rule) (rule life.Rule, known bool) {
	written := k.rule.value
	switch {
	case written.name != nil:
		rule, known = c.namedRule(written.name, parts)
	case written.lenia != nil && k.rule.ok:
		var err error
		if rule, err = written.lenia.resolveLenia(base); err != nil {
			c.fail(k.rule.node, err)
		}
		known = err == nil
	case k.rule.given():
		rule = written.rule
		known = k.rule.ok
	default:
		rule, known = c.ruleOfParts(parts)
		known = known && len(parts) == len(k.seed.value) // a part with a mistake may have a rule
	}
	c.ruleInDoubt = !known && !written.hasStates
	return rule, known
}

// checkFilling reports a rule that needs a bounded world, or a smaller one.
func (c *checker) checkFilling(k *sceneKeys, rule life.Rule) bool {
	if err := rule.Check(life.Snapshot{}); err != nil && rule.Abilities().Continuous {
		c.fail(cmp.Or(k.world.value.size.node, k.world.node, k.rule.node, k.seed.node), err)
		return false
	}
	if !rule.Abilities().Automaton || rule.Check(life.Snapshot{}) == nil {
		return true
	}
	what := "under this rule, empty cells change with nothing near them"
	if k.rule.value.fills != nil && !k.world.given() {
		what = "this change can happen with nothing near"
	}
	hint := "give the world a size, as in world: {size: 200x200}"
	if rule.World() != (life.World{}) {
		hint += ", with no more cells than 16384x16384"
	}
	at := cmp.Or(k.world.value.size.node, k.world.node, k.rule.value.fills, k.rule.node, k.seed.node)
	c.fail(at, mistake.Newf("%s, and would fill the %v", what, rule.World()).Try("%s", hint))
	return false
}

// ruleOfParts returns that of the first part that has one, or else Life. It returns false after a mistake.
func (c *checker) ruleOfParts(parts []validPart) (life.Rule, bool) {
	for _, part := range parts {
		p := part.value.written()
		if caveat := p.RuleCaveat(); caveat != "" {
			c.warn("%s. To choose, spell the rule out in the file or the scene", caveat)
		}
		if part.value.isCreature() {
			return part.value.creatureRule, true
		}
		if !p.HasRule() {
			continue
		}
		rule, err := p.Rule()
		if err != nil {
			c.fail(part.source, c.inPattern(part.source, err))
		}
		return rule, err == nil
	}
	return life.Rule{}, true
}
