package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/builtin"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

var ownRuleKeys = []string{"states", "changes", "neighborhood", "seed"}

// ruleForPath returns the value of rule for a path to step into. A built-in list of changes is written out.
func ruleForPath(rule *yamltree.Node, path []string) (*yamltree.Node, error) {
	step := yamltree.Canonical(path[0])
	if rule == nil || rule.Kind != yamltree.Scalar || !slices.Contains(ownRuleKeys, step) {
		return rule, nil
	}
	name, _, hasWorld := strings.Cut(rule.Text, ":")
	changes, hasChanges := builtin.ChangesOf(name)
	switch {
	case hasChanges && hasWorld:
		return nil, mistake.New("a rule that ends in a world cannot be changed in part",
			"write rule: "+name+", and give its size with world.size")
	case hasChanges:
		return writtenOut(changes, rule.Place), nil
	case step == "seed" || step == "changes" && len(path) > 1:
		return nil, mistake.New("the rule "+mistake.Quote(rule.Text)+" has no "+step+" to set",
			"use forest-fire or epidemic, or write a rule of your own, with states and changes")
	}
	return rule, nil
}

// ruleForMap is [ruleForPath] for a map that is to be merged with the rule.
func ruleForMap(rule, value *yamltree.Node) (*yamltree.Node, error) {
	ofOtherForm := func(pair yamltree.Pair) bool { return !slices.Contains(ownRuleKeys, pair.Name) }
	if len(value.Pairs) == 0 || isWholeRule(value) || slices.ContainsFunc(value.Pairs, ofOtherForm) {
		return rule, nil
	}
	return ruleForPath(rule, []string{value.Pairs[0].Name})
}

// isWholeRule reports whether a map is all of an own rule, whose first state is its background.
func isWholeRule(value *yamltree.Node) bool {
	return value.Get("states") != nil && value.Get("changes") != nil
}

// writtenOut returns a built-in rule as a scene would write it. Every value has the one place.
func writtenOut(rule automaton.Changes, place mistake.Place) *yamltree.Node {
	word := func(text string) *yamltree.Node { return yamltree.Text(text, place) }
	name := func(state uint8) *yamltree.Node { return word(rule.States[state].Name) }
	var empty, states *yamltree.Node
	for _, state := range rule.States {
		c := state.Color
		states = states.With(word(state.Name), word(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)))
	}
	changes := listNode(place)
	for _, change := range rule.List {
		item := empty.With(word("from"), name(change.From)).With(word("to"), name(change.To))
		for _, condition := range change.Near {
			counts := listNode(place)
			for _, count := range condition.Counts {
				counts.Items = append(counts.Items, word(strconv.Itoa(count)))
			}
			item = item.With(word("near"), item.Get("near").With(name(condition.State), counts))
		}
		if change.Chance != nil {
			item = item.With(word("chance"), word(change.Chance.RatString()))
		}
		changes.Items = append(changes.Items, item)
	}
	written := empty.With(word("states"), states).With(word("changes"), changes)
	for text, neighborhood := range neighborhoods {
		if neighborhood == rule.Neighbourhood {
			written = written.With(word("neighborhood"), word(text))
		}
	}
	return written
}
