package scene

import (
	"bufio"
	"crypto/sha256"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// Request is what the command line asks for.
type Request struct {
	// Source is a scene file, a pattern file, "-" for Stdin, or the name of a built-in pattern or scene, or
	// of a rule that needs no seed.
	Source string
	Stdin  io.Reader
	// Files, if it is set, has the source, which must then be a file, and every file that it names.
	Files fs.FS
	// Draft, if it is set, is read in place of the source.
	Draft     *Draft
	Sets      []string // overrides, as "key.path=value"
	Rule      string   // replaces the scene's own, if set
	Rules     []string // folders that hold rule files
	Outputs   []string // replace the scene's own
	OutDir    string
	NoOutputs bool // nothing will be written, so the outputs are not checked
	// Show, if it is set, replaces the outputs with what a page needs to show the first variation.
	Show Showing
	// Reading, if it is set, is told of each file that the scene names, whether or not it exists.
	Reading func(path string)
	// Engine limits the evolution that a seed's parts ask for.
	Engine life.Options
}

// source is where a scene came from.
type source struct {
	label      string // for messages
	name       string // for default outputs
	text       string // of a scene
	dir        string // that its files are relative to
	inputs     []string
	digest     hash.Hash                          // of every pattern, rule, picture and font that has been read
	loaded     map[*yamltree.Node]pattern.Pattern // pattern files, by the value that names them
	catalogues map[*yamltree.Node]lenia.Catalogue // those of them that are Lenia's
	parsed     map[string]any                     // every file, by its path
	parts      map[partID]life.Snapshot
	rules      map[string]life.Rule               // the scene's own, by their text
	inline     map[*yamltree.Node]pattern.Pattern // cells that are written out, which may have a rule to compile
	folders    map[string][]string                // the files of those in which rules were looked for

	// impliedVersion is the value of version in the scene that stands for a bare pattern file.
	impliedVersion *yamltree.Node
	patternText    string // of such a pattern that came from standard input
}

func newSource() *source {
	return &source{
		digest:     sha256.New(),
		loaded:     map[*yamltree.Node]pattern.Pattern{},
		catalogues: map[*yamltree.Node]lenia.Catalogue{},
		parsed:     map[string]any{},
		parts:      map[partID]life.Snapshot{},
		rules:      map[string]life.Rule{},
		inline:     map[*yamltree.Node]pattern.Pattern{},
		folders:    map[string][]string{},
	}
}

const (
	maxSceneBytes = 1 << 20
	maxInputBytes = 100 << 20
)

var (
	sceneExtensions = []string{".yaml", ".yml", ".json"}
	sceneKey        = lazyregexp.New(`(?im)^[\s{]*"?(version|seed)"?\s*:`)
)

// open returns the tree of the request's source, or nil if its mistakes leave none.
func (c *checker) open() (*yamltree.Node, error) {
	word := c.request.Source
	c.label = word
	c.name = word
	if c.request.Draft != nil {
		return c.openDraft(), nil
	}
	if c.request.Files != nil {
		return c.openPath(word)
	}
	if word == "-" {
		c.label = "standard input"
		c.name = "lifereel"
		return c.read(c.request.Stdin, false)
	}
	if _, ok, _ := builtIn(word); ok {
		return sceneAround("pattern", yamltree.Text(word, mistake.Place{File: word})), nil
	}
	if example, ok := gallery.Named(word); ok {
		c.name = example.Name
		return c.parse([]byte(example.Source)), nil
	}
	if _, err := os.Stat(word); err == nil {
		return c.openPath(word)
	}
	if rule, ok := ruleCalled(word); ok {
		return c.openRule(word, rule)
	}
	if !strings.ContainsAny(word, `/\.`) {
		err := mistake.New("there is no file, built-in pattern or scene called "+mistake.Quote(word),
			SuggestBuiltIn(word))
		return nil, c.withNearbyFile(word, err)
	}
	return c.openPath(localPath(word))
}

func (c *checker) openPath(path string) (*yamltree.Node, error) {
	c.reading(path)
	file, err := c.openFile(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	base := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(base), ".gz") {
		base = base[:len(base)-len(".gz")]
	}
	c.name = strings.TrimSuffix(base, filepath.Ext(base))
	c.dir = filepath.Dir(path)
	c.inputs = []string{path}
	return c.read(file, slices.Contains(sceneExtensions, strings.ToLower(filepath.Ext(path))))
}

// SuggestBuiltIn returns advice for a word that names no built-in pattern or scene.
func SuggestBuiltIn(word string) string {
	names := patternNames()
	for _, example := range gallery.All() {
		names = append(names, example.Name)
	}
	return suggest.Hint(word, names, `"lifereel list patterns" and "lifereel list scenes" show what is built in`)
}

// read takes a scene or a pattern, telling them apart by content unless it is known to be a scene.
func (c *checker) read(r io.Reader, isScene bool) (*yamltree.Node, error) {
	limit := maxInputBytes
	if isScene {
		buffered := bufio.NewReaderSize(r, sniffedBytes)
		start, _ := buffered.Peek(sniffedBytes) // any error comes again
		isScene = !isCatalogue(start)
		r = buffered
	}
	if isScene {
		limit = maxSceneBytes
	}
	data, err := textfile.ReadAll(r, limit)
	if err != nil {
		return nil, inFile(c.label, err)
	}
	if isScene || looksLikeScene(data) {
		return c.parse(data), nil
	}
	c.digest.Write(data)
	read, err := readPatterns(c.label, data, c.ruleFinder(inPatternFile))
	if err != nil {
		return nil, err
	}
	name := yamltree.Text(filepath.Base(c.label), mistake.Place{File: c.label})
	c.keepPatterns(name, read)
	root := sceneAround("file", name)
	c.impliedVersion = root.Get("version")
	if c.inputs == nil {
		c.patternText = string(data)
	}
	return root, nil
}

// looksLikeScene reports whether a file is small enough to be one, and has a scene's key near its start.
func looksLikeScene(data []byte) bool {
	start := data[:min(len(data), sniffedBytes)]
	return len(data) <= maxSceneBytes && sceneKey.Match(textfile.Clean(start))
}

func (c *checker) parse(data []byte) *yamltree.Node {
	text := string(textfile.Clean(data))
	if strings.HasPrefix(text, `{\rtf`) {
		err := mistake.New("this is a rich text (RTF) file",
			"save it as plain text; in TextEdit, choose Format > Make Plain Text")
		c.mistakes = mistake.List{mistake.At(mistake.Place{File: c.label}, err)}
		return nil
	}
	root, mistakes := yamltree.Parse(c.label, text)
	c.text = text
	c.mistakes = mistakes
	return root
}

// sceneAround returns the scene whose seed is one part with one key.
func sceneAround(key string, value *yamltree.Node) *yamltree.Node {
	word := func(text string) *yamltree.Node { return yamltree.Text(text, value.Place) }
	var empty *yamltree.Node
	return empty.With(word("version"), word("2")).With(word("seed"), empty.With(word(key), value))
}

func (c *checker) reading(path string) {
	if c.request.Reading != nil {
		c.request.Reading(path)
	}
}
