package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// Subjects returns the scenes whose patterns are run: the panels, or else the scene itself.
func (s *Scene) Subjects() []*Scene {
	if s.Panels != nil {
		return s.Panels
	}
	return []*Scene{s}
}

// withFirstSeed lets a scene leave its seed to its panels.
func withFirstSeed(root *yamltree.Node) *yamltree.Node {
	if panels := root.Get("panels"); root.Get("seed") == nil && panels != nil && len(panels.Items) > 0 && panels.Items[0].Get("seed") != nil {
		return root.With(yamltree.Text("seed", panels.Place), panels.Items[0].Get("seed"))
	}
	return root
}

var sharedByPanels = []string{"time", "canvas", "music", "panels", "sheet"}

func (c *checker) resolvePanels(s *Scene, k *sceneKeys) {
	parent, warnings := s.root, c.warnings
	for _, shared := range []string{"panels", "sheet", "music"} {
		parent = parent.With(yamltree.Text(shared, parent.Place), nil)
	}
	for i, item := range k.panels.value {
		changes := item.value
		if changes.Kind != yamltree.Map {
			c.fail(changes, mistake.New("expected keys and values, not "+describe(changes), "write each panel as in {title: HighLife, rule: B36/S23}"))
			continue
		}
		var compare setting[bool]
		for _, pair := range item.value.Pairs {
			switch first, _, _ := strings.Cut(pair.Name, "."); {
			case pair.Name == "compare":
				compare.read(c, boolean, pair.Value)
			case slices.Contains(sharedByPanels, first):
				c.fail(pair.Key, mistake.New("all the panels share one "+first, "give it at the top level only"))
			default:
				continue
			}
			changes = changes.With(pair.Key, nil)
		}
		// The canvas is shared, so a panel's camera cannot displace a key of it.
		changed := c.applyMap(parent, changes).With(yamltree.Text("canvas", parent.Place), parent.Get("canvas"))
		panel, _ := c.resolvePart(changed)
		if panel.Compare = compare.value; changes.Get("title") == nil {
			panel.Title = ""
		}
		if panel.Compare && i == 0 {
			c.fail(compare.node, mistake.New("compare marks how a panel differs from the first, and this is the first", "move it to a later panel"))
		} else if panel.Compare && panel.Style.Spacetime != nil {
			c.conflict(compare.node, "style.spacetime", "compare")
		}
		c.checkGlyphs(panel.Title, panel.Style.Font)
		s.Panels, warnings = append(s.Panels, panel), append(warnings, c.warnings...)
	}
	if c.warnings = warnings; s.Panels != nil {
		s.Seed, s.Pastes, s.Rule = s.Panels[0].Seed, s.Panels[0].Pastes, s.Panels[0].Rule
		c.checkGlyphs(s.Title, s.Style.Font)
	}
}
