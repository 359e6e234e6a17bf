package rules

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/life/automaton/builtin"
	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/mistake"
)

// maxLength leaves room for a weighted neighbourhood of the largest range.
const maxLength = 1 << 21

var (
	// looseBlanks matches blanks around a separator or before a half. Others are left to fail, since
	// "S23 4" may not mean "S234".
	looseBlanks   = lazyregexp.New(`\s*([/,])\s*|\s+([bs])`)
	wolframSyntax = lazyregexp.New(`^(?:w|rule ?)(\d{1,9})$`)
	// mapSyntax matches 6, 22 or 86 characters of base64, and a number of states.
	mapSyntax = lazyregexp.New(
		`^(?i:map)([A-Za-z0-9+/]{6}(?:[A-Za-z0-9+/]{16}(?:[A-Za-z0-9+/]{64})?)?)(?:==)?(?:/(\d{1,9}))?$`)
	sumStart = lazyregexp.New(`^r?\d+,`)
)

// Parse reads a rule that has no world suffix.
func Parse(text string) (*Rule, error) {
	if len(text) > maxLength {
		return nil, mistake.New("the rule is too long", "write a rule such as B3/S23")
	}
	if a := builtin.Named(text); a != nil {
		return OfAutomaton(a), nil
	}
	compact := looseBlanks.ReplaceAllString(strings.ToLower(text), "$1$2")
	switch {
	case compact == "immigration":
		return coloured("Immigration", 2), nil
	case compact == "quadlife":
		return coloured("QuadLife", 4), nil
	case lenia.Spells(compact):
		return parseLenia(compact)
	case strings.HasPrefix(compact, "map"):
		return parseMap(text)
	case wolframSyntax.MatchString(compact):
		return parseWolfram(number(wolframSyntax.FindStringSubmatch(compact)[1]))
	case sumStart.MatchString(compact):
		return parseSum(compact)
	}
	return parseCounts(text, compact)
}

// number reads digits that a regular expression has matched. One that overflows saturates.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// decaying returns a rule of so many states, which may not have B0 if there are more than two. neighbours is one of
// the neighbourhoods of range 1.
func decaying(name string, states, neighbours int, table *Table) (*Rule, error) {
	if err := checkStates(states); err != nil {
		return nil, err
	}
	if states > 2 && table[0] {
		return nil, mistake.New("a rule with dying states cannot have birth on 0 neighbours",
			"take the 0 out of the births")
	}
	rule := newRule(name, states, table)
	rule.neighbours = neighbours
	rule.Hexagonal = neighbours == hexagonal
	return rule, nil
}

func checkStates(states int) error {
	if states < 2 || states > 256 {
		return mistake.Newf("a rule cannot have %d states", states).Try("use from 2 to 256")
	}
	return nil
}

func parseWolfram(code int) (*Rule, error) {
	if code > 254 || code%2 == 1 {
		return nil, mistake.Newf("W%d is not a rule that can be run", code).
			Try("use an even number from 0 to 254; an odd one would fill the empty plane")
	}
	rule := newRule("W"+strconv.Itoa(code), 2, tableOf(func(block int) bool {
		return block&Centre != 0 || code>>(block/NE)&1 != 0
	}))
	rule.neighbours = NW | N | NE
	rule.OneDimensional = true
	return rule, nil
}

// mapLayout returns the cells that index a MAP of so many characters, highest bit first, and its neighbourhood.
func mapLayout(characters int, hasStates bool) (cells []int, neighbours int) {
	switch {
	case characters == 6:
		return []int{N, W, Centre, E, S}, vonNeumann
	case characters == 22 && !hasStates:
		return []int{S, SE, W, Centre, E, NW, N}, hexagonal
	case characters == 22: // Golly's Generations algorithm orders the hexagon differently
		return []int{NW, N, W, Centre, E, S, SE}, hexagonal
	}
	return []int{NW, N, NE, W, Centre, E, SW, S, SE}, moore
}

func parseMap(text string) (*Rule, error) {
	m := mapSyntax.FindStringSubmatch(text)
	if m == nil {
		return nil, mistake.New("cannot read the MAP rule "+mistake.Quote(text),
			"after MAP come exactly 86, 22 or 6 base64 characters")
	}
	truth, _ := base64.RawStdEncoding.DecodeString(m[1]) // the syntax admits only base64
	hasStates := m[2] != ""
	cells, neighbours := mapLayout(len(m[1]), hasStates)
	name := "MAP" + base64.RawStdEncoding.EncodeToString(truth)
	states := 2
	if hasStates {
		states = number(m[2])
		name += "/" + strconv.Itoa(states)
	}
	return decaying(name, states, neighbours, tableOf(func(block int) bool {
		index := 0
		for _, cell := range cells {
			index = index<<1 | min(block&cell, 1)
		}
		return truth[index/8]<<(index%8) >= 0x80
	}))
}
