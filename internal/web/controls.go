package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/palette"
	"github.com/lifereel/lifereel/sonify"
)

// The preview has a field for each key that the scene's schema has in some sections, so a new key gets one by itself.
// This file says only which come first, and what the schema cannot: the names on offer, and a handy range.

// control is the field of one key.
type control struct {
	Path, Doc      string
	Widget         string // picker, select, slider, check, color or text
	Choices        []Choice
	Min, Max, Step float64
}

// Choice is a value on offer, in a group that may have no name.
type Choice struct{ Value, Group, About string }

type controlGroup struct {
	Name         string
	Common, More []control
}

// controlGroups has the common keys of each group, and the sections that the rest come from.
var controlGroups = []struct{ name, common, sections string }{
	{"Seed", "seed seed.soup.size seed.soup.density seed.soup.symmetry seed.soup.seed seed.text", "seed.soup"},
	{"Rule", "rule world.size", "world"},
	{"Look", "style.palette style.shape style.color_by style.glow style.gap style.trail style.background canvas.size",
		"style canvas camera title alt"},
	{"Time", "time.speed time.length time.generation", "time"},
	{"Music", "music music.key time.tempo", "music"},
}

// sliders has the least, the most and the step of those whose own range is too wide to slide, or has no end.
var sliders = map[string][3]float64{
	"style.trail": {0, 100, 1}, "style.span": {1, 300, 1}, "style.steps": {2, 32, 1}, "seed.soup.seed": {1, 200, 1},
	"time.speed": {1, 120, 1}, "time.tempo": {40, 200, 1}, "time.generation": {0, 1000, 1},
	"camera.tilt": {0, 85, 1}, "camera.turn": {0, 360, 1}, "style.light": {0, 360, 1},
	"music.tracks.volume": {0, 1, 0.01},
}

// Choices returns the names on offer for a key whose schema does not list them, or that has a picker.
func Choices(key string) (choices []Choice) {
	plain := func(words string) {
		for word := range strings.SplitSeq(words, ", ") {
			choices = append(choices, Choice{Value: word})
		}
	}
	switch key {
	case "seed":
		for _, entry := range pattern.Library() {
			choices = append(choices, Choice{entry.Name, entry.Kind, entry.Description})
		}
	case "rule":
		for _, rule := range life.NamedRules() {
			choices = append(choices, Choice{Value: rule.Name, About: rule.Description})
		}
	case "style.palette":
		for _, p := range palette.All() {
			choices = append(choices, Choice{Value: p.Name, About: p.Description})
		}
	case "style.shape":
		plain("square, circle, rounded, diamond, hexagon, blob, contour")
	case "style.color_by":
		plain("age, born, heat, neighbors, fate, state")
	case "canvas.size":
		plain("720p, 1080p, 4K, 1080x1080, 1080x1920, A4, A4 landscape, A3, A2")
	case "world.size":
		plain("32x32, 64x36, 128x72, 320x180")
	case "time.length":
		plain("5s, 10s, 30s, 1min, 4 bars, 8 bars, 16 bars")
	case "music.key":
		for _, scale := range sonify.Scales() {
			plain(fmt.Sprintf("C %s, E %[1]s, G %[1]s", scale.Name))
		}
	}
	return choices
}

// forms returns the schemas that a value may have.
func forms(s *jsonschema.Schema) []*jsonschema.Schema {
	all := []*jsonschema.Schema{s}
	for _, form := range s.AnyOf {
		all = append(all, forms(form)...)
	}
	return all
}

func schemaAt(s *jsonschema.Schema, path string) *jsonschema.Schema {
	for step := range strings.SplitSeq(path, ".") {
		all := forms(s)
		s = all[slices.IndexFunc(all, func(form *jsonschema.Schema) bool { return form.Properties[step] != nil })].
			Properties[step]
	}
	return s
}

func controlOf(root *jsonschema.Schema, path string) control {
	s := schemaAt(root, path)
	c := control{Path: path, Doc: s.Description, Widget: "text", Choices: Choices(path)}
	span, slides := sliders[path]
	switch {
	case slices.Contains([]string{"seed", "rule", "style.palette", "style.shape", "style.color_by"}, path):
		c.Widget = "picker"
	case path == "music" || slices.Contains(s.Enum, any(true)):
		c.Widget = "check"
	case s.Format == "color":
		c.Widget = "color"
	case slides:
		c.Widget, c.Min, c.Max, c.Step = "slider", span[0], span[1], span[2]
	case s.Maximum != nil && *s.Maximum == 1:
		c.Widget, c.Max, c.Step = "slider", 1, 0.01
	case s.Enum != nil:
		c.Widget = "select"
	}
	for _, value := range slices.Concat(s.Enum, s.Examples) {
		word := fmt.Sprint(value)
		isKnown := func(known Choice) bool { return strings.EqualFold(known.Value, word) }
		if c.Widget != "picker" && !slices.ContainsFunc(c.Choices, isKnown) && !isBritish(word) {
			c.Choices = append(c.Choices, Choice{Value: word})
		}
	}
	return c
}

func isBritish(word string) bool {
	return yamltree.Canonical(word) != strings.ToLower(word)
}

func controlsOf(root *jsonschema.Schema) (groups []controlGroup) {
	var taken []string
	for _, g := range controlGroups {
		taken = append(taken, strings.Fields(g.common)...)
	}
	for _, g := range controlGroups {
		group := controlGroup{Name: g.name}
		for path := range strings.FieldsSeq(g.common) {
			group.Common = append(group.Common, controlOf(root, path))
		}
		for section := range strings.FieldsSeq(g.sections) {
			for _, path := range keysIn(root, section) {
				if !slices.Contains(taken, path) && !isBritish(path) {
					group.More = append(group.More, controlOf(root, path))
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// keysIn returns the paths of a section's keys, in the table's order, or its own if it has none.
func keysIn(root *jsonschema.Schema, section string) (paths []string) {
	for _, form := range forms(schemaAt(root, section)) {
		for _, name := range form.PropertyOrder {
			paths = append(paths, section+"."+name)
		}
	}
	if paths == nil {
		return []string{section}
	}
	return paths
}
