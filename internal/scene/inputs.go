package scene

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// inputPath returns the file that a value names: relative to the scene, unless it was typed on the
// command line.
func (c *checker) inputPath(n *yamltree.Node) (path string) {
	defer func() { c.reading(path) }()
	path = localPath(n.Text)
	if filepath.IsAbs(path) {
		return path
	}
	inScene := filepath.Join(c.dir, path)
	typed := n.Place.File == overrideFile || n.Place.File == ruleFlag
	if _, err := c.stat(inScene); err != nil && typed {
		return path
	}
	return inScene
}

// localPath reads a path with either kind of slash, so that a scene works on every system.
func localPath(path string) string { return filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")) }

// parsedFile returns what a file holds. It is read only once, however often the scene names it.
func parsedFile[T any](c *checker, path string, parse func([]byte) (T, error)) (value T, err error) {
	if known, ok := c.parsed[path].(T); ok || c.ctx.Err() != nil {
		return known, c.ctx.Err()
	}
	file, err := c.openFile(path)
	if err != nil {
		return value, err
	}
	defer func() { _ = file.Close() }()
	c.noteInput(path)
	data, err := textfile.ReadAll(file, maxInputBytes)
	c.digest.Write(data)
	if err != nil {
		return value, err
	}
	value, err = parse(data)
	if err == nil {
		c.parsed[path] = value
	}
	return value, err
}

// inFile names the file that an error's line and column are in, unless it names one already.
func inFile(path string, err error) error {
	m := mistake.From(err)
	m.File = cmp.Or(m.File, path)
	return m
}

// escapeLetters has the character that YAML makes of each letter after a backslash, inside double quotes.
var escapeLetters = map[rune]rune{
	0: '0', '\a': 'a', '\b': 'b', '\t': 't', '\n': 'n', '\v': 'v', '\f': 'f', '\r': 'r', '\x1b': 'e',
	'\u0085': 'N', '\u00a0': '_', '\u2028': 'L', '\u2029': 'P',
}

// escapeIn returns a mistake if a backslash that was meant to separate folders seems to have gone into a name.
func escapeIn(name string) error {
	for _, r := range name {
		if letter, ok := escapeLetters[r]; ok {
			return mistake.Newf(`inside double quotes, the backslash in \%c makes an invisible character`, letter).
				Try("use / in paths, or single quotes")
		}
	}
	return nil
}

// withNearbyFile explains a missing file: by a backslash in its name, or by a file whose name is close.
func (c *checker) withNearbyFile(path string, err error) error {
	entries, folderErr := c.readDir(filepath.Dir(path))
	var names []string
	for _, entry := range entries[:min(len(entries), 5000)] {
		if entry.Name() == filepath.Base(path) {
			return err
		}
		if output.FormatOf(filepath.Ext(entry.Name())) == nil || filepath.Ext(path) != "" {
			names = append(names, entry.Name())
		}
	}
	missing := filepath.Base(path)
	if folderErr != nil {
		missing = path
	}
	if escape := escapeIn(missing); escape != nil {
		return escape
	}
	m := mistake.From(err)
	m.Hint = suggest.Hint(filepath.Base(path), names, m.Hint)
	return m
}

func (c *checker) noteInput(path string) {
	if !slices.Contains(c.inputs, path) {
		c.inputs = append(c.inputs, path)
	}
}

var fontFile = loadedBy(func(c *checker, n *yamltree.Node) (*surface.Font, error) {
	return parsedFile(c, c.inputPath(n), parseFont)
})

func parseFont(data []byte) (*surface.Font, error) {
	font, err := surface.ParseFont(data)
	if err != nil {
		return nil, mistake.Newf("cannot read this as a font: %v", err).Try("name a .ttf, .otf or .ttc file")
	}
	return font, nil
}
