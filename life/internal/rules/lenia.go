package rules

import (
	"sync"

	"github.com/lifereel/lifereel/internal/life/lenia"
)

// Lenia is a continuous rule.
type Lenia struct {
	lenia.Rule
	// Tables makes them once.
	Tables func() *lenia.Tables
}

func parseLenia(text string) (*Rule, error) {
	rule, err := lenia.Parse(text)
	if err != nil {
		return nil, err
	}
	return &Rule{Name: rule.String(), States: 2, Lenia: &Lenia{rule, sync.OnceValue(rule.Tables)}}, nil
}
