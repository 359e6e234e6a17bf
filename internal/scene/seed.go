package scene

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/automaton/builtin"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// validPart is a part with no mistake, and the key that its cells come from.
type validPart struct {
	setting[partKeys]
	source *yamltree.Node
}

// partID says which cells a part has, so that the renders of one scene draw it only once.
type partID struct {
	node *yamltree.Node
	rule string
	// automaton tells apart rules that share a name.
	automaton life.Rule
	world     life.World // for a part that evolves, and so feels its mask
}

const mostRememberedParts = 64

// seededRun is a run, and the parts of its seed that give it colours.
type seededRun struct {
	replay.Source
	parts       []dyedPart
	stamps      []Stamp
	switchboard switchboard
}

// resolveSeed adds up the parts, and finds the rule and the world that they run in. In a run that continues
// another, the parts are only those that its shot gives, and all of them are pastes.
func (c *checker) resolveSeed(root *yamltree.Node, k *sceneKeys, continues lineage) (s seededRun) {
	var rule life.Rule
	var known bool
	parts := c.validParts(k.seed.value)
	if continues == nil {
		rule, known = c.resolveRule(k, parts)
		rule = withWallsOf(parts, rule)
	} else {
		parts = slices.DeleteFunc(parts, func(part validPart) bool { return !c.shotGives(part.node) })
		s.stamps = slices.Clip(continues[0].Layers[0].Stamps) // the song goes on
		rule, known = c.continuedRule(k, parts, continues[0].Layers[0].Source.Rule)
	}
	s.Rule = rule
	for _, caveat := range rule.Caveats() {
		c.warn("%s", caveat)
	}
	if !k.seed.given() && continues == nil {
		var has bool
		s.Seed, has = defaultSeed(rule)
		hasKeys := root.Kind == yamltree.Map || root.Kind == yamltree.Null
		if !has && hasKeys && (known || !k.rule.given()) {
			c.require(root, k.table(), "seed")
		}
	}
	hasSwitches := slices.ContainsFunc(parts, func(part validPart) bool { return part.value.switchName.ok })
	for i, part := range parts {
		if c.ctx.Err() != nil || c.cellsDrawn > maxCellsDrawn {
			return s
		}
		if part.value.evolves() && !known {
			continue
		}
		states, ok := c.statesOfPart(&part.value, rule)
		if !ok {
			continue
		}
		if known {
			c.warnOfStranger(part, rule, k.rule.given())
		}
		paste, err := c.resolvePaste(part, states, withoutThaw(rule))
		if err == nil && known && paste.Mode != replay.Erase {
			err = rule.Check(paste.Cells)
		}
		if err != nil {
			c.fail(part.source, err)
			continue
		}
		if part.value.midi.ok {
			if stamp, ok := c.stampOf(&part.value, i+1, paste, rule); ok {
				s.stamps = append(s.stamps, stamp)
			}
			continue
		}
		if paste.Generation.Sign() == 0 && continues == nil {
			s.Seed = paste.Onto(s.Seed)
			if hasSwitches {
				s.switchboard.add(part.value.switchName.value, paste)
			}
		} else {
			s.Pastes = append(s.Pastes, paste)
		}
		if dyed, ok := c.dyedPartOf(part, i+1, paste); ok {
			s.parts = append(s.parts, dyed)
		}
	}
	spreadAlongPalette(s.parts)
	s.Seed = withinMask(rule, s.Seed)
	replay.SortPastes(s.Pastes)
	return s
}

// evolves reports whether a part must be run to find its cells.
func (k *partKeys) evolves() bool { return k.advance.ok || k.soup.value.lasts.ok }

// defaultSeed returns one ant, or nothing if cells appear by themselves. Any other rule has none.
func defaultSeed(rule life.Rule) (cells life.Snapshot, has bool) {
	ant, isAnt := builtin.AntFacingNorth(NameOfRule(rule))
	if !isAnt || int(ant) >= rule.States() {
		return cells, rule.Abilities().FillsSpace
	}
	var builder life.Builder
	_ = builder.AddRow(0, 0, ant) // one cell is within every limit
	return builder.Snapshot(), true
}

func (c *checker) validParts(written []setting[partKeys]) (parts []validPart) {
	for _, part := range written {
		if source := c.checkPart(part); source != nil && c.resolveCreature(&part.value) {
			parts = append(parts, validPart{part, source})
		}
	}
	return parts
}

func (c *checker) resolvePaste(part validPart, states partStates, rule life.Rule) (paste replay.Paste, err error) {
	paste.Generation = part.value.generation.or(new(big.Int))
	paste.Mode = part.value.mode.value
	if rule.Alternates() && paste.Generation.Bit(0) == 1 {
		return paste, oddUnderB0
	}
	if caveat := part.value.writtenFor(rule).Caveat(); caveat != "" {
		c.warn("the pattern will not evolve as it does in Golly: %s", caveat)
	}
	if caveat := part.value.written().CellsCaveat(); caveat != "" {
		c.warn("the pattern%s may not be as you drew it: %s", onLine(part.source), caveat)
	}
	paste.Cells, err = c.rememberedCells(part, states, rule)
	return paste, err
}

// rememberedCells returns a part's cells, and draws them only if that was not done lately.
func (c *checker) rememberedCells(part validPart, states partStates, rule life.Rule) (cells life.Snapshot, err error) {
	id := partID{node: part.node, rule: rule.String()}
	if rule.Abilities().Automaton {
		id.automaton = rule
	}
	if part.value.evolves() {
		id.world = rule.World()
	}
	cells, remembered := c.parts[id]
	if !remembered {
		cells, err = c.partCells(&part.value, states, rule)
	}
	if len(c.parts) >= mostRememberedParts {
		clear(c.parts)
	}
	if err == nil {
		c.parts[id] = cells
	}
	return cells, err
}
