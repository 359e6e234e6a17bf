package scene

import (
	"image"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// maxCellsDrawn is the area of all the soups, text and images of a scene and its panels.
const maxCellsDrawn = 1 << 28

// afford counts some more cells, and reports a mistake if they take the scene past its limit.
func (c *checker) afford(source *yamltree.Node, size image.Point) {
	wasWithin := c.cellsDrawn <= maxCellsDrawn
	c.cellsDrawn += float64(size.X) * float64(size.Y)
	if wasWithin && c.cellsDrawn > maxCellsDrawn {
		c.fail(source, mistake.New("this makes the seed too large",
			"the soups, text and images of a scene and its panels can have as many cells as 16384x16384 in all"))
	}
}

// affordSoups counts every soup of a scene before the first is drawn, so that a refusal is quick.
func (c *checker) affordSoups(root *yamltree.Node) {
	seeds := []*yamltree.Node{root.Get("seed")}
	for _, panel := range itemsOf(root.Get("panels")) {
		if slices.ContainsFunc(panel.Pairs, redrawsSoups) && len(seeds) <= maxPanels {
			seeds = append(seeds, c.apply(root, panel.Pairs).Get("seed"))
		}
	}
	for _, seed := range seeds {
		for _, part := range itemsOf(seed) {
			if size := part.Get("soup").Get("size"); size != nil {
				width, height, _ := units.Size(size.Text) // a mistake is reported where the soup is read
				c.afford(size, image.Pt(width, height))
			}
		}
	}
}

// redrawsSoups reports whether a panel that makes a change must draw its soups again.
func redrawsSoups(change yamltree.Pair) bool {
	section, _, _ := strings.Cut(change.Name, ".")
	return section == "seed" || section == "rule" || section == "world"
}
