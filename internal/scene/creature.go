package scene

import (
	"cmp"
	"image"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// creatureKeys are those of a part that are for a creature of Lenia.
type creatureKeys struct {
	creatureName setting[string]
	scale        setting[*big.Rat]
	// creatureRule is the part's own, at its scale. It is set by [checker.resolveCreature].
	creatureRule life.Rule
}

func (k *creatureKeys) creatureTable() []key {
	return []key{
		k.creatureName.key("name", text, "The code or the name of a creature in a Lenia file."),
		k.scale.key("scale", positive, "Enlarges a Lenia creature and its radius together."),
	}
}

func (k *creatureKeys) isCreature() bool { return k.creatureRule.Abilities().Continuous }

// resolveCreature gives a part the creature that it names, at its scale. It returns false after a mistake.
func (c *checker) resolveCreature(k *partKeys) bool {
	before := len(c.mistakes)
	written := k.writtenKey()
	if catalogue, ok := c.catalogues[written.node]; ok {
		var err error
		if written.value, err = c.pickCreature(catalogue, k.creatureName.value); err != nil {
			c.fail(cmp.Or(k.creatureName.node, written.node), err)
			return false
		}
	} else {
		c.needs(k.creatureName.node, "name", "a file of Lenia's creatures")
	}
	rule, _ := written.value.Rule() // any mistake in it is reported if it is used
	if !rule.Abilities().Continuous {
		c.needs(k.scale.node, "scale", "a creature of Lenia, such as pattern: orbium")
		return len(c.mistakes) == before
	}
	k.creatureRule = rule
	if k.scale.ok {
		var err error
		if written.value, k.creatureRule, err = scaled(written.value, rule, k.scale.value); err != nil {
			c.fail(k.scale.node, err)
		}
	}
	return len(c.mistakes) == before
}

func (c *checker) pickCreature(catalogue lenia.Catalogue, name string) (pattern.Pattern, error) {
	found, err := catalogue.Find(name)
	if err != nil {
		return pattern.Pattern{}, err
	}
	if len(found) > 1 {
		c.warn("%d creatures are called %s, and this is the first: %s, %s",
			len(found), mistake.Quote(name), found[0].Code, found[0].Name)
	}
	rle, err := found[0].RLE()
	if err != nil {
		return pattern.Pattern{}, err
	}
	return pattern.Read(strings.NewReader(rle))
}

// scaled returns a creature and its rule at a scale, which is rounded to give a whole radius.
func scaled(p pattern.Pattern, rule life.Rule, scale *big.Rat) (pattern.Pattern, life.Rule, error) {
	made := leniaOf(rule)
	radius := bigint.Floor(bigint.Sum(bigint.Scaled(scale, made.Radius), big.NewRat(1, 2)))
	if bigint.Above(radius, lenia.MaxRadius) || !bigint.Above(radius, 1) {
		return p, rule, mistake.Newf("at this scale the creature's radius would be %v", radius).
			Try("it is %d at scale 1, and must be from 2 to %d", made.Radius, lenia.MaxRadius)
	}
	from, to := made.Radius, int(radius.Int64())
	if box := p.Box(); bigint.Above(bigint.Max(box.Width, box.Height), 4096*from/max(from, to)) {
		return p, rule, mistake.New("this creature is too large to scale", "it can be up to 4096 cells on a side")
	}
	origin := new(big.Int)
	values := quadtree.NewValueGrid(image.Rect(0, 0, int(p.Box().Width.Int64()), int(p.Box().Height.Int64())))
	values.Fill(quadtree.Tree(p.At(origin, origin).Seed()))
	values = lenia.Enlarged(values, from, to)
	made.Radius = to
	width, height := rule.World().Size()
	world, _ := life.NewWorld(width*int64(to)/int64(from), height*int64(to)/int64(from), life.Wrap) // or none
	rule, err := ruleOfLenia(made, world)
	return patternOfValues(p, values), rule, err
}

// patternOfValues returns a pattern with other cells, whose grid starts at the origin.
func patternOfValues(p pattern.Pattern, values quadtree.ValueGrid) pattern.Pattern {
	return p.With(life.Snapshot(values.Tree()), life.NewRect(0, 0, int64(values.Rect.Dx()), int64(values.Rect.Dy())))
}

// warnOfStranger says so if a creature is run under a rule that is not its own, unless the scene chose one of its size.
func (c *checker) warnOfStranger(part validPart, rule life.Rule, chosen bool) {
	if !part.value.isCreature() {
		return
	}
	own := leniaOf(part.value.creatureRule)
	switch {
	case !rule.Abilities().Continuous:
		c.warn("the creature%s lives under Lenia; under %s it is only its live cells", onLine(part.source),
			rule.InWords())
	case own.Radius != rule.Range():
		c.warn("the creature%s has a radius of %d, and the rule %d, so it may not live; change its scale",
			onLine(part.source), own.Radius, rule.Range())
	case !chosen && own.String() != leniaOf(rule).String():
		c.warn("the creature%s has another rule than the first, so it may not live; give each a layer of its own",
			onLine(part.source))
	}
}

// drawValues returns the pattern of a part under a continuous rule, if it has values that other rules would not see.
func (c *checker) drawValues(k *partKeys) (p pattern.Pattern, has bool, err error) {
	if k.image.ok && !k.threshold.given() && !k.dither.value {
		p, err = c.drawGreys(k)
		return p, true, err
	}
	p = k.written()
	cells := quadtree.Tree(p.Seed())
	if cells.MaxState() > 1 { // as they are copied out of Lenia's files
		return p.With(life.Snapshot(cells.StatesAsValues()), p.Box()), true, nil
	}
	return p, false, nil
}

func (c *checker) drawGreys(k *partKeys) (pattern.Pattern, error) {
	pixels, err := c.decoded(k.image.value)
	if err != nil {
		return pattern.Pattern{}, err
	}
	darkness, err := k.halftone().Darkness(pixels)
	if err != nil {
		return pattern.Pattern{}, err
	}
	c.afford(k.image.node, darkness.Rect.Size())
	values := quadtree.NewValueGrid(darkness.Rect)
	for i, shade := range darkness.Pix {
		values.Values[i] = uint16(shade) * (quadtree.FullValue / 0xff)
	}
	return patternOfValues(pattern.Pattern{}, values), nil
}
