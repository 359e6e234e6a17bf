package pattern

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// ruleSource has the rules that are not built in. The zero ruleSource has none.
type ruleSource struct {
	attached []*attachedRule
	find     func(name string) (life.Rule, error) // may be nil
}

// attachedRule is a rule file that follows the cells in a pattern's file.
type attachedRule struct {
	name    string
	heading line
	text    []byte
	// rule and err are set once the pattern has asked for the rule.
	rule *life.Rule
	err  error
}

const ruleTag = "@RULE"

// cutAttachedRules splits a file's text at the first rule file in it, unless nothing comes before that.
func cutAttachedRules(text []byte) (cells []byte, attached []*attachedRule) {
	const most = 100
	cells = text
	if !bytes.Contains(text, []byte(ruleTag)) {
		return cells, nil
	}
	rest := text
	for l := range textfile.Lines(text) {
		if offset, spaced := l.Tagged(ruleTag); spaced && l.StartsWith(ruleTag) && len(attached) < most {
			above := &cells
			if len(attached) > 0 {
				above = &attached[len(attached)-1].text
			}
			*above = (*above)[:len(*above)-len(rest)]
			name, _, _ := strings.Cut(string(l.Text[offset:]), "#")
			attached = append(attached, &attachedRule{name: strings.TrimSpace(name), heading: l, text: rest})
		}
		rest = rest[min(len(l.Raw)+1, len(rest)):]
	}
	if firstData(cells) == nil {
		return text, nil
	}
	return cells, attached
}

// read numbers lines, in mistakes and caveats, as the pattern's file does.
func (a *attachedRule) read() (life.Rule, error) {
	if a.rule == nil {
		linesAbove := strings.NewReader(strings.Repeat("\n", a.heading.Number-1))
		rule, err := life.ReadRule(io.MultiReader(linesAbove, bytes.NewReader(a.text)), a.name)
		a.rule = &rule
		if err != nil {
			m := mistake.From(err)
			m.Line = max(m.Line, a.heading.Number)
			a.err = m
		}
	}
	return *a.rule, a.err
}

// attachedNamed prefers the closest spelling. It returns nil if there is no such rule.
func (s ruleSource) attachedNamed(name string) *attachedRule {
	var alike *attachedRule
	for _, a := range s.attached {
		if a.name == name {
			return a
		}
		if alike == nil && suggest.Fold(a.name) == suggest.Fold(name) {
			alike = a
		}
	}
	return alike
}

// lookUp returns a rule that is not built in. missing is the error for one that is nowhere.
func (s ruleSource) lookUp(name string, missing error) (rule life.Rule, err error) {
	if a := s.attachedNamed(name); a != nil {
		return a.read()
	}
	err = missing
	if s.find != nil {
		rule, err = s.find(name)
	}
	if err != nil && mistake.From(err).File == "" && len(s.attached) > 0 {
		a := s.attached[0]
		err = mistake.Newf("the pattern's rule is %s, but the one on line %d is %s",
			mistake.Quote(name), a.heading.Number, mistake.Quote(a.name)).Try("give both the same name")
	}
	return rule, err
}

// mistakeInAttached returns the error of an attached rule that was asked for by a name, if it has one.
func (s ruleSource) mistakeInAttached(name string) error {
	if a := s.attachedNamed(name); a != nil {
		return a.err
	}
	return nil
}

// caveat says that an attached rule is not the one that runs, or is empty. name is what the pattern calls its rule.
func (s ruleSource) caveat(name string) string {
	if len(s.attached) == 0 {
		return ""
	}
	a := s.attachedNamed(name)
	reason := "a built-in rule has that name; rename it, there and in the header, to run it"
	switch {
	case a == nil:
		a = s.attached[0]
		reason = "the pattern's header does not name it"
	case a.rule != nil, a.isSavedBuiltIn():
		return ""
	}
	return fmt.Sprintf("the rule %s on line %d of the pattern is passed over, since %s",
		mistake.QuoteEscaped(a.name), a.heading.Number, reason)
}

// isSavedBuiltIn reports whether the rule is the file that lifereel saves for the built-in rule of its name.
func (a *attachedRule) isSavedBuiltIn() bool {
	builtIn, err := rules.ParseNamed(a.name)
	if err != nil || builtIn.Automaton == nil || builtIn.Automaton.File == nil {
		return false
	}
	return slices.Equal(strings.Fields(builtIn.Automaton.File()), strings.Fields(string(a.text)))
}
