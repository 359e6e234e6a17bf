package scene

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// resolveStateRamp returns a flat colour for each state of an automaton, from state 1.
func (c *checker) resolveStateRamp(k styleKeys, rule life.Rule) palette.Ramp {
	ramp := palette.Ramp{Flat: true, Distinct: true, Span: field.State{}.Top(rule)}
	ramp.Faint = k.defaults.faintTrail && !k.pens.ok
	ramp = k.withTrail(ramp)
	switch {
	case k.pens.ok:
		ramp.Background = k.background.or(white)
		ramp.Colors = spreadOverStates(palette.Ramp{Colors: k.pens.value.Colors, Flat: true}, rule)
	case k.palette.ok:
		ramp.Background = k.background.or(k.palette.value.Background)
		ramp.Colors = spreadOverStates(c.stepped(palette.Ramp{Colors: k.palette.value.Colors}, k.stepKeys), rule)
	default:
		ramp.Background = k.background.or(ownBackground(rule))
		ramp.Colors = ownColors(rule, ramp.Background)
	}
	hasOwnColors := ownRuleInWords(rule) != "" && !k.pens.ok && !k.palette.ok
	if k.background.ok || hasOwnColors {
		c.warnOfHiddenStates(ramp, rule)
	}
	if hasOwnColors {
		c.warnOfTwinStates(ramp, rule)
	}
	unused := namedNodes{"style.span": k.span.node, "style.curve": k.curve.node}
	if !k.palette.given() {
		maps.Copy(unused, k.stepNodes())
	}
	for _, name := range unused.given() {
		c.fail(unused[name], mistake.Newf("%s does nothing where each state has a colour of its own", name).
			Try("remove it, or add color_by: age"))
	}
	const mostFading = 127 // each state needs a second colour, of the 256 that a picture has
	if ramp.Trail > 0 && len(ramp.Colors) > mostFading {
		err := mistake.Newf("a picture has too few colours for a trail under %d states", rule.States())
		c.fail(cmp.Or(k.trail.node, k.trailPalette.node), err.Try("remove the trail, or add color_by: age"))
	}
	return ramp
}

// spreadOverStates returns colours evenly along a ramp, from state 1. States that share a name get the same one.
func spreadOverStates(ramp palette.Ramp, rule life.Rule) []color.NRGBA {
	groups := slices.DeleteFunc(states.Of(rule), func(g states.Group) bool { return slices.Max(g.States) == 0 })
	colors := make([]color.NRGBA, rule.States())
	for i, group := range groups {
		for _, state := range group.States {
			colors[state] = ramp.At(float64(i) / float64(max(len(groups)-1, 1)))
		}
	}
	return colors[1:]
}

// givenColors returns the colour that a rule gives to each state, from state 0. Some may be transparent.
func givenColors(rule life.Rule) []color.NRGBA {
	colors := make([]color.NRGBA, rule.States())
	for state := range colors {
		_, colors[state] = rule.State(uint8(state))
	}
	return colors
}

func isTransparent(c color.NRGBA) bool { return c.A == 0 }

// ownBackground returns the colour of state 0, or else one that shows the others.
func ownBackground(rule life.Rule) color.NRGBA {
	colors := givenColors(rule)
	if !isTransparent(colors[0]) {
		return colors[0]
	}
	return palette.Of(slices.DeleteFunc(colors, isTransparent)...).Background
}

// ownColors returns those of a rule, from state 1. A state that has none gets that of its name, or a new one.
func ownColors(rule life.Rule, background color.NRGBA) []color.NRGBA {
	colors := givenColors(rule)
	colors[0] = background
	if isTransparent(background) {
		colors[0] = ownBackground(rule)
	}
	spare := newSpareColors(colors[0])
	for _, c := range colors {
		spare.avoid(c)
	}
	for _, group := range states.Of(rule) {
		var shared color.NRGBA
		for _, state := range group.States {
			if state > 0 && isTransparent(shared) {
				shared = colors[state]
			}
		}
		for _, state := range group.States {
			if !isTransparent(colors[state]) {
				continue
			}
			if isTransparent(shared) {
				shared = spare.take()
			}
			colors[state] = shared
		}
	}
	return colors[1:]
}

// warnOfHiddenStates tells of the first state that has the very colour of a ramp's background.
func (c *checker) warnOfHiddenStates(ramp palette.Ramp, rule life.Rule) {
	level := slices.Index(ramp.Colors, ramp.Background)
	for _, group := range states.Of(rule) {
		if level >= 0 && slices.Contains(group.States, uint8(level+1)) {
			c.warn("%s has the colour of the background, so it will not show; change one of the two colours",
				mistake.Quote(group.Name))
		}
	}
}

// warnOfTwinStates tells of the first two states that show in the very same colour.
func (c *checker) warnOfTwinStates(ramp palette.Ramp, rule life.Rule) {
	names := stateNamesOf(rule)[1:]
	for level, shade := range ramp.Colors {
		if first := slices.Index(ramp.Colors, shade); first < level && shade != ramp.Background {
			c.warn("%s and %s have the same colour, so they cannot be told apart; give one another",
				mistake.Quote(names[first]), mistake.Quote(names[level]))
			return
		}
	}
}

// namesBackground reports whether state 0 has a name that says something, or that the scene chose.
func namesBackground(rule life.Rule) bool {
	name, _ := rule.State(0)
	return name != "" && (name != "empty" || ownRuleInWords(rule) != "")
}

// stateColors returns the colour that stands for each state of a layer, from state 0: that of its cells, if they
// are coloured by state.
func (l Layer) stateColors() []color.NRGBA {
	rule, table := l.Source.Rule, l.Style.Colors
	background := table.Ramp().Background
	if l.Style.Levels.Kind != (field.State{}) {
		return append([]color.NRGBA{ownBackground(rule)}, ownColors(rule, background)...)
	}
	colors := []color.NRGBA{background}
	shades := table.Shades()
	for level := range rule.States() - 1 {
		colors = append(colors, shades[table.Index(level, 0)].Color)
	}
	return colors
}

// suitPageToPanels gives a page of automata a background that goes with theirs, unless the scene chooses one.
func (d *document) suitPageToPanels() {
	k := d.keys.style.value
	if k.background.given() || k.palette.given() || k.pens.given() || len(d.Shot.Backgrounds.Curves) > 0 {
		return
	}
	var backgrounds []color.NRGBA
	anyAutomaton := false
	for _, panel := range d.Shot.Panels {
		anyAutomaton = anyAutomaton || panel.Layers[0].Source.Rule.Abilities().Automaton
		if colors := panel.Layers[0].Style.Colors; colors != nil && !isTransparent(colors.Ramp().Background) {
			backgrounds = append(backgrounds, colors.Ramp().Background)
		}
	}
	isDark := func(c color.NRGBA) bool { return !light.Pale(c) }
	switch backgrounds = slices.Compact(backgrounds); {
	case !anyAutomaton || len(backgrounds) == 0:
	case len(backgrounds) == 1:
		d.Shot.setBackground(backgrounds[0])
	case slices.ContainsFunc(backgrounds, isDark):
		d.Shot.setBackground(color.NRGBA{0x1b, 0x1d, 0x23, 0xff})
	default:
		d.Shot.setBackground(white)
	}
}
