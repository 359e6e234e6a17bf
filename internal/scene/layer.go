package scene

import (
	"image"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/suggest"
	"github.com/lifereel/lifereel/internal/textfile"
	"github.com/lifereel/lifereel/internal/yamltree"
	"github.com/lifereel/lifereel/life/pattern"
)

type layerKeys struct {
	pattern, file, cells, soup setting[pattern.Pattern]
	flip                       setting[axis]
	rotate, state              setting[int]
	at                         setting[[]*big.Int]
}

type axis int

const (
	axisX axis = iota
	axisY
)

func (k *layerKeys) fields() []field {
	return []field{
		k.pattern.field("pattern", namedPattern, "The name of a built-in pattern."),
		k.file.field("file", patternFile, "A pattern file, relative to the scene."),
		k.cells.field("cells", inlineCells, "Cells written out, as RLE or plaintext."),
		k.soup.field("soup", soup, "Random cells."),
		k.flip.field("flip", choice("flip", map[string]axis{"x": axisX, "y": axisY}), "x mirrors left and right; y, top and bottom."),
		k.rotate.field("rotate", quarterTurns, "Degrees clockwise, after the flip: 90, 180 or 270."),
		k.at.field("at", point, "Where the top-left corner goes, as [x, y]."),
		k.state.field("state", between(1, 255), "Puts every cell in this state: its colour, in Immigration and QuadLife."),
	}
}

var (
	layer = either(kind[layerKeys]{read: func(c *checker, n *yamltree.Node) (k layerKeys, ok bool) {
		k.pattern.read(c, namedPattern, n)
		return k, k.pattern.ok
	}}, section[layerKeys]())

	quarterTurns = choice("rotation", map[string]int{"0": 0, "90": 1, "180": 2, "270": 3, "-90": 3})
	namedPattern = patternFrom((*checker).named)
	patternFile  = patternFrom((*checker).file)
	inlineCells  = patternFrom(func(_ *checker, n *yamltree.Node) (pattern.Pattern, error) {
		p, err := pattern.Read(strings.NewReader(n.Text))
		return p, inline(n, err)
	})
)

func patternFrom(load func(*checker, *yamltree.Node) (pattern.Pattern, error)) kind[pattern.Pattern] {
	return kind[pattern.Pattern]{read: func(c *checker, n *yamltree.Node) (pattern.Pattern, bool) {
		return scalar(func(string) (pattern.Pattern, error) { return load(c, n) }).read(c, n)
	}}
}

// inline moves an error in cells that are written in the scene to its place there.
func inline(n *yamltree.Node, err error) error {
	if err == nil {
		return nil
	}
	m := mistake.From(err)
	within, outer := m.Place, n.Place
	if m.Place = outer; n.Block && within.Line > 0 && outer.Line > 0 {
		m.Place = mistake.Place{File: outer.File, Line: outer.Line + within.Line, Column: within.Column, Width: within.Width, Text: within.Text}
	}
	return m
}

// builtIn returns the pattern that a word stands for, if any. A path never stands for one.
func builtIn(word string) (pattern.Pattern, bool, error) {
	if strings.ContainsAny(word, `/\.“”‘’`) {
		return pattern.Pattern{}, false, nil
	}
	if pattern.IsApgcode(word) {
		p, err := pattern.Read(strings.NewReader(word))
		return p, true, err
	}
	p, ok := pattern.Named(word)
	return p, ok, nil
}

func patternNames() []string {
	var names []string
	for _, entry := range pattern.Library() {
		names = append(names, entry.Name)
	}
	return names
}

// named tries a word as a built-in pattern and then as a file.
func (c *checker) named(n *yamltree.Node) (pattern.Pattern, error) {
	if p, ok, err := builtIn(n.Text); ok {
		return p, err
	}
	if _, err := os.Stat(c.inputPath(n)); err == nil || strings.ContainsAny(n.Text, `/\.`) {
		return c.file(n)
	}
	hint := suggest.Hint(n.Text, patternNames(), `"lifereel list patterns" shows what is built in`)
	if suggest.Fold(n.Text) == "soup" || suggest.Fold(n.Text) == "random" {
		hint = "for random cells, write {soup: {size: 64x64}}"
	}
	if strings.ContainsAny(n.Text, "$!") {
		hint = `to write out cells, use {cells: "bo$2bo$3o!"}`
	}
	return pattern.Pattern{}, mistake.New("unknown pattern "+mistake.Quote(n.Text), hint)
}

