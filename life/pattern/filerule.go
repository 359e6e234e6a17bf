package pattern

import (
	"regexp"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// fileRule is the rule that a file names, if any.
type fileRule struct {
	rule    *life.Rule
	ruleErr error
	world   life.World
	// markedStates is how many states a History or Super rule has, and otherwise 0.
	markedStates int
	walls        bool // a cell was in state 6 of such a rule
	odd          bool // the file was saved at an odd generation
}

var markedUp = regexp.MustCompile(`(?i)(History|Super) *(:|$)`)

// setRule reads the rule that starts at an offset into a line.
func (f *fileRule) setRule(l line, offset int) {
	text := strings.TrimRight(strings.TrimSpace(string(l.text[offset:])), ", ")
	rule, err := life.ParseRule(text)
	// A rule runs to the next blank, and a remark may follow; but names can have blanks in them.
	if word, _, more := strings.Cut(text, " "); err != nil && more {
		if first, firstErr := life.ParseRule(strings.TrimRight(word, ",")); firstErr == nil {
			text, rule, err = strings.TrimRight(word, ","), first, nil
		}
	}
	if err != nil {
		*f = fileRule{ruleErr: l.blame(offset, len(text), err)}
		return
	}
	*f = fileRule{rule: &rule, world: rule.World(), odd: f.odd}
	if m := markedUp.FindStringSubmatch(text); m != nil {
		f.markedStates = map[string]int{"history": 7, "super": 26}[strings.ToLower(m[1])]
	}
}

// setGeneration notes the generation, in digits, at which the file was saved.
func (f *fileRule) setGeneration(digits []byte) {
	f.odd = len(digits) > 0 && digits[len(digits)-1]%2 == 1
}

// state turns a state above 1 in the file into one of the rule.
func (f *fileRule) state(state int) (uint8, error) {
	const wall = 6
	switch {
	case state < f.markedStates:
		f.walls = f.walls || state == wall
		return uint8(state % 2), nil
	case f.rule != nil && state >= f.rule.States():
		return 0, mistake.Newf("this cell is in state %d, but the rule has only states 0 to %d", state, max(f.rule.States(), f.markedStates)-1).
			Try("in RLE, dead and live cells are b and o, in lower case")
	case state > 255:
		return 0, mistake.Newf("this cell is in state %d", state).Try("the highest state is 255")
	}
	return uint8(state), nil
}

// describe returns p with the file's rule.
func (f *fileRule) describe(p Pattern) Pattern {
	p.rule, p.ruleErr = f.rule, f.ruleErr
	if f.walls {
		p.caveat = "its walls (state 6 of a History or Super rule) are read as empty cells, so what reaches them will live on"
	}
	if f.odd && f.rule != nil && f.rule.Alternates() {
		// Generations count from 0 here, so the two halves of the rule change places.
		name, _, _ := strings.Cut(f.rule.String(), ":")
		parsed, _ := rules.Parse(name) // a rule's own spelling always reads back
		swapped, _ := life.ParseRule(parsed.FromOdd())
		swapped, _ = swapped.In(f.world)
		p.rule = &swapped
	}
	return p
}
