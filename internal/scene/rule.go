package scene

import (
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/builtin"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// writtenRule is what the key rule gives.
type writtenRule struct {
	// name, if it is set, stands for the rule. It is looked up with the seed, whose files may hold it.
	name *yamltree.Node
	// lenia, if it is set, changes the rule of the seed's creature.
	lenia *leniaKeys
	rule  life.Rule
	// hasStates says that the rule's states are right, whatever mistakes there are in the rest of it.
	hasStates bool
	fills     *yamltree.Node // the change that brings empty space to life, if it is written in the scene
}

// ruleKeys is a rule written as a map: of changes or of weights, a file, an ant, or Lenia's.
type ruleKeys struct {
	weights         setting[[][]int]
	birth, survival setting[[]string]
	states          setting[ruleStates]
	neighborhood    setting[automaton.Neighbourhood]
	seed            setting[uint64]
	changes         setting[[]setting[changeKeys]]
	file, ant       setting[life.Rule]
	lenia           setting[leniaKeys]
}

var neighborhoods = map[string]automaton.Neighbourhood{
	"moore": automaton.Moore, "von neumann": automaton.VonNeumann, "hexagonal": automaton.Hexagonal,
}

func (k *ruleKeys) table() []key {
	counts := listOf(scalar(parseCounts))
	changes := atMost(maxChanges, "changes", oneOrMore(section[changeKeys]()))
	neighborhood := choice("neighborhood", neighborhoods)
	return []key{
		k.states.key("states", ruleStatesKind, "The states' names and colours, from the background on. "+
			"With weights, a number: more than 2 makes cells fade through dying states."),
		k.changes.key("changes", changes, "How cells change state. The first change that applies wins."),
		k.neighborhood.key("neighborhood", neighborhood, "Which cells are near: 8, 4 or 6 of them."),
		k.seed.key("seed", randomSeed, "Picks the cells and generations at which each chance comes up."),
		k.file.key("file", ruleFile, "One of Golly's rule files, relative to the scene."),
		k.ant.key("ant", scalar(parseAnt), "How an ant turns on each colour. RL is Langton's."),
		k.lenia.key("lenia", section[leniaKeys](), "A continuous rule, as in {radius: 13, mu: 0.15, sigma: 0.015}."),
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
	kind[writtenRule]{read: readRuleWord}.offering(ruleNames),
	kind[writtenRule]{shape: section[ruleKeys]().shape, read: readRuleMap},
)

func readRuleWord(c *checker, n *yamltree.Node) (writtenRule, bool) {
	if !isRuleFile(n.Text) {
		return writtenRule{name: n}, true
	}
	rule, ok := ruleFile.read(c, n)
	return writtenRule{rule: rule, hasStates: ok}, ok
}

func readRuleMap(c *checker, n *yamltree.Node) (w writtenRule, ok bool) {
	before := len(c.mistakes)
	k, keysOK := section[ruleKeys]().read(c, n)
	ofWeights := namedNodes{
		"rule.weights": k.weights.node, "rule.birth": k.birth.node, "rule.survival": k.survival.node,
	}
	ofChanges := namedNodes{"rule.neighborhood": k.neighborhood.node, "rule.seed": k.seed.node}
	switch {
	case k.file.given():
		c.excludeOthers(n, "file", k.table())
		w = writtenRule{rule: k.file.value, hasStates: k.file.ok}
	case k.ant.given():
		c.excludeOthers(n, "ant", k.table())
		w = writtenRule{rule: k.ant.value, hasStates: k.ant.ok}
	case k.lenia.given():
		c.excludeOthers(n, "lenia", k.table())
		w = writtenRule{lenia: &k.lenia.value}
	case k.changes.given():
		c.exclude("rule.changes", ofWeights)
		c.require(n, k.table(), "states")
		w = c.readOwnRule(&k)
	case len(ofWeights.given()) > 0:
		c.exclude(ofWeights.given()[0], ofChanges)
		c.require(n, k.table(), "weights", "birth", "survival")
		if len(c.mistakes) == before {
			w = c.readWeightedRule(n, &k)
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

// excludeOthers reports each key of a rule beside one that is the whole of it.
func (c *checker) excludeOthers(rule *yamltree.Node, whole string, keys []key) {
	for _, name := range keyNames(keys) {
		if other := rule.Get(name); other != nil && name != whole {
			c.conflict(other, "rule."+whole, "rule."+name)
		}
	}
}

func parseAnt(text string) (life.Rule, error) {
	turns := strings.ToUpper(strings.TrimSpace(text))
	switch {
	case turns == "" || strings.Trim(turns, "LRNU") != "":
		return life.Rule{}, mistake.New("an ant cannot turn as "+mistake.Quote(text),
			"give each colour a letter, as in RL: L is left, R right, N no turn and U a U-turn")
	case len(turns) > builtin.MostTurns:
		return life.Rule{}, mistake.Newf("this ant has more than %d turns", builtin.MostTurns).Try("remove some")
	}
	return life.ParseRule("LangtonsAnt_" + turns)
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