// inputPath returns the file that a value names: relative to the scene, unless it was typed on the
// command line.
func (c *checker) inputPath(n *yamltree.Node) string {
	path := localPath(n.Text)
	if filepath.IsAbs(path) {
		return path
	}
	inScene := filepath.Join(c.dir, path)
	if _, err := os.Stat(inScene); err != nil && n.Place.File == overrideFile {
		return path
	}
	return inScene
}

// localPath reads a path with either kind of slash, so that a scene works on every system.
func localPath(path string) string { return filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")) }

func (c *checker) file(n *yamltree.Node) (pattern.Pattern, error) {
	if p, ok := c.loaded[n]; ok {
		return p, nil
	}
	path := c.inputPath(n)
	file, err := textfile.Open(path)
	if err != nil {
		return pattern.Pattern{}, withNearbyFile(path, err)
	}
	defer func() { _ = file.Close() }()
	c.inputs = append(c.inputs, path)
	p, err := pattern.Read(file)
	if err != nil {
		return p, inFile(path, err)
	}
	c.loaded[n] = p
	return p, nil
}

// inFile names the file that an error's line and column are in.
func inFile(path string, err error) error {
	m := mistake.From(err)
	m.File = path
	return m
}

// withNearbyFile suggests a file whose name is close to that of a missing one.
func withNearbyFile(path string, err error) error {
	entries, _ := os.ReadDir(filepath.Dir(path))
	var names []string
	for _, entry := range entries[:min(len(entries), 5000)] {
		if entry.Name() == filepath.Base(path) {
			return err
		}
		if _, written := formatsByExtension[strings.ToLower(filepath.Ext(entry.Name()))]; !written || filepath.Ext(path) != "" {
			names = append(names, entry.Name())
		}
	}
	m := mistake.From(err)
	m.Hint = suggest.Hint(filepath.Base(path), names, m.Hint)
	return m
}

type soupKeys struct {
	size    setting[image.Point]
	density setting[*big.Rat]
	seed    setting[uint64]
}

func (k *soupKeys) fields() []field {
	return []field{
		required(k.size.field("size", size, "The soup's size in cells, such as 64x64.")),
		k.density.field("density", share, "The chance that a cell is alive, from 0 to 1."),
		k.seed.field("seed", randomSeed, "Picks the soup: the same number always gives the same cells."),
	}
}

var (
	randomSeed = refined(integer, func(n *big.Int) (uint64, error) {
		if !n.IsUint64() {
			return 0, mistake.New("a random seed must be a whole number from 0 to 2^64 − 1", "try 1")
		}
		return n.Uint64(), nil
	})
	soup = refined(section[soupKeys](), func(k soupKeys) (pattern.Pattern, error) {
		return pattern.Soup{Width: k.size.value.X, Height: k.size.value.Y, Density: k.density.value, Seed: k.seed.or(1)}.Pattern()
	})
)

// resolveLayer returns a layer's pattern, flipped, turned and placed, and the key that it came from.
func (c *checker) resolveLayer(l setting[layerKeys]) (setting[pattern.Pattern], bool) {
	k := l.value
	var chosen setting[pattern.Pattern]
	var chosenName string
	names := []string{"pattern", "file", "cells", "soup"}
	for i, candidate := range []setting[pattern.Pattern]{k.pattern, k.file, k.cells, k.soup} {
		if candidate.given() && chosen.given() {
			c.conflict(candidate.node, "seed."+chosenName, "seed."+names[i])
			return chosen, false
		} else if candidate.given() {
			chosen, chosenName = candidate, names[i]
		}
	}
	if !chosen.given() && l.ok {
		c.fail(l.node, mistake.New("this layer has no cells", "give it one of "+suggest.Or(names)))
	}
	p := chosen.value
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
	chosen.value = p
	return chosen, chosen.ok && l.ok
}
