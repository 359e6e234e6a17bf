package scene

import (
	"image/color"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// ruleStates is how many states a rule of weights has, or those of the scene's own rule.
type ruleStates struct {
	count int
	named []automaton.State
}

var ruleStatesKind = either(
	refined(between(2, automaton.MostStates), func(count int) (ruleStates, error) {
		return ruleStates{count: count}, nil
	}),
	kind[ruleStates]{read: readNamedStates, shape: func() *jsonschema.Schema {
		return anyOf(text.valuesSchema(), &jsonschema.Schema{Type: "array", Items: text.schema()})
	}},
)

// readNamedStates reads names with their colours, or a list of names alone.
func readNamedStates(c *checker, n *yamltree.Node) (states ruleStates, ok bool) {
	const example = `write it as in {empty: black, tree: "#2e8b57"}`
	switch count := len(n.Pairs) + len(n.Items); {
	case count < 2:
		c.fail(n, mistake.New("a rule needs at least two states", example))
		return states, false
	case count > automaton.MostStates:
		c.fail(n, mistake.Newf("there are more than %d states", automaton.MostStates).Try("remove some"))
		return states, false
	}
	before := len(c.mistakes)
	for _, item := range n.Items {
		if item.Kind == yamltree.Scalar {
			states.add(c, item, color.NRGBA{})
		} else {
			c.fail(item, mistake.New("expected the name of a state, not "+describe(item), example+", with no dashes"))
		}
	}
	for _, pair := range n.Pairs {
		var shade color.NRGBA
		if pair.Value.Kind != yamltree.Null {
			shade, _ = scalar(parseOpaque).read(c, pair.Value)
		}
		states.add(c, pair.Key, shade)
	}
	return states, len(c.mistakes) == before
}

// add keeps even a state whose name is a mistake, so that its uses cause no more.
func (s *ruleStates) add(c *checker, written *yamltree.Node, shade color.NRGBA) {
	name := strings.TrimSpace(drawable(written.Text))
	if err := checkStateName(name); err != nil {
		c.fail(written, err)
	} else if _, err := s.names().find(name); err == nil {
		c.fail(written, mistake.New("two states are called "+mistake.Quote(name), "give each a name of its own"))
	}
	s.named = append(s.named, automaton.State{Name: name, Color: shade})
}

func (s *ruleStates) names() (names stateNames) {
	for _, state := range s.named {
		names = append(names, state.Name)
	}
	return names
}

const longestStateName = 40

// takenNames mean something else in a caption, a plot or a table.
var takenNames = slices.Concat(replay.CommonNames(), []string{"rule", "title", "panel", "x", "y", "width", "height"})

func checkStateName(name string) error {
	const hint = "use a word, such as tree"
	if _, err := units.Number(name); err == nil {
		return mistake.New("a state's name cannot be a number", hint+"; the states are numbered from 0 already")
	}
	if _, err := parseWords(name); err != nil {
		return err
	}
	switch {
	case name == "":
		return mistake.New("this state has no name", hint)
	case utf8.RuneCountInString(name) > longestStateName:
		return mistake.Newf("this name has more than %d characters", longestStateName).Try("shorten it")
	case strings.Contains(name, ":"):
		return mistake.New("a state's name cannot have a colon", "put a space between the colon and the colour")
	case strings.ContainsAny(name, ".{}\n"):
		return mistake.New("a state's name cannot have a full stop, a brace or a line break", hint)
	case slices.Contains(takenNames, yamltree.Canonical(name)):
		return mistake.New(mistake.Quote(name)+" means something else in captions and tables",
			"give the state another name")
	}
	return nil
}
