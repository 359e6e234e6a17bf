package scene

import (
	"image/color"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// findGroup returns the states that a name stands for, or the one that is written as 3 or as state 3.
func findGroup(rule life.Rule, text string) (states.Group, error) {
	names := stateNamesOf(rule)
	found, err := names.find(text)
	number, numbered := strings.CutPrefix(yamltree.Canonical(text), "state ")
	if _, notNumber := units.Number(number); err != nil && numbered && notNumber == nil {
		found, err = names.find(number)
	}
	if err != nil {
		return states.Group{}, err
	}
	for _, group := range states.Of(rule) {
		if slices.Equal(group.States, found) {
			return group, nil
		}
	}
	return states.Numbered(found[0]), nil
}

// checkCountable refuses a group that has no end of cells.
func checkCountable(rule life.Rule, group states.Group) error {
	if _, bounded := rule.World().Bounds(); bounded || !group.HasBackground() {
		return nil
	}
	return mistake.New(mistake.Quote(group.Name)+" is the background, so an endless world has no end of such cells",
		"give the world a size, as in world: {size: 100x100}, or choose another state")
}

// countedGroup reads a value that is none of some figures, and so must be a state whose cells can be counted.
// what names the value in messages.
func (c *checker) countedGroup(rule life.Rule, n *yamltree.Node, what string, figures []string) (states.Group, bool) {
	group, err := findGroup(rule, n.Text)
	if err == nil {
		err = checkCountable(rule, group)
	} else if _, notNumber := units.Number(n.Text); notNumber != nil && figures != nil {
		hint := "use " + suggest.Or(figures)
		if rule.Abilities().Automaton {
			hint += "; for a state: " + stateNamesOf(rule).choices()
		}
		hint = suggest.Hint(n.Text, slices.Concat(figures, stateNamesOf(rule).distinct()), hint)
		err = mistake.New("unknown "+what+" "+mistake.Quote(n.Text), hint)
	}
	if err != nil && !c.ruleInDoubt {
		c.fail(n, err)
	}
	return group, err == nil
}

func isMass(rule life.Rule, name string) bool {
	return rule.Abilities().Continuous && replay.Figure(name) == replay.Mass
}

func plottedNames() []string { return []string{"births", "deaths", "population"} }

func isStateToPlot(item setting[string]) bool {
	return !slices.Contains(plottedNames(), keyword(item.value))
}

// resolveSeries gives a plot its figures, each once, and the colours of those that are states.
func (c *checker) resolveSeries(o *overlay.Overlay, layer Layer, written []setting[string]) {
	for _, item := range written {
		figure := replay.Figure(keyword(item.value))
		if isStateToPlot(item) && !isMass(layer.Source.Rule, keyword(item.value)) {
			group, ok := c.countedGroup(layer.Source.Rule, item.node, "figure to plot", plottedNames())
			if ok && layer.Style.Colors != nil {
				figure = replay.InState(group)
				if o.StateColors == nil {
					o.StateColors = map[replay.Figure]color.NRGBA{}
				}
				o.StateColors[figure] = layer.stateColors()[group.States[0]]
			}
		}
		if !slices.Contains(o.Series, figure) {
			o.Series = append(o.Series, figure)
		}
	}
}

// placeholderFigure returns the figure that a name in braces stands for, or "" if it is not one. A bare number
// is only text.
func placeholderFigure(rule life.Rule, name string) (replay.Figure, error) {
	if slices.Contains(replay.CommonFigures, replay.Figure(name)) || isMass(rule, name) {
		return replay.Figure(name), nil
	}
	if _, notNumber := units.Number(name); notNumber == nil || !rule.Abilities().Automaton {
		return "", nil
	}
	group, unknown := findGroup(rule, name)
	if unknown != nil {
		return "", nil //nolint:nilerr // other braces may be keys, or plain text
	}
	return replay.InState(group), checkCountable(rule, group)
}
