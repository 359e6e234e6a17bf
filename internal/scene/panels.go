package scene

import (
	"reflect"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// withFirstSeed lets a scene leave its seed to its panels.
func withFirstSeed(root *yamltree.Node) *yamltree.Node {
	panels := root.Get("panels")
	if root.Get("seed") != nil || panels == nil || len(panels.Items) == 0 {
		return root
	}
	if seed := panels.Items[0].Get("seed"); seed != nil {
		return root.With(yamltree.Text("seed", panels.Place), seed)
	}
	return root
}

// inPanel is where a panel's changes apply.
var inPanel = scope{
	shared:  []string{"time", "canvas", "music", "panels", "sheet"},
	refusal: "all the panels share one %s",
}

// resolvePanels replaces the document's own panel with those that it lists, if it lists any.
func (c *checker) resolvePanels(d *document) {
	var panels []Panel
	warnings := c.warnings
	for i, item := range d.keys.panels.value {
		if item.value.Kind != yamltree.Map {
			c.fail(item.value, mistake.New("expected keys and values, not "+describe(item.value),
				"write each panel as in {title: HighLife, rule: B36/S23}"))
			continue
		}
		panels = append(panels, c.resolveListedPanel(d, item.value, i == 0))
		warnings = append(warnings, c.warnings...)
	}
	c.warnings = warnings
	if panels != nil {
		d.Shot.Panels = panels
		d.Shot.HasPanels = true
		d.suitPageToPanels()
		c.checkGlyphs(d.Title, d.Shot.Font)
	}
}

func (c *checker) resolveListedPanel(d *document, written *yamltree.Node, first bool) Panel {
	var compare setting[bool]
	if value := written.Get("compare"); value != nil {
		compare.read(c, boolean, value)
	}
	root := c.panelRoot(d, written)
	// The canvas is shared, so a panel's camera cannot displace a key of it.
	own := c.resolveDocument(root.With(yamltree.Text("canvas", root.Place), d.root.Get("canvas")))

	panel := own.Shot.Panels[0]
	panel.OwnCamera = !reflect.DeepEqual(panel.Camera, d.Shot.Panels[0].Camera)
	panel.Compare = compare.value
	if written.Get("title") != nil {
		panel.Title = own.Title
	}
	if panel.Compare && first {
		c.fail(compare.node, mistake.New("compare marks how a panel differs from the first, and this is the first",
			"move it to a later panel"))
	} else if panel.Compare && panel.Layer.Style.Levels.Spacetime != nil {
		c.conflict(compare.node, "style.spacetime", "compare")
	}
	c.checkGlyphs(panel.Title, own.Shot.Font)
	return panel
}
