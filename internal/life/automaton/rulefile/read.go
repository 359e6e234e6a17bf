// Package rulefile reads and writes Golly's rule files.
package rulefile

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
)

// Read returns the rule in the cleaned text of a .rule, a .table or a .tree. name is for a file that gives none.
// A .colors file may follow a bare table or tree, and a shared rule file may follow any.
func Read(text []byte, name string) (*automaton.Automaton, error) {
	f := split(text)
	name = cmp.Or(plainName(f.name()), plainName(name), "Unnamed")
	if changes, ok := f.definition(changesHeading); ok {
		return changes.readChanges(name)
	}
	definition, ok := f.definition(tableHeading, treeHeading)
	if !ok {
		return nil, f.noDefinition()
	}
	read := readTable
	if definition.kind == treeHeading {
		read = readTree
	}
	a, err := read(definition)
	if err != nil {
		return nil, err
	}
	if err := readColors(f.first(colorsHeading), a.States); err != nil {
		return nil, err
	}
	readNames(f.first(namesHeading), a.States)
	a.Name = name
	a.Caveats = caveatsOf(text, a)
	a.File = func() string { return f.rewritten(a, definition) }
	return a, nil
}

// readChanges reads a section of lifereel's own, and places any mistake in the file.
func (s section) readChanges(name string) (*automaton.Automaton, error) {
	a, err := readChanges(s.body)
	if err == nil {
		a.Name = name
		return a, nil
	}
	m := mistake.From(err)
	if m.Line == 0 {
		return nil, s.heading.BlameAll(m)
	}
	m.Line += s.linesBefore
	return nil, m
}

func (f file) noDefinition() error {
	if rule := f.first(ruleHeading); rule.kind != "" {
		return rule.heading.BlameAll(mistake.New("this rule has no @TABLE or @TREE section",
			"the file may be cut short, or hold only colours and icons for another rule"))
	}
	return mistake.New("this is not a rule file", "a rule file starts with @RULE, and has a @TABLE or a @TREE")
}

// plainName makes a name fit to stand in a pattern's header and in a file's name.
func plainName(name string) string {
	const longest = 200
	name = strings.ToValidUTF8(name[:min(len(name), longest)], "")
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsPrint(r) || strings.ContainsRune(`:/\,`, r) {
			return '_'
		}
		return r
	}, strings.TrimSpace(name))
}

// rewritten returns the file as Golly needs it: with every heading, no indents, and no icons.
func (f file) rewritten(a *automaton.Automaton, definition section) string {
	var text bytes.Buffer
	text.WriteString(ruleHeading + " " + a.Name + "\n")
	text.Write(f.own().first(ruleHeading).body)
	text.WriteString(definition.kind + "\n")
	for l := range definition.lines() {
		text.Write(l.Text)
		text.WriteByte('\n')
	}
	text.WriteString(looksOf(a.States))
	return text.String()
}
