// Package builtin has the automata that need no file.
//
// These names win over rule files, so a rule that has one of Golly's names must agree with Golly's on every block.
// Saved scenes depend on each rule's states, their names and its chances.
package builtin

import (
	"strings"
	"sync"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// byFoldedName makes each rule when it is first wanted.
var byFoldedName = map[string]func() *automaton.Automaton{
	"wireworld":     sync.OnceValue(wireWorld),
	"langtonsloops": sync.OnceValue(langtonsLoops),
	"cyclic":        sync.OnceValue(cyclic),
	"forestfire":    sync.OnceValue(forestFire),
	"epidemic":      sync.OnceValue(epidemic),
	"jvn29":         sync.OnceValue(jvn29),
	"nobili32":      sync.OnceValue(nobili32),
	"hutton32":      sync.OnceValue(hutton32),
}

// Named returns the automaton that has some name, or nil. Letter case, blanks and punctuation do not matter.
func Named(name string) *automaton.Automaton {
	if strings.EqualFold(name, "Forestfire") {
		return nil // as one word, it is LifeViewer's name for a two-state rule
	}
	if build, ok := byFoldedName[suggest.Fold(name)]; ok {
		return build()
	}
	if turns, ok := antNamed(name); ok {
		return turns.automaton()
	}
	return nil
}
