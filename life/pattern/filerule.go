package pattern

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// fileRule is the rule that a file names, if any.
type fileRule struct {
	source     ruleSource
	name       string // as it was written
	rule       *life.Rule
	ruleErr    error
	ruleCaveat string
	world      life.World
	// markedStates is how many states a History or Super rule has, and otherwise 0.
	markedStates int
	walls        bool // a cell was in state 6 of such a rule
	odd          bool // the file was saved at an odd generation
}

// hasRule reports whether a rule has been named, whether or not it can be run.
func (f *fileRule) hasRule() bool { return f.rule != nil || f.ruleErr != nil }

// setRule reads the rule that starts at an offset into a line.
func (f *fileRule) setRule(l line, offset int) {
	*f = fileRule{source: f.source, odd: f.odd}
	text := strings.TrimRight(string(l.Text[offset:]), ", \t")
	written, err := readWrittenRule(text)
	if err != nil {
		written, err = findWrittenRule(text, f.source, err)
	}
	f.name = written.name()
	if err != nil {
		f.ruleErr = f.source.mistakeInAttached(f.name)
		if mistake.From(err).File != "" {
			f.ruleErr = err
		}
		f.ruleErr = cmp.Or(f.ruleErr, l.Blame(offset, utf8.RuneCountInString(text), err))
		return
	}
	f.rule = &written.rule
	f.world = written.rule.World()
	f.ruleCaveat = written.caveat()
	if !written.rule.Abilities().Automaton {
		_, f.markedStates = rules.CutMarks(written.name())
	}
}

// setRuleUnlessComment is setRule for a line that may be only a comment, as "#revised" is and
// "#r23/36" is not. If it holds no rule, it is passed over.
func (f *fileRule) setRuleUnlessComment(l line, offset int) {
	read := fileRule{odd: f.odd}
	read.setRule(l, offset)
	switch {
	case read.ruleErr == nil:
		read.source = f.source
		*f = read
	case !f.hasRule():
		f.ruleCaveat = fmt.Sprintf(
			"line %d of the pattern, %s, is read as a comment, since it holds no rule that can be run",
			l.Number, mistake.QuoteEscaped(string(l.Text)))
	}
}

// ruleLine reads a line of Life 1.05 or macrocell that starts with #R or #r.
func (f *fileRule) ruleLine(l line) {
	offset, spaced := l.Tagged("#R")
	switch {
	case offset == len(l.Text):
	case spaced:
		f.setRule(l, offset)
	case l.StartsWith("#R"):
		f.setRuleUnlessComment(l, offset)
	}
}

// setGeneration notes the generation, in digits, at which the file was saved.
func (f *fileRule) setGeneration(digits []byte) {
	f.odd = len(digits) > 0 && digits[len(digits)-1]%2 == 1
}

// state turns a state above 1 in the file into one of the rule.
func (f *fileRule) state(state int) (uint8, error) {
	switch {
	case state == rules.WallInFile && f.markedStates > 0:
		f.walls = true
		return rules.Wall, nil
	case state < f.markedStates:
		return uint8(state % 2), nil
	case f.rule != nil && state >= f.rule.States() && !f.rule.Abilities().Continuous:
		highest := max(f.rule.States(), f.markedStates) - 1
		hint := "in RLE, dead and live cells are b and o, in lower case"
		if f.rule.Abilities().Automaton {
			hint = "check that this is the rule that the pattern was made for"
		}
		return 0, mistake.Newf("this cell is in state %d, but the rule has only states 0 to %d", state, highest).
			Try("%s", cmp.Or(f.source.caveat(f.name), hint))
	case state > 255:
		return 0, mistake.Newf("this cell is in state %d", state).Try("the highest state is 255")
	}
	return uint8(state), nil
}

// describe returns p with the file's rule.
func (f *fileRule) describe(p Pattern) Pattern {
	p.rule, p.ruleErr = f.rule, f.ruleErr
	p.ruleCaveat = f.ruleCaveat
	if f.ruleErr == nil {
		p.ruleCaveat = cmp.Or(f.source.caveat(f.name), f.ruleCaveat)
	}
	if f.odd && f.rule != nil && f.rule.Alternates() {
		// Generations count from 0 here, so the two halves of the rule change places.
		name, _, _ := strings.Cut(f.rule.String(), ":")
		parsed, _ := rules.Parse(name) // a rule's own spelling always reads back
		swapped, _ := life.ParseRule(parsed.FromOdd())
		swapped, _ = swapped.In(f.world)
		p.rule = &swapped
	}
	if f.rule != nil && f.rule.Abilities().Continuous {
		p.cells = life.Snapshot(quadtree.Tree(p.cells).StatesAsValues())
	}
	if f.walls {
		return p.walled()
	}
	return p
}
