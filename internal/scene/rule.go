package scene

import (
	"cmp"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// writtenRule is what the key rule gives.
type writtenRule struct {
	rule life.Rule
	// hasStates says that the rule's states are right, whatever mistakes there are in the rest of it.
	hasStates bool
	fills     *yamltree.Node // the change that brings empty space to life, if it is written in the scene
}

// ruleKeys is a rule written as a map: of weights, or of changes.
type ruleKeys struct {
	weights         setting[[][]int]
	birth, survival setting[[]string]
	states          setting[ruleStates]
	neighborhood    setting[automaton.Neighbourhood]
	seed            setting[uint64]
	changes         setting[[]setting[changeKeys]]
}

func (k *ruleKeys) table() []key {
	counts := listOf(scalar(parseCounts))
	changes := atMost(maxChanges, "changes", oneOrMore(section[changeKeys]()))
	neighborhood := choice("neighborhood", map[string]automaton.Neighbourhood{
		"moore": automaton.Moore, "von neumann": automaton.VonNeumann, "hexagonal": automaton.Hexagonal,
	})
	return []key{
		k.states.key("states", ruleStatesKind, "The states' names and colours, from the background on. "+
			"With weights, a number: more than 2 makes cells fade through dying states."),
		k.changes.key("changes", changes, "How cells change state. The first change that applies wins."),
		k.neighborhood.key("neighborhood", neighborhood, "Which cells are near: 8, 4 or 6 of them."),
		k.seed.key("seed", randomSeed, "Picks the cells and generations at which each chance comes up."),
		k.weights.key("weights", listOf(listOf(between(-127, 127))),
			"Rows of weights, in a square with the cell itself at its centre."),
		k.birth.key("birth", counts, "The sums at which a cell is born, such as [3, 5..7]."),
		k.survival.key("survival", counts, "The sums at which a cell survives. [] is none."),
	}
}

func ruleNames() (names []string) {
	for _, r := range life.NamedRules() {
		names = append(names, r.Name)
	}
	return names
}

var rule = either(
	scalar(parseRule).offering(ruleNames),
	kind[writtenRule]{shape: section[ruleKeys]().shape, read: readRuleMap},
)

func parseRule(text string) (writtenRule, error) {
	rule, err := life.ParseRule(text)
	return writtenRule{rule: rule, hasStates: err == nil}, err
}

func readRuleMap(c *checker, n *yamltree.Node) (w writtenRule, ok bool) {
	before := len(c.mistakes)
	k, keysOK := section[ruleKeys]().read(c, n)
	ofWeights := namedNodes{"rule.weights": k.weights.node, "rule.birth": k.birth.node, "rule.survival": k.survival.node}
	ofChanges := namedNodes{"rule.neighborhood": k.neighborhood.node, "rule.seed": k.seed.node}
	switch {
	case k.changes.given():
		c.exclude("rule.changes", ofWeights)
		c.require(n, k.table(), "states")
		w = c.readOwnRule(&k)
	case len(ofWeights.given()) > 0:
		c.exclude(ofWeights.given()[0], ofChanges)
		c.require(n, k.table(), "weights", "birth", "survival")
		if k.states.value.named != nil {
			c.fail(k.states.node, mistake.New("with weights, states is a number", "write it as in states: 3"))
		}
		if len(c.mistakes) == before {
			rule, err := weightedRule(&k)
			if err != nil {
				c.fail(n, err)
			}
			w = writtenRule{rule: rule, hasStates: err == nil}
		}
	case k.states.given():
		c.require(n, k.table(), "changes")
		w = c.readOwnRule(&k)
	case keysOK:
		c.fail(n, mistake.New("this rule does not say how cells change",
			"write a rule such as B36/S23, or give it states and changes"))
	}
	return w, len(c.mistakes) == before
}

const mostRememberedRules = 64

// compiled returns the rule in the text of a rule file, and compiles it only if that was not done lately.
func (c *checker) compiled(text string) (rule life.Rule, err error) {
	if rule, ok := c.rules[text]; ok {
		return rule, nil
	}
	if len(c.rules) >= mostRememberedRules {
		clear(c.rules)
	}
	rule, err = life.ReadRule(strings.NewReader(text), "")
	if err == nil {
		c.rules[text] = rule
	}
	return rule, err
}

// resolveRule returns false if a mistake has left the rule or the world in doubt.
func (c *checker) resolveRule(k *sceneKeys, parts []validPart) (life.Rule, bool) {
	rule := k.rule.value.rule
	known := k.rule.ok
	c.ruleInDoubt = !k.rule.value.hasStates
	if !k.rule.given() {
		rule, known = c.ruleOfParts(parts)
		if !known {
			return rule, false
		}
		known = len(parts) == len(k.seed.value) // a part with a mistake may have a rule
		c.ruleInDoubt = !known
	}
	if k.world.ok {
		placed, err := k.world.value.place(rule)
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

// checkFilling reports an automaton that would fill a world without end.
func (c *checker) checkFilling(k *sceneKeys, rule life.Rule) bool {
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
