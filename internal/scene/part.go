package scene

import (
	"image"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/stencil"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

type layerKeys struct {
	pattern, file, cells setting[pattern.Pattern]
	soup                 setting[soupKeys]
	text                 setting[string]
	image                setting[picture]

	font           setting[*surface.Font]
	width, height  setting[int]
	threshold      setting[*big.Rat]
	dither, invert setting[bool]

	flip                setting[axis]
	rotate, state       setting[int]
	at                  setting[[]*big.Int]
	advance, generation setting[*big.Int]
	mode                setting[replay.Mode]
}

type axis int

const (
	axisX axis = iota
	axisY
)

func (k *layerKeys) keyList() []key {
	return []key{
		k.pattern.key("pattern", namedPattern, "The name of a built-in pattern."),
		k.file.key("file", patternFile, "A pattern file, relative to the scene."),
		k.cells.key("cells", inlineCells, "Cells written out, as RLE or plaintext."),
		k.soup.key("soup", section[soupKeys](), "Random cells."),
		k.text.key("text", text, "Words to spell in cells."),
		k.image.key("image", pictureFile, "A PNG, JPEG, GIF, WebP, TIFF or BMP file, whose dark pixels become cells."),
		k.font.key("font", fontFile, "A .ttf or .otf file for the text."),
		k.height.key("height", between(1, 8192), "The height in cells of the text's capitals, or of the image."),
		k.width.key("width", between(1, 8192), "The width of the image in cells."),
		k.threshold.key("threshold", share, "Pixels of the image that are darker than this, from 0 to 1, are alive."),
		k.dither.key("dither", boolean, "Shows the image's greys as scattered cells."),
		k.invert.key("invert", boolean, "Makes the image's light pixels alive instead."),
		k.advance.key("advance", generation, "Generations to evolve the layer by, alone, before it is placed."),
		k.flip.key("flip", choice("flip", map[string]axis{"x": axisX, "y": axisY}), "x mirrors left and right; y, top and bottom."),
		k.rotate.key("rotate", quarterTurns, "Degrees clockwise, after the flip: 90, 180 or 270."),
		k.at.key("at", point, "Where the top-left corner goes, as [x, y]."),
		k.state.key("state", between(1, 255), "Puts every cell in this state: its colour, in Immigration and QuadLife."),
		k.generation.key("generation", generation, "The generation at which the layer is pasted in."),
		k.mode.key("mode", choice("mode", map[string]replay.Mode{"add": replay.Add, "toggle": replay.Toggle, "erase": replay.Erase}), "What the layer's cells do to those already there."),
	}
}

var (
	layer = either(kind[layerKeys]{shape: namedPattern.shape, read: func(c *checker, n *yamltree.Node) (k layerKeys, ok bool) {
		k.pattern.read(c, namedPattern, n)
		return k, k.pattern.ok
	}}, section[layerKeys]())

	quarterTurns = choice("rotation", map[string]int{"0": 0, "90": 1, "180": 2, "270": 3, "-90": 3})
	namedPattern = patternFrom((*checker).named).offering(patternNames)
	patternFile  = patternFrom((*checker).file)
	inlineCells  = patternFrom(func(_ *checker, n *yamltree.Node) (pattern.Pattern, error) {
		p, err := pattern.Read(strings.NewReader(n.Text))
		return p, inline(n, err)
	})
)

// checkLayer returns the key that a layer's cells come from, or nil if the layer has a mistake.
func (c *checker) checkLayer(l setting[layerKeys]) *yamltree.Node {
	k, before := l.value, len(c.mistakes)
	var chosen *yamltree.Node
	var chosenName string
	names := []string{"pattern", "file", "cells", "soup", "text", "image"}
	for i, candidate := range []*yamltree.Node{k.pattern.node, k.file.node, k.cells.node, k.soup.node, k.text.node, k.image.node} {
		if candidate != nil && chosen != nil {
			c.conflict(candidate, "seed."+chosenName, "seed."+names[i])
		} else if candidate != nil {
			chosen, chosenName = candidate, names[i]
		}
	}
	if chosen == nil && l.ok {
		c.fail(l.node, mistake.New("this layer has no cells", "give it one of "+suggest.Or(names)))
	}
	if chosen != nil && !k.text.given() {
		c.needs(k.font.node, "font", "text")
	}
	if chosen != nil && !k.image.given() {
		for name, key := range map[string]*yamltree.Node{"width": k.width.node, "threshold": k.threshold.node, "dither": k.dither.node, "invert": k.invert.node} {
			c.needs(key, name, "image")
		}
		if !k.text.given() {
			c.needs(k.height.node, "height", "text or image")
		}
	}
	if !l.ok || len(c.mistakes) > before {
		return nil
	}
	return chosen
}

// written returns the pattern of a layer that names one or writes one out. Only those can have a rule.
func (k *layerKeys) written() pattern.Pattern { return k.pattern.or(k.file.or(k.cells.value)) }

const defaultTextHeight = 12

// drawLayer returns a layer's pattern before it is evolved or moved.
func (c *checker) drawLayer(k *layerKeys, rule life.Rule) (pattern.Pattern, error) {
	switch {
	case k.soup.ok:
		return c.drawSoup(k.soup.value, rule)
	case k.text.ok:
		cells, err := stencil.Text(k.text.value, k.font.or(surface.Bold()), k.height.or(defaultTextHeight))
		if err == nil && !cells.Empty() {
			c.afford(k.text.node, image.Pt(int(cells.Bounds().Width.Int64()), int(cells.Bounds().Height.Int64())))
		}
		return pattern.Pattern{}.With(cells, cells.Bounds()), err
	case k.image.ok:
		return c.drawPicture(k)
	}
	return k.written(), nil
}

// layerCells returns a layer's cells: evolved, flipped, turned and placed.
func (c *checker) layerCells(k *layerKeys, rule life.Rule) (life.Snapshot, error) {
	p, err := c.drawLayer(k, rule)
	if err == nil && k.advance.ok && k.advance.value.Sign() > 0 {
		p, err = c.advanced(p, rule, k.advance.value)
	}
	if k.flip.ok {
		if p = p.Mirror(); k.flip.value == axisY {
			p = p.Rotate().Rotate()
		}
	}
	for range k.rotate.value {
		p = p.Rotate()
	}
	if k.at.ok {
		p = p.At(k.at.value[0], k.at.value[1])
	}
	if k.state.ok {
		return p.Seed().Paint(uint8(k.state.value)), err
	}
	return p.Seed(), err
}

// advanced evolves a pattern in the rule's world. In a bounded one it stays where that leaves it.
func (c *checker) advanced(p pattern.Pattern, rule life.Rule, generations *big.Int) (pattern.Pattern, error) {
	if rule.Alternates() && generations.Bit(0) == 1 {
		return p, oddUnderB0
	}
	universe, err := life.NewUniverse(rule, p.Seed(), c.request.Engine)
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

var oddUnderB0 = mistake.New("this rule holds odd generations inverted, so a layer cannot join or leave at one", "use an even number")
