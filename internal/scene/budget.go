package scene

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// maxCellsDrawn is the area of all the soups, text and images of a scene and its shots, panels and layers.
const maxCellsDrawn = 1 << 28

// maxViews is the most layers in all the panels of all the shots.
const maxViews = 2048

// affordViews reports a scene that has too many, before any is resolved.
func (c *checker) affordViews(root *yamltree.Node) bool {
	if views := countViews([]*yamltree.Node{root}, listKeys); views > maxViews {
		err := mistake.Newf("the shots, panels and layers make %d views in all, and the most is %d", views, maxViews)
		c.fail(cmp.Or(root.Get("shots"), root.Get("panels"), root), err.Try("list fewer, or split the piece"))
		return false
	}
	return true
}

// countViews returns how many some lists make of an item, which comes last after the scene and the items that hold it.
func countViews(nesting []*yamltree.Node, lists []string) (count int) {
	if len(lists) == 0 {
		return 1
	}
	var items *yamltree.Node
	for _, outer := range nesting {
		items = cmp.Or(outer.Get(lists[0]), items)
	}
	if len(itemsOf(items)) == 0 || len(itemsOf(items)) > maxShots { // the list's own limit then has a better message
		return countViews(nesting, lists[1:])
	}
	for _, item := range itemsOf(items) {
		count += countViews(append(slices.Clip(nesting), item), lists[1:])
	}
	return count
}

// afford counts some more cells, and reports a mistake if they take the scene past its limit.
func (c *checker) afford(source *yamltree.Node, size image.Point) {
	wasWithin := c.cellsDrawn <= maxCellsDrawn
	c.cellsDrawn += float64(size.X) * float64(size.Y)
	if wasWithin && c.cellsDrawn > maxCellsDrawn {
		c.fail(source, mistake.New("this makes the seed too large",
			"all the soups, text and images of a scene can have as many cells as 16384x16384"))
	}
}

// affordSoups counts every soup of a scene before the first is drawn, so that a refusal is quick.
func (c *checker) affordSoups(root *yamltree.Node) {
	for _, seed := range append([]*yamltree.Node{root.Get("seed")}, c.seedsOfItems(root, listKeys)...) {
		for _, part := range itemsOf(seed) {
			if size := part.Get("soup").Get("size"); size != nil {
				width, height, _ := units.Size(size.Text) // a mistake is reported where the soup is read
				c.afford(size, image.Pt(width, height))
			}
		}
	}
}

// seedsOfItems returns the seeds that the items of some lists draw for themselves, as far as a piece can have views.
func (c *checker) seedsOfItems(root *yamltree.Node, lists []string) (seeds []*yamltree.Node) {
	if len(lists) == 0 {
		return nil
	}
	items := itemsOf(root.Get(lists[0]))
	if len(items) == 0 {
		return c.seedsOfItems(root, lists[1:])
	}
	for _, item := range items[:min(len(items), maxShots)] {
		if len(seeds) > maxViews {
			break
		}
		own := c.apply(root, item.Pairs)
		if slices.ContainsFunc(item.Pairs, changesRun) {
			seeds = append(seeds, own.Get("seed"))
		}
		seeds = append(seeds, c.seedsOfItems(own, lists[1:])...)
	}
	return seeds
}

// changesRun reports whether a key is one that a run depends on, so that an item with it draws its soups again.
func changesRun(change yamltree.Pair) bool {
	section, _, _ := strings.Cut(change.Name, ".")
	return section == "seed" || section == "rule" || section == "world"
}
