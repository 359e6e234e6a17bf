package scene

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// ruleExtensions are in the order in which a rule's file is looked for.
var ruleExtensions = []string{".rule", ".table", ".tree"}

func isRuleFile(path string) bool {
	return slices.Contains(ruleExtensions, strings.ToLower(filepath.Ext(path)))
}

var ruleFile = loadedBy(func(c *checker, n *yamltree.Node) (life.Rule, error) {
	return c.ruleInFile(c.inputPath(n))
})

// ruleInFile compiles a file only once, however often the scene needs it.
func (c *checker) ruleInFile(path string) (life.Rule, error) {
	return parsedFile(c, path, func(data []byte) (life.Rule, error) {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		data = append(textfile.Clean(data), '\n')
		colorsPath, colors, err := c.colorsFor(path, name)
		if err != nil {
			return life.Rule{}, inFile(colorsPath, err)
		}
		rule, err := life.ReadRule(bytes.NewReader(slices.Concat(data, colors)), name)
		if err == nil {
			return rule, nil
		}
		m := mistake.From(err)
		m.File = path
		if ownLines := bytes.Count(data, []byte("\n")); m.Line > ownLines && colors != nil {
			m.File = colorsPath
			m.Line -= ownLines
		}
		return rule, m
	})
}

// colorsFor returns the file, if there is one, in which Golly keeps the colours of the rule beside it.
func (c *checker) colorsFor(rulePath, name string) (path string, text []byte, err error) {
	wanted := name + ".colors"
	if strings.EqualFold(filepath.Ext(rulePath), ".rule") {
		last := strings.LastIndex(name, "-")
		if last < 0 || name[last:] == "-shared" {
			return "", nil, nil
		}
		wanted = name[:last] + "-shared.rule"
	}
	path, found := c.findInFolder(filepath.Dir(rulePath), wanted)
	if !found {
		return "", nil, nil
	}
	c.reading(path)
	text, err = parsedFile(c, path, func(data []byte) ([]byte, error) { return textfile.Clean(data), nil })
	return path, text, err
}

// filesIn returns the names in a folder, which is listed only once.
func (c *checker) filesIn(folder string) []string {
	names, known := c.folders[folder]
	if known {
		return names
	}
	entries, _ := c.readDir(folder) // a folder that cannot be listed has nothing to offer
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	c.folders[folder] = names
	return names
}

// findInFolder finds a file in a folder, in another letter case if need be. It gives only what the folder lists, so
// no name can lead out of it.
func (c *checker) findInFolder(folder, name string) (path string, found bool) {
	names := c.filesIn(folder)
	i := slices.Index(names, name)
	if i < 0 {
		i = slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	if i < 0 {
		return "", false
	}
	return filepath.Join(folder, names[i]), true
}

// nameOrigin is where a rule's name was written. One in a pattern file is seldom misspelt.
type nameOrigin int

const (
	inScene nameOrigin = iota
	inPatternFile
)

// ruleFinder returns what finds a rule's file by its name: in the folders of some patterns, then beside the scene,
// and then in the request's folders.
func (c *checker) ruleFinder(origin nameOrigin, patternFolders ...string) func(name string) (life.Rule, error) {
	var folders []string
	for _, folder := range slices.Concat(patternFolders, []string{c.dir}, c.request.Rules) {
		if folder = filepath.Clean(folder); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return func(name string) (life.Rule, error) {
		for _, folder := range folders {
			for _, extension := range ruleExtensions {
				if path, found := c.findInFolder(folder, name+extension); found {
					c.reading(path)
					return c.ruleInFile(path)
				}
			}
			c.reading(filepath.Join(folder, name+".rule")) // it would be used if it were there
		}
		return life.Rule{}, c.missingRule(name, origin, folders)
	}
}

// missingRule says where a rule was looked for, and how to add it.
func (c *checker) missingRule(name string, origin nameOrigin, folders []string) error {
	var places, others []string
	for _, folder := range folders {
		places = append(places, c.folderInWords(folder))
		for _, file := range c.filesIn(folder) {
			if isRuleFile(file) {
				others = append(others, strings.TrimSuffix(file, filepath.Ext(file)))
			}
		}
	}
	_, notBuiltIn := life.ParseRule(name)
	m := mistake.From(cmp.Or(notBuiltIn, life.ErrUnknownRule))
	advice := suggest.Hint(name, others, m.Hint)
	isGuess := strings.HasSuffix(advice, "?")
	if origin == inPatternFile {
		m = m.Try("name the folder that holds %s.rule with --rules or LIFEREEL_RULES, or put that file in %s",
			name, suggest.Or(places))
		if isGuess {
			m.Hint += ". Or " + advice
		}
		return m
	}
	if !isGuess {
		advice += "."
	}
	return m.Try("%s There is no %s.rule in %s: put it there, or name its folder with --rules or LIFEREEL_RULES",
		advice, name, suggest.Or(places))
}

func (c *checker) folderInWords(folder string) string {
	if folder == "." {
		return "the current folder"
	}
	if _, err := c.stat(folder); errors.Is(err, fs.ErrNotExist) {
		return folder + " (which does not exist)"
	}
	return folder
}

// namedRule reads a rule that is built in, follows the cells of one of the parts, or is in a file of its name.
func (c *checker) namedRule(n *yamltree.Node, parts []validPart) (life.Rule, bool) {
	find := func(name string) (life.Rule, error) {
		var folders []string
		for _, part := range parts {
			p := part.value.written()
			if rule, err := p.Rule(); err == nil && strings.EqualFold(NameOfRule(rule), name) {
				return rule.In(life.World{})
			}
			if _, fromFile := c.loaded[part.source]; fromFile {
				folders = append(folders, filepath.Dir(c.inputPath(part.source)))
			}
		}
		return c.ruleFinder(inScene, folders...)(name)
	}
	return scalar(func(text string) (life.Rule, error) { return life.ParseRuleWith(text, find) }).read(c, n)
}

// NameOfRule returns a rule as it is written, without its world.
func NameOfRule(rule life.Rule) string {
	name, _, _ := strings.Cut(rule.String(), ":")
	return name
}
