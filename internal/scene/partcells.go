package scene

import (
	"cmp"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/automaton/builtin"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/stencil"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// partStates is the states that a part names, as the rule numbers them.
type partStates struct {
	all uint8 // what every cell is put in, unless it is 0
	mix soupMix
}

func (s partStates) paint(cells life.Snapshot, rule life.Rule) life.Snapshot {
	if s.all == 0 {
		return cells
	}
	return painted(cells, s.all, rule)
}

// statesOfPart returns false after a mistake.
func (c *checker) statesOfPart(k *partKeys, rule life.Rule) (states partStates, ok bool) {
	if given := cmp.Or(k.state.node, k.soup.value.states.node); given != nil && rule.Abilities().Continuous {
		c.fail(given, mistake.New("under Lenia, cells have values and no states", "remove this"))
		return states, false
	}
	if !k.state.ok {
		states.mix, ok = c.mixOf(k, rule)
		return states, ok
	}
	if state, err := units.Between(k.state.value, 1, 255); err == nil && k.mode.value == replay.Erase {
		// Cells are erased whatever their state, so the rule need not have it.
		return partStates{all: uint8(state)}, true
	}
	named := c.statesOf(rule, k.state.node)
	if named == nil {
		return states, false
	}
	if named[0] == 0 {
		c.fail(k.state.node, mistake.New("the state "+mistake.Quote(k.state.value)+" is the background",
			"to clear these cells, write mode: erase instead"))
	}
	return partStates{all: named[0]}, named[0] != 0
}

const defaultTextHeight = 12

// drawPart returns a part's pattern before it is evolved or moved.
func (c *checker) drawPart(k *partKeys, mix soupMix, rule life.Rule) (pattern.Pattern, error) {
	if rule.Abilities().Continuous {
		if p, has, err := c.drawValues(k); has {
			return p, err
		}
	}
	switch {
	case k.soup.ok:
		return c.drawSoup(k.soup.value, mix, rule)
	case k.text.ok:
		cells, err := stencil.Text(k.text.value, k.font.or(surface.Bold()), k.height.or(defaultTextHeight))
		if err == nil && !cells.Empty() {
			c.afford(k.text.node, image.Pt(int(cells.Bounds().Width.Int64()), int(cells.Bounds().Height.Int64())))
		}
		return pattern.Pattern{}.With(cells, cells.Bounds()), err
	case k.image.ok:
		return c.drawPicture(k)
	}
	return k.writtenFor(rule), nil
}

// partCells returns a part's cells: evolved, flipped, turned and placed.
func (c *checker) partCells(k *partKeys, states partStates, rule life.Rule) (life.Snapshot, error) {
	p, err := c.drawPart(k, states.mix, rule)
	if err == nil && k.advance.ok && k.advance.value.Sign() > 0 {
		start := p.Seed()
		// An automaton's states say how cells evolve. Those of other rules only colour what has evolved.
		if rule.Abilities().Automaton {
			start = states.paint(start, rule)
			states.all = 0
		}
		p, err = c.advanced(p, start, rule, k.advance.value)
	}
	headings := builtin.AntsTurned(NameOfRule(rule), rule.States(), k.flip.ok, k.quarters())
	return renumbered(states.paint(k.moved(p).Seed(), rule), headings), err
}

// quarters returns how many quarter turns clockwise a part makes, once any flip has mirrored its left and right.
func (k *partKeys) quarters() int {
	if k.flip.ok && k.flip.value == axisY {
		return k.rotate.value + 2
	}
	return k.rotate.value
}

// moved returns a pattern that has been flipped, turned and placed as the part is.
func (k *partKeys) moved(p pattern.Pattern) pattern.Pattern {
	if k.flip.ok {
		p = p.Mirror()
	}
	for range k.quarters() {
		p = p.Rotate()
	}
	if k.at.ok {
		p = p.At(k.at.value[0], k.at.value[1])
	}
	return p
}

// renumbered puts each cell in the state that a list has for its own. States past the list's end stay as they are.
func renumbered(cells life.Snapshot, becomes []uint8) life.Snapshot {
	tree := quadtree.Tree(cells)
	for from, to := range becomes {
		if uint8(from) != to {
			cells = cells.Add(life.Snapshot(tree.InStates([]uint8{uint8(from)})).Paint(to))
		}
	}
	return cells
}

// advanced returns a pattern with the cells that some others evolve into, in the rule's world. In a bounded one
// they stay where that leaves them.
func (c *checker) advanced(
	p pattern.Pattern, start life.Snapshot, rule life.Rule, generations *big.Int,
) (pattern.Pattern, error) {
	if rule.Alternates() && generations.Bit(0) == 1 {
		return p, oddUnderB0
	}
	universe, err := life.NewUniverse(rule, start, c.request.Engine)
	if err == nil {
		err = universe.Advance(c.ctx, generations)
	}
	switch {
	case err != nil:
		return p, err
	case rule.World() != life.World{}:
		return pattern.Of(universe.Snapshot()), nil
	}
	return p.With(universe.Snapshot(), universe.Snapshot().Bounds()), nil
}

var oddUnderB0 = mistake.New("this rule holds odd generations inverted, so a part cannot join or leave at one",
	"use an even number")
