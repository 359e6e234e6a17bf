package life

import "github.com/lifereel/lifereel/life/internal/rules"

// NamedRule is a rule that [ParseRule] knows by name.
type NamedRule struct{ Name, Notation, Description string }

// NamedRules returns a selection of the rules that have names. [ParseRule] also knows several
// hundred other names that are in use on LifeWiki.
func NamedRules() []NamedRule {
	named := make([]NamedRule, len(rules.Listed))
	for i, listed := range rules.Listed {
		named[i] = NamedRule(listed)
	}
	return named
}
