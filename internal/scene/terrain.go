package scene

import (
	"cmp"
	"image"
	"path"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/stencil"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

type thawKeys struct {
	from setting[thawOrigin]
	over setting[int]
}

// thawOrigin is a part of the world, or else a mask.
type thawOrigin struct {
	order func(world image.Rectangle) terrain.Order
	mask  maskKeys
}

func (k *thawKeys) table() []key {
	named := choice("place to thaw from", map[string]thawOrigin{
		"left": {order: terrain.FromLeft}, "right": {order: terrain.FromRight},
		"top": {order: terrain.FromTop}, "bottom": {order: terrain.FromBottom},
		"center": {order: terrain.FromCenter}, "edges": {order: terrain.FromEdges},
	})
	readName := named.read
	named.read = func(c *checker, n *yamltree.Node) (thawOrigin, bool) {
		if path.Ext(n.Text) == "" {
			return readName(c, n)
		}
		c.fail(n, mistake.New("a picture to thaw from is a mask", "write it as {image: "+n.Text+"}"))
		return thawOrigin{}, false
	}
	drawn := refined(maskKind, func(mask maskKeys) (thawOrigin, error) { return thawOrigin{mask: mask}, nil })
	return []key{
		required(k.from.key("from", either(named, drawn),
			"Where the thaw starts: left, right, top, bottom, center, edges, or the darkest part of a mask.")),
		required(k.over.key("over", between(1, 1_000_000), "How many generations the thaw takes, such as 200.")),
	}
}

// withTerrain returns a rule whose world has the mask and the thaw that the keys describe.
func (c *checker) withTerrain(k *worldKeys, rule life.Rule) (life.Rule, error) {
	given := cmp.Or(k.mask.node, k.thaw.node)
	if given == nil {
		return rule, nil
	}
	grid := terrain.Terrain(rule.World()).Grid()
	land := terrain.Of(grid)
	if !grid.Finite() || max(grid.Width, grid.Height) > terrain.MaxSide {
		err := mistake.Newf("a mask or a thaw cannot cover the %v", rule.World()).
			Try("give the world a size of up to %d cells a side, as in size: 300x200", terrain.MaxSide)
		return rule, mistake.At(cmp.Or(k.size.node, given).Place, err)
	}
	left, right := grid.Columns()
	top, bottom := grid.Rows()
	area := image.Rect(int(left), int(top), int(right), int(bottom))
	if k.mask.ok {
		mask, err := rememberedTerrain(c, k.mask, area, c.worldMask)
		if err != nil {
			return rule, err
		}
		land = land.WithMask(mask)
	}
	if k.thaw.ok {
		thaw, err := rememberedTerrain(c, k.thaw, area, c.worldThaw)
		if err != nil {
			return rule, err
		}
		land = land.WithThaw(thaw)
	}
	return rule.In(life.World(land))
}

func (c *checker) worldMask(k setting[maskKeys], area image.Rectangle) (*terrain.Mask, error) {
	darkness, err := c.drawMask(k.value, maskUse{area: area, roomy: true})
	if err != nil {
		return nil, err
	}
	cells, err := stencil.DarkCells(darkness)
	return terrain.NewMask(quadtree.Tree(cells)), err
}

func (c *checker) worldThaw(k setting[thawKeys], area image.Rectangle) (*terrain.Thaw, error) {
	from, over := k.value.from.value, k.value.over.value
	if from.order != nil {
		if !c.affordTerrain(k.node, area) {
			return nil, nil
		}
		return terrain.NewThaw(area, from.order(area), over), nil
	}
	darkness, err := c.drawMask(from.mask, maskUse{area: area, greys: true})
	if err != nil || darkness.Rect.Empty() {
		return nil, err
	}
	return terrain.NewThaw(area, terrain.DarkestFirst(darkness), over), nil
}

// affordTerrain counts the cells of a mask or a thaw. It returns false if the scene has been found too large.
func (c *checker) affordTerrain(source *yamltree.Node, area image.Rectangle) bool {
	c.afford(source, area.Size())
	return c.cellsDrawn <= maxCellsDrawn
}

// terrainID says which mask or thaw some keys give, so that the views of one scene draw it only once.
type terrainID struct {
	node *yamltree.Node
	area image.Rectangle
}

func rememberedTerrain[K, T any](
	c *checker, k setting[K], area image.Rectangle, draw func(setting[K], image.Rectangle) (T, error),
) (T, error) {
	const mostRemembered = 8
	id := terrainID{k.node, area}
	if known, ok := c.terrains[id].(T); ok {
		return known, nil
	}
	drawn, err := draw(k, area)
	if c.terrains == nil || len(c.terrains) >= mostRemembered {
		c.terrains = map[terrainID]any{}
	}
	if err == nil && c.cellsDrawn <= maxCellsDrawn {
		c.terrains[id] = drawn
	}
	return drawn, err
}

// changeTerrain returns a rule with some change to the mask or the thaw of its world.
func changeTerrain(rule life.Rule, change func(terrain.Terrain) terrain.Terrain) life.Rule {
	rule, _ = rule.In(life.World(change(terrain.Terrain(rule.World())))) // it already runs in that grid
	return rule
}

// withThawCarried returns a rule whose thaw goes on from the shot before.
func withThawCarried(rule life.Rule) life.Rule { return changeTerrain(rule, terrain.Terrain.Carried) }

// withoutThaw returns the rule under which a part evolves alone, before the run begins.
func withoutThaw(rule life.Rule) life.Rule {
	return changeTerrain(rule, func(land terrain.Terrain) terrain.Terrain { return land.WithThaw(nil) })
}

// withinMask returns the cells that the mask of a rule's world allows.
func withinMask(rule life.Rule, cells life.Snapshot) life.Snapshot {
	return life.Snapshot(terrain.Terrain(rule.World()).Crop(quadtree.Tree(cells)))
}
