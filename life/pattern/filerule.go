package pattern

import (
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// fileRule is the rule that a file names, if any.
type fileRule struct {
	rule    *life.Rule
	ruleErr error
	world   life.World
}

// setRule reads the rule that starts at an offset into a line.
func (f *fileRule) setRule(l line, offset int) {
	text := strings.TrimRight(strings.TrimSpace(string(l.text[offset:])), ", ")
	rule, err := life.ParseRule(text)
	// A rule runs to the next blank, and a remark may follow; but names can have blanks in them.
	if word, _, more := strings.Cut(text, " "); err != nil && more {
		if first, firstErr := life.ParseRule(strings.TrimRight(word, ",")); firstErr == nil {
			rule, err = first, nil
		}
	}
	if err != nil {
		*f = fileRule{ruleErr: l.blame(offset, len(text), err)}
		return
	}
	*f = fileRule{rule: &rule, world: rule.World()}
}

// state checks a state above 1 against the rule.
func (f *fileRule) state(state int) (uint8, error) {
	switch {
	case f.rule != nil && state >= f.rule.States():
		return 0, mistake.Newf("this letter is state %d, but the rule %v has only states 0 to %d", state, f.rule, f.rule.States()-1).
			Try("dead and live cells are b and o, in lower case")
	case state > 255:
		return 0, mistake.Newf("these letters are state %d", state).Try("the highest state is 255")
	}
	return uint8(state), nil
}

// describe returns p with the file's rule.
func (f *fileRule) describe(p Pattern) Pattern {
	p.rule, p.ruleErr = f.rule, f.ruleErr
	return p
}
