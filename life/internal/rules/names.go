package rules

import (
	_ "embed"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

var (
	// aliases.tsv has a line for each rule: its notation, then the names that it has besides any in
	// Listed. Most are those that LifeViewer, the viewer on LifeWiki, accepts.
	//
	//go:embed aliases.tsv
	aliasTable string
	// unsupported.tsv has a line for each kind of rule that cannot be run: what it is, then names.
	//
	//go:embed unsupported.tsv
	unsupportedTable string
)

// knownName has either a notation, or the kind of rule that it is and that cannot be run.
type knownName struct{ name, notation, unsupported string }

var knownNames = sync.OnceValue(func() []knownName {
	var known []knownName
	for _, listed := range Listed {
		known = append(known, knownName{name: listed.Name, notation: listed.Notation})
	}
	for row := range strings.Lines(aliasTable) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		for _, name := range fields[1:] {
			known = append(known, knownName{name: name, notation: fields[0]})
		}
	}
	for row := range strings.Lines(unsupportedTable) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		for _, name := range fields[1:] {
			known = append(known, knownName{name: name, unsupported: fields[0]})
		}
	}
	return known
})

// namesByFold groups the names that differ only in case, blanks and punctuation.
var namesByFold = sync.OnceValue(func() map[string][]knownName {
	groups := map[string][]knownName{}
	for _, known := range knownNames() {
		key := suggest.Fold(known.name)
		groups[key] = append(groups[key], known)
	}
	return groups
})

// lookUp prefers the closest spelling, since BoatLife and boatLife, or Conway and Conway++, are different rules.
func lookUp(name string) (knownName, bool) {
	alike := namesByFold()[suggest.Fold(name)]
	if len(alike) == 0 {
		return knownName{}, false
	}
	i := slices.IndexFunc(alike, func(k knownName) bool { return k.name == name })
	if i < 0 {
		i = slices.IndexFunc(alike, func(k knownName) bool { return strings.EqualFold(k.name, name) })
	}
	return alike[max(i, 0)], true
}

// NamesStartingWith returns the known names that begin with a word, in any case, and have more words.
func NamesStartingWith(word string) []string {
	var names []string
	for _, known := range knownNames() {
		first, _, more := strings.Cut(known.name, " ")
		if more && strings.EqualFold(first, word) {
			names = append(names, known.name)
		}
	}
	return names
}

var markedUp = lazyregexp.New(`(?i)^(.+?) *(History|Super)$`)

// CutMarks splits a History or Super rule, which runs a two-state rule and adds marks to it, into that
// rule and the number of states with marks. Other text comes back whole, with 0.
func CutMarks(text string) (base string, states int) {
	m := markedUp.FindStringSubmatch(text)
	switch {
	case m == nil:
		return text, 0
	case strings.EqualFold(m[2], "History"):
		return m[1], 7
	}
	return m[1], 26
}

// InLifeViewer returns the rule that LifeViewer runs under a name that means another here, or else "".
func InLifeViewer(name string) string {
	name, _ = CutMarks(name)
	switch suggest.Fold(name) {
	case "bugs":
		return "B3567/S15678"
	case "fredkin":
		return "B1357/S02468"
	case "majority":
		return "B45678/S5678"
	case "hexlife":
		if strings.Contains(name, " ") {
			return "B2o3m56/S2-p4oH"
		}
		return "B3o/S234-o6H"
	}
	return ""
}

// ParseNamed reads a rule that has no world suffix, by its notation or its name. A History or Super
// rule is read as the two-state rule that it marks up.
func ParseNamed(text string) (*Rule, error) {
	if base, states := CutMarks(text); states > 0 {
		rule, err := parseUnmarked(base)
		if err == nil && rule.States == 2 && rule.Lenia == nil {
			return rule, nil
		}
	}
	rule, err := parseUnmarked(text)
	if errors.Is(err, errUnknown) {
		return nil, unknownName(text, mistake.New(err.Error(), adviceForUnknown(text)))
	}
	return rule, err
}

func parseUnmarked(text string) (*Rule, error) {
	rule, err := Parse(text)
	if !errors.Is(err, errUnknown) {
		return rule, err
	}
	known, ok := lookUp(text)
	switch {
	case !ok:
		return nil, err
	case known.unsupported != "":
		m := mistake.Newf("%s is %s, which lifereel cannot run", mistake.Quote(text), known.unsupported)
		return nil, unknownName(text, m.Try(`"lifereel list rules" shows rules that it can`))
	}
	return Parse(known.notation)
}

var likeName = lazyregexp.New(`^[A-Za-z]{2}`)

func adviceForUnknown(text string) string {
	if !likeName.MatchString(text) {
		return suggest.Hint(text, listedNames(), "write birth and survival counts, as in B3/S23")
	}
	if strings.HasPrefix(strings.ToLower(text), "hex") {
		return `for hexagons write "Hex Life", or end a rule with H, as in B2/S34H`
	}
	// Among hundreds of names, one is near any short word.
	const shortestAliasToSuggest = 7
	names := listedNames()
	for _, known := range knownNames()[len(Listed):] {
		if known.notation != "" && min(len(text), len(known.name)) >= shortestAliasToSuggest {
			names = append(names, known.name)
		}
	}
	return suggest.Hint(text, names, `spell it out, as in B3/S23, or see "lifereel list rules"`)
}

func listedNames() []string {
	names := make([]string, len(Listed))
	for i, listed := range Listed {
		names[i] = listed.Name
	}
	return names
}
