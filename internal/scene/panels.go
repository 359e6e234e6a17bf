package scene

import (
	"reflect"

	"github.com/lifereel/lifereel/internal/mistake"
)

var panelList = &list{
	key: "panels", item: "panel", most: maxPanels, example: "{title: HighLife, rule: B36/S23}",
	scope: scope{
		shared:  []string{"time", "canvas", "music", "shots", "panels", "sheet"},
		refusal: "all the panels share one %s",
	},
	apart:   []string{"panels", "sheet", "music"},
	ownKeys: func() []key { return new(panelKeys).table() },
}

type panelKeys struct{ compare setting[bool] }

func (k *panelKeys) table() []key {
	return []key{k.compare.key("compare", boolean, "Marks the cells that differ from the first panel.")}
}

// resolvePanels replaces the document's own panel with those that it lists, if it lists any.
func (c *checker) resolvePanels(d *document) {
	var panels []Panel
	c.expand(d, panelList, d.keys.panels.value, nil, func(i item) {
		panels = append(panels, c.resolveListedPanel(d, i))
	})
	if panels != nil {
		d.Shot.Panels = panels
		d.Shot.HasPanels = true
		d.suitPageToPanels()
		c.checkGlyphs(d.Title, d.Shot.Font)
	}
}

func (c *checker) resolveListedPanel(d *document, i item) Panel {
	compare := ownKeysOf[panelKeys](c, i).compare
	own := c.resolveDocument(i.root, d.continues.ofPanel(i.number))
	panel := own.Shot.Panels[0]
	panel.OwnCamera = !reflect.DeepEqual(panel.Camera, d.Shot.Panels[0].Camera)
	panel.Compare = compare.value
	panel.Title = i.title()
	if panel.Compare && i.number == 0 {
		c.fail(compare.node, mistake.New("compare marks how a panel differs from the first, and this is the first",
			"move it to a later panel"))
	} else if panel.Compare && panel.Layers[0].Style.Levels.Spacetime != nil {
		c.conflict(compare.node, "style.spacetime", "compare")
	}
	c.checkGlyphs(panel.Title, own.Shot.Font)
	return panel
}
