package scene

import (
	"image/color"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life/pattern"
)

// partKeys is one item of the seed.
type partKeys struct {
	creatureKeys
	stampKeys
	pattern, file, cells setting[pattern.Pattern]
	soup                 setting[soupKeys]
	text                 setting[string]
	image                setting[picture]

	font           setting[*surface.Font]
	width, height  setting[int]
	threshold      setting[*big.Rat]
	dither, invert setting[bool]

	flip                setting[axis]
	rotate              setting[int]
	state, switchName   setting[string]
	at                  setting[[]*big.Int]
	advance, generation setting[*big.Int]
	mode                setting[replay.Mode]
	color               setting[color.NRGBA]
}

type axis int

const (
	axisX axis = iota
	axisY
)

func (k *partKeys) table() []key {
	flip := choice("flip", map[string]axis{"x": axisX, "y": axisY})
	mode := choice("mode", map[string]replay.Mode{"add": replay.Add, "toggle": replay.Toggle, "erase": replay.Erase})
	keys := []key{
		k.pattern.key("pattern", namedPattern, "The name of a built-in pattern."),
		k.file.key("file", patternFile, "A pattern file, relative to the scene."),
		k.cells.key("cells", inlineCells, "Cells written out, as RLE, as plaintext, or as rows of letters for states."),
		k.soup.key("soup", section[soupKeys](), "Random cells."),
		k.text.key("text", text, "Words to spell in cells."),
		k.image.key("image", pictureFile, "A PNG, JPEG, GIF, WebP, TIFF or BMP file, whose dark pixels become cells."),
		k.font.key("font", fontFile, "A .ttf, .otf or .ttc file for the text."),
		k.height.key("height", between(1, 8192), "The height in cells of the text's capitals, or of the image."),
		k.width.key("width", between(1, 8192), "The width of the image in cells."),
		k.threshold.key("threshold", share, "Pixels of the image that are darker than this, from 0 to 1, are alive."),
		k.dither.key("dither", boolean, "Shows the image's greys as scattered cells."),
		k.invert.key("invert", boolean, "Makes the image's light pixels alive instead."),
		k.advance.key("advance", generation, "Generations to evolve the part by, alone, before it is placed."),
		k.flip.key("flip", flip, "x mirrors left and right; y, top and bottom."),
		k.rotate.key("rotate", quarterTurns, "Degrees clockwise, after the flip: 90, 180 or 270."),
		k.at.key("at", point, "Where the top-left corner goes, as [x, y]."),
		k.state.key("state", text, "Puts every cell in this state of the rule, given by its name or number."),
		k.generation.key("generation", generation, "The generation at which the part is pasted in."),
		k.mode.key("mode", mode, "What the part's cells do to those already there."),
		k.switchName.key("switch", words,
			"The name of a button that turns the part off and on, on an interactive page."),
		k.color.key("color", opaqueColor, "The colour that the part's cells have, and hand on to newborns."),
	}
	return slices.Concat(keys, k.creatureTable(), k.stampTable())
}

var (
	seedPart     = either(kind[partKeys]{shape: namedPattern.shape, read: readNamedPart}, section[partKeys]())
	quarterTurns = choice("rotation", map[string]int{"0": 0, "90": 1, "180": 2, "270": 3, "-90": 3})
)

// readNamedPart reads a part that is only the name of a pattern or of a file.
func readNamedPart(c *checker, n *yamltree.Node) (k partKeys, ok bool) {
	k.pattern.read(c, namedPattern, n)
	return k, k.pattern.ok
}

// checkPart returns the key that a part's cells come from, or nil if the part has a mistake.
func (c *checker) checkPart(part setting[partKeys]) *yamltree.Node {
	before := len(c.mistakes)
	source := c.sourceOf(part)
	if source != nil {
		c.checkUnusedKeys(&part.value)
		c.checkStampKeys(&part.value)
		if soup := part.value.soup.value; soup.states.given() {
			c.exclude("soup.states", namedNodes{"soup.density": soup.density.node, "state": part.value.state.node})
		}
	}
	if !part.ok || len(c.mistakes) > before {
		return nil
	}
	return source
}

// sourceOf returns the first key of a part that gives cells, and reports a mistake unless there is just one.
func (c *checker) sourceOf(part setting[partKeys]) (source *yamltree.Node) {
	k := &part.value
	names := []string{"pattern", "file", "cells", "soup", "text", "image", "stamp"}
	nodes := []*yamltree.Node{
		k.pattern.node, k.file.node, k.cells.node, k.soup.node, k.text.node, k.image.node, k.stamp.node,
	}
	var sourceName string
	for i, node := range nodes {
		if node == nil {
			continue
		}
		if source != nil {
			c.conflict(node, "seed."+sourceName, "seed."+names[i])
			continue
		}
		source = node
		sourceName = names[i]
	}
	if source == nil && part.ok && k.midi.given() {
		c.fail(part.node, mistake.New("this part has nothing to paste at each note", "add one, as in stamp: glider"))
	} else if source == nil && part.ok {
		c.fail(part.node, mistake.New("this part has no cells", "give it one of "+suggest.Or(names[:len(names)-1])))
	}
	return source
}

// checkUnusedKeys reports those that are for text or for an image, in a part that is something else.
func (c *checker) checkUnusedKeys(k *partKeys) {
	if k.switchName.given() {
		c.exclude("switch", namedNodes{"mode": k.mode.node, "generation": k.generation.node, "midi": k.midi.node})
	}
	if !k.text.given() {
		c.needs(k.font.node, "font", "text")
	}
	if !k.image.given() {
		c.needs(k.width.node, "width", "image")
		c.needs(k.threshold.node, "threshold", "image")
		c.needs(k.dither.node, "dither", "image")
		c.needs(k.invert.node, "invert", "image")
	}
	if !k.text.given() && !k.image.given() {
		c.needs(k.height.node, "height", "text or image")
	}
}

// written returns the pattern of a part that names one or writes one out. Only those can have a rule.
func (k *partKeys) written() pattern.Pattern { return k.writtenKey().value }

func (k *partKeys) writtenKey() *setting[pattern.Pattern] {
	switch {
	case k.pattern.ok:
		return &k.pattern
	case k.file.ok:
		return &k.file
	case k.stamp.ok:
		return &k.stamp
	}
	return &k.cells
}
