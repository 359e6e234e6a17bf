package scene

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// soundLayer is a layer with no mistake, and the key that its cells come from.
type soundLayer struct {
	setting[layerKeys]
	source *yamltree.Node
}

// layerID says which cells a layer has, so that the renders of one scene draw it only once.
type layerID struct {
	node *yamltree.Node
	rule string
}

const mostRememberedLayers = 64

// resolveSeed adds up the layers, and finds the rule and the world that they run in.
func (c *checker) resolveSeed(k *sceneKeys) (s replay.Source) {
	var layers []soundLayer
	for _, l := range k.seed.value {
		if source := c.checkLayer(l); source != nil {
			layers = append(layers, soundLayer{l, source})
		}
	}
	var known bool
	s.Rule, known = c.resolveRule(k, layers)
	for _, l := range layers {
		if c.ctx.Err() != nil || c.cellsDrawn > maxCellsDrawn {
			return s
		}
		if !known && (l.value.advance.ok || l.value.soup.value.lasts.ok) {
			continue
		}
		paste, err := c.resolvePaste(l, s.Rule)
		if err == nil && known && paste.Mode != replay.Erase {
			err = s.Rule.Check(paste.Cells)
		}
		switch {
		case err != nil:
			c.fail(l.source, err)
		case paste.Generation.Sign() == 0:
			s.Seed = paste.Onto(s.Seed)
		default:
			s.Pastes = append(s.Pastes, paste)
		}
	}
	slices.SortStableFunc(s.Pastes, func(a, b replay.Paste) int { return a.Generation.Cmp(b.Generation) })
	return s
}

func (c *checker) resolvePaste(l soundLayer, rule life.Rule) (replay.Paste, error) {
	paste, id := replay.Paste{Generation: l.value.generation.or(new(big.Int)), Mode: l.value.mode.value}, layerID{l.node, rule.String()}
	if rule.Alternates() && paste.Generation.Bit(0) == 1 {
		return paste, oddUnderB0
	}
	if caveat := l.value.written().Caveat(); caveat != "" {
		c.warnings = append(c.warnings, "the pattern will not evolve as it does in Golly: "+caveat)
	}
	var remembered bool
	var err error
	if paste.Cells, remembered = c.layers[id]; !remembered {
		paste.Cells, err = c.layerCells(&l.value, rule)
	}
	if len(c.layers) >= mostRememberedLayers {
		clear(c.layers)
	}
	if err == nil {
		c.layers[id] = paste.Cells
	}
	return paste, err
}

// resolveRule returns false if a mistake has left the rule or the world in doubt.
func (c *checker) resolveRule(k *sceneKeys, layers []soundLayer) (life.Rule, bool) {
	rule, known := k.rule.value, k.rule.ok || !k.rule.given() && len(layers) == len(k.seed.value)
	for _, l := range layers {
		if k.rule.given() {
			break
		}
		if caveat := l.value.written().RuleCaveat(); caveat != "" {
			c.warnings = append(c.warnings, caveat+". To choose, spell the rule out in the file or the scene")
		}
		if !l.value.written().HasRule() {
			continue
		}
		var err error
		if rule, err = l.value.written().Rule(); err != nil {
			if _, fromFile := c.loaded[l.source]; fromFile {
				err = inFile(c.inputPath(l.source), err)
			} else {
				err = inline(l.source, err)
			}
			c.fail(l.source, err)
			return rule, false
		}
		break
	}
	if !k.world.ok {
		return rule, known && !k.world.given()
	}
	var world life.World
	var err error
	if w := k.world.value; !w.infinite {
		world, err = life.NewWorld(int64(w.size.value.X), int64(w.size.value.Y), w.edges.or(life.Wrap))
	}
	if err == nil {
		rule, err = rule.In(world)
	}
	if err != nil {
		c.fail(k.world.node, err)
	}
	return rule, known && err == nil
}
