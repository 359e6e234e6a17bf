package rules

import (
	"errors"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// ErrNotBuiltIn matches the error for a name that a rule file could have, and that no rule here has.
var ErrNotBuiltIn = errors.New("the rule is not built in")

// notBuiltIn is a mistake that matches ErrNotBuiltIn.
type notBuiltIn struct{ *mistake.Mistake }

func (e notBuiltIn) Unwrap() []error { return []error{e.Mistake, ErrNotBuiltIn} }

// fileName matches what can come before ".rule", and cannot lead out of a folder.
var fileName = lazyregexp.New(`^[^/\\:,.\x00-\x1f][^/\\:,\x00-\x1f]{0,199}$`)

// CouldNameFile reports whether a rule file could have some text as its name.
func CouldNameFile(text string) bool { return fileName.MatchString(text) }

// unknownName returns the error for text that is in no notation, and names no rule that can be run.
func unknownName(text string, m *mistake.Mistake) error {
	if !CouldNameFile(text) {
		return m
	}
	return notBuiltIn{m}
}
