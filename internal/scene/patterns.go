package scene

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

var (
	namedPattern = loadedBy((*checker).patternCalled).offering(patternNames)
	patternFile  = loadedBy((*checker).patternInFile)
	inlineCells  = loadedBy((*checker).patternWrittenOut)
)

func (c *checker) patternWrittenOut(n *yamltree.Node) (pattern.Pattern, error) {
	if p, ok := c.inline[n]; ok {
		return p, nil
	}
	p, err := pattern.ReadWith(strings.NewReader(n.Text), c.ruleFinder(inScene))
	if err == nil {
		c.inline[n] = p
	}
	return p, inline(n, err)
}

// inline moves an error in cells that are written in the scene to its place there.
func inline(n *yamltree.Node, err error) error {
	if err == nil {
		return nil
	}
	m := mistake.From(err)
	if m.File != "" {
		return m // it is in a rule file
	}
	within := m.Place
	m.Place = n.Place
	if n.Block && within.Line > 0 && n.Place.Line > 0 {
		m.Place = mistake.Place{
			File:   n.Place.File,
			Line:   n.Place.Line + within.Line,
			Column: within.Column,
			Width:  within.Width,
			Text:   within.Text,
		}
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

// patternCalled tries a word as a built-in pattern and then as a file.
func (c *checker) patternCalled(n *yamltree.Node) (pattern.Pattern, error) {
	if p, ok, err := builtIn(n.Text); ok {
		return p, err
	}
	_, err := c.stat(c.inputPath(n))
	if err == nil || strings.ContainsAny(n.Text, `/\.`) || escapeIn(n.Text) != nil {
		return c.patternInFile(n)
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

func (c *checker) patternInFile(n *yamltree.Node) (pattern.Pattern, error) {
	if p, ok := c.loaded[n]; ok {
		return p, nil
	}
	path := c.inputPath(n)
	read, err := parsedFile(c, path, func(data []byte) (patternsFile, error) {
		return readPatterns(path, data, c.ruleFinder(inPatternFile, filepath.Dir(path)))
	})
	if err == nil {
		c.keepPatterns(n, read)
	}
	return read.pattern, err
}

// patternsFile is one pattern, or else some creatures for a part to choose from.
type patternsFile struct {
	pattern   pattern.Pattern
	catalogue lenia.Catalogue
}

func readPatterns(path string, data []byte, findRule func(string) (life.Rule, error)) (read patternsFile, err error) {
	if isCatalogue(data) {
		read.catalogue, err = lenia.Read(textfile.Clean(data))
	} else {
		read.pattern, err = pattern.ReadWith(bytes.NewBuffer(data), findRule)
	}
	if err != nil {
		return read, inFile(path, err)
	}
	return read, nil
}

// sniffedBytes is how much of a file tells what it is.
const sniffedBytes = 1 << 14

func isCatalogue(data []byte) bool {
	return lenia.IsFile(textfile.Clean(data[:min(len(data), sniffedBytes)]))
}

// keepPatterns remembers the file that a value names.
func (c *checker) keepPatterns(n *yamltree.Node, read patternsFile) {
	c.loaded[n] = read.pattern
	if read.catalogue != nil {
		c.catalogues[n] = read.catalogue
	}
}

// inPattern moves an error to its place in the file, or among the written cells, that a value stands for.
func (c *checker) inPattern(n *yamltree.Node, err error) error {
	if _, fromFile := c.loaded[n]; fromFile {
		return inFile(c.inputPath(n), err)
	}
	return inline(n, err)
}
