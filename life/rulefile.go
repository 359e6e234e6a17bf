package life

import (
	"errors"
	"io"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/life/internal/rules"
)

const maxRuleFileBytes = 32 << 20

// ReadRule reads one of Golly's rule files: a .rule, or a bare .table or .tree. The rule runs on the infinite plane.
// name is for a file that does not give one. The file may hold up to 32 MB.
//
// Colours and names that are kept in another file may follow the rule's text, from a new line: those of a .colors
// file, or a whole prefix-shared.rule. The rule's own come first.
func ReadRule(r io.Reader, name string) (Rule, error) {
	data, err := textfile.ReadAll(r, maxRuleFileBytes)
	if err != nil {
		return Rule{}, err
	}
	a, err := rulefile.Read(textfile.WithoutForumMarks(textfile.Clean(data)), name)
	if err != nil {
		return Rule{}, err
	}
	return Rule{parsed: rules.OfAutomaton(a)}, nil
}

// ErrUnknownRule matches, by [errors.Is], the error of [ParseRule] for a name that is not built in, and so may be
// that of a rule file. Such a name holds no slash.
var ErrUnknownRule = rules.ErrNotBuiltIn

// ParseRuleWith is [ParseRule], except that it asks find for a rule whose name is not built in. find gets the name
// without its world, and its rule is put in that world. A nil find knows no rule.
//
// A name such as "Maple" looks like a notation with a mistake in it. find is asked for that too, but its error is
// returned only if it is about a file.
func ParseRuleWith(text string, find func(name string) (Rule, error)) (Rule, error) {
	rule, err := ParseRule(text)
	name, suffix, _ := strings.Cut(text, ":")
	name = strings.TrimSpace(name)
	if err == nil || find == nil || !rules.CouldNameFile(name) {
		return rule, err
	}
	if _, nameErr := ParseRule(name); nameErr == nil {
		return rule, err
	}
	found, findErr := find(name)
	switch {
	case findErr == nil:
	case errors.Is(err, ErrUnknownRule), mistake.From(findErr).File != "":
		return Rule{}, findErr
	default:
		return Rule{}, err
	}
	conway, err := ParseRule(Rule{}.String() + ":" + suffix)
	if err != nil {
		return Rule{}, err
	}
	return found.In(conway.World())
}
