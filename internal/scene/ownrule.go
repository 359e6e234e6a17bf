package scene

import (
	"math/big"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// maxChanges counts a change once for each state that it is from.
const maxChanges = 1000

// changeKeys is one change of the scene's own rule. Its states are looked up once the rule's are known.
type changeKeys struct {
	from   setting[[]setting[string]]
	to     setting[string]
	near   setting[*yamltree.Node]
	chance setting[*big.Rat]
}

func (k *changeKeys) table() []key {
	near := anything.shaped(listOf(text).valuesSchema)
	return []key{
		required(k.from.key("from", oneOrMore(text), "The state that a cell is in, or a list of them.")),
		required(k.to.key("to", text, "The state that the cell takes.")),
		k.near.key("near", near, "How many neighbours must be in some states, such as {fire: 1..4}."),
		k.chance.key("chance", refined(share, checkOdds), "How likely the change is at each generation, from 0 to 1."),
	}
}

func checkOdds(chance *big.Rat) (*big.Rat, error) {
	if chance.Sign() > 0 && chance.Cmp(big.NewRat(1, 1<<32)) < 0 {
		return nil, mistake.New("this chance is too small ever to come up", "use 0, or at least 0.0000000003")
	}
	return chance, nil
}

// ownRule gathers the changes of a scene's own rule.
type ownRule struct {
	automaton.Changes
	checker *checker
	names   stateNames
	// origins has, for each of the list, the state in its from.
	origins []*yamltree.Node
}

// readOwnRule returns a rule with the right states even after most mistakes, so that the rest can be checked.
func (c *checker) readOwnRule(k *ruleKeys) (w writtenRule) {
	states := k.states.value
	if k.states.ok && states.named == nil {
		c.fail(k.states.node, mistake.New("changes need states with names",
			"write it as in {empty: black, tree: green}"))
	}
	if len(states.named) < 2 {
		return w
	}
	r := ownRule{checker: c, names: states.names()}
	r.Name = ownRuleName(r.names)
	r.States = states.named
	r.Neighbourhood = k.neighborhood.value
	r.Seed = k.seed.or(1)
	before := len(c.mistakes)
	for _, change := range k.changes.value {
		r.add(change.value)
	}
	hasChance := func(change setting[changeKeys]) bool { return change.value.chance.given() }
	if k.changes.ok && !slices.ContainsFunc(k.changes.value, hasChance) {
		c.needs(k.seed.node, "rule.seed", "a change that has a chance")
	}
	r.checkLimits()
	if len(c.mistakes) > before || !k.changes.ok {
		r.List = nil
	}
	r.warnOfIdleChanges()
	rule, err := c.compiled(rulefile.OfChanges(r.Changes))
	if err != nil {
		c.fail(k.changes.node, err)
	}
	return writtenRule{rule: rule, hasStates: err == nil, fills: r.fillingChange()}
}

// add puts a change on the list, once for each state that it is from.
func (r *ownRule) add(k changeKeys) {
	change := automaton.Change{Chance: k.chance.value}
	if k.to.ok {
		change.To = r.state(k.to.node)
	}
	if k.near.ok {
		change.Near = r.conditions(k.near.node)
	}
	seen := map[uint8]bool{}
	for _, from := range k.from.value {
		if !from.ok {
			continue
		}
		before := len(r.checker.mistakes)
		change.From = r.state(from.node)
		if len(r.checker.mistakes) > before {
			continue
		}
		if seen[change.From] {
			r.checker.fail(from.node, givenTwice(r.names[change.From]))
		}
		seen[change.From] = true
		r.List = append(r.List, change)
		r.origins = append(r.origins, from.node)
	}
}

func givenTwice(state string) error {
	return mistake.New("the state "+mistake.Quote(state)+" is given twice", "keep one")
}

// state returns 0 after a mistake.
func (r *ownRule) state(n *yamltree.Node) uint8 {
	states, err := r.names.find(n.Text)
	if err != nil {
		r.checker.fail(n, err)
		return 0
	}
	return states[0]
}

func (r *ownRule) conditions(near *yamltree.Node) (conditions []automaton.Condition) {
	c := r.checker
	if len(near.Pairs) == 0 {
		c.fail(near, mistake.New("near needs a state, and how many neighbours are in it",
			"write it as in {"+r.names[1]+": 1..4}"))
	}
	for _, pair := range near.Pairs {
		if pair.Value.Kind == yamltree.Null {
			c.fail(pair.Key, mistake.New("expected a state and its count, not "+mistake.Quote(pair.Key.Text),
				"write it as in {"+r.names[1]+": 2}, with brackets around several counts: [1, 3]"))
			continue
		}
		before := len(c.mistakes)
		state := r.state(pair.Key)
		counts, _ := oneOrMore(scalar(r.parseCounts)).read(c, pair.Value)
		if len(c.mistakes) > before {
			continue
		}
		if slices.ContainsFunc(conditions, func(other automaton.Condition) bool { return other.State == state }) {
			c.fail(pair.Key, givenTwice(r.names[state]))
		}
		distinct := slices.Compact(slices.Sorted(slices.Values(slices.Concat(valuesOf(counts)...))))
		conditions = append(conditions, automaton.Condition{State: state, Counts: distinct})
	}
	return conditions
}

// parseCounts reads a number of neighbours, or a range of them.
func (r *ownRule) parseCounts(text string) (counts []int, err error) {
	most := len(r.Neighbourhood.Cells())
	low, high, err := units.Range(text, 0, 1<<30)
	switch {
	case err != nil:
		return nil, mistake.From(err).Try("write a count from 0 to %d, a range such as 1..%[1]d, or a list", most)
	case high > most:
		return nil, mistake.Newf("a cell has only %d neighbours in this neighborhood", most).
			Try("use counts from 0 to %d", most)
	}
	for count := low; count <= high; count++ {
		counts = append(counts, count)
	}
	return counts, nil
}

func (r *ownRule) checkLimits() {
	if len(r.List) > maxChanges {
		r.checker.fail(r.origins[maxChanges], mistake.Newf("there are more than %d changes", maxChanges).
			Try("remove some; a change counts once for each state that it is from"))
	}
	var chances [automaton.MostStates]int
	for i, change := range r.List {
		if isCertain(change) || change.Chance.Sign() == 0 {
			continue
		}
		chances[change.From]++
		if chances[change.From] == automaton.MostChances+1 {
			const tooMany = "more than %d changes from %s have a chance"
			r.checker.fail(r.origins[i], mistake.Newf(tooMany, automaton.MostChances, r.names[change.From]).
				Try("join some of them, or split the state in two"))
		}
	}
}

func isCertain(change automaton.Change) bool {
	return change.Chance == nil || change.Chance.Cmp(big.NewRat(1, 1)) == 0
}

var unsafeInRuleName = lazyregexp.New(`[^A-Za-z0-9]+`)

// ownRuleName returns a name, made of the first few states', that Golly accepts for a rule and its file.
func ownRuleName(names stateNames) string {
	const longest = 60
	var words []string
	for _, name := range names {
		word := unsafeInRuleName.ReplaceAllString(name, "")
		if word != "" && len(strings.Join(words, "-")+word) < longest {
			words = append(words, word)
		}
	}
	if words == nil {
		return automaton.OwnPrefix + "rule"
	}
	return automaton.OwnPrefix + strings.Join(words, "-")
}

// ownRuleInWords returns what a caption calls a scene's own rule, or "" for any other.
func ownRuleInWords(rule life.Rule) string {
	const mostListed = 6
	names := stateNamesOf(rule)
	if NameOfRule(rule) != ownRuleName(names) {
		return ""
	}
	if len(names) > mostListed {
		names = append(names[:mostListed-1], "…")
	}
	return strings.Join(names, ", ")
}
