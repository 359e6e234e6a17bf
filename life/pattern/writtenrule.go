package pattern

import (
	"fmt"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// writtenRule is a rule as a file has it. Golly reads only as far as the first blank, so a remark may
// follow; LifeViewer reads on, so a name may have blanks in it.
type writtenRule struct {
	rule life.Rule
	text string // the part that gave the rule
	// ignored holds the words after text, unless they are marked as a remark and so are no part of a rule.
	ignored string
}

// markedRemark matches a bracket, a comment sign or a further key, and all that follows it.
var markedRemark = lazyregexp.New(`,?\s+(?:[(\[#;]|//|--|\w+\s*=).*`)

func readWrittenRule(text string) (writtenRule, error) {
	rule, err := life.ParseRule(text)
	if err == nil {
		return writtenRule{rule: rule, text: text}, nil
	}
	text = markedRemark.ReplaceAllString(text, "")
	rule, err = life.ParseRule(text)
	if err == nil {
		return writtenRule{rule: rule, text: text}, nil
	}
	text = strings.Join(strings.Fields(text), " ")
	first, _, _ := strings.Cut(text, " ")
	names := rules.NamesStartingWith(first)
	head, rest := cutRule(text, names)
	rule, headErr := life.ParseRule(head)
	if headErr != nil || isSlip(head, rest, names) {
		return writtenRule{}, err
	}
	return writtenRule{rule: rule, text: head, ignored: rest}, nil
}

// findWrittenRule reads a rule that is not built in, whose name ends at the first blank. If the fault is not in
// the name, it returns the error that reading a built-in rule gave.
func findWrittenRule(text string, source ruleSource, builtInErr error) (writtenRule, error) {
	text = strings.Join(strings.Fields(markedRemark.ReplaceAllString(text, "")), " ")
	head, rest := cutRule(text, nil)
	if strings.Contains(text, ":") && strings.Trim(rest, "0123456789,+-* ") == "" {
		head, rest = text, "" // the blanks are within the world
	}
	asked := false
	rule, err := life.ParseRuleWith(head, func(name string) (life.Rule, error) {
		asked = true
		return source.lookUp(name, builtInErr)
	})
	if !asked {
		return writtenRule{}, builtInErr
	}
	return writtenRule{rule: rule, text: head, ignored: rest}, err
}

// cutRule splits words after the longest of some names that they start with, or else after the first.
func cutRule(text string, names []string) (head, rest string) {
	end := 0
	for _, name := range names {
		if len(name) > len(text) || !strings.EqualFold(text[:len(name)], name) {
			continue
		}
		suffix, _, _ := strings.Cut(text[len(name):], " ")
		base, _ := rules.CutMarks(strings.TrimRight(withoutWorld(name+suffix), ","))
		if base == name {
			end = max(end, len(name))
		}
	}
	suffix, rest, _ := strings.Cut(text[end:], " ")
	return strings.TrimRight(text[:end]+suffix, ","), rest
}

// isSlip reports whether the words after a name are nearly those of a longer name that can be run, as
// in "Life without Deth", and so are not a remark.
func isSlip(head, rest string, names []string) bool {
	var endings []string
	for _, name := range names {
		ending, longer := strings.CutPrefix(strings.ToLower(name), strings.ToLower(head)+" ")
		if _, err := life.ParseRule(name); longer && err == nil {
			endings = append(endings, ending)
		}
	}
	return suggest.Nearest(withoutWorld(rest), endings) != ""
}

func withoutWorld(text string) string {
	name, _, _ := strings.Cut(text, ":")
	return strings.TrimSpace(name)
}

// name returns the rule's name or notation, as it was written.
func (w writtenRule) name() string { return withoutWorld(w.text) }

// caveat says why the rule may not be the one that was meant, or is empty.
func (w writtenRule) caveat() string {
	var doubts []string
	if w.ignored != "" {
		doubts = append(doubts, mistake.QuoteEscaped(w.ignored)+" after it is read as a remark")
	}
	if other := rules.InLifeViewer(w.name()); other != "" {
		doubts = append(doubts, "LifeWiki's viewer gives that name to "+other)
	}
	if doubts == nil {
		return ""
	}
	return fmt.Sprintf("the pattern's rule %s runs as %v; %s",
		mistake.QuoteEscaped(w.text), w.rule, strings.Join(doubts, ", and "))
}
