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
	"cyclic":        compiledOnce(cyclic),
	"forestfire":    compiledOnce(forestFire),
	"epidemic":      compiledOnce(epidemic),
	"jvn29":         sync.OnceValue(jvn29),
	"nobili32":      sync.OnceValue(nobili32),
	"hutton32":      sync.OnceValue(hutton32),
}

func compiledOnce(changes func() automaton.Changes) func() *automaton.Automaton {
	return sync.OnceValue(func() *automaton.Automaton { return ruleOf(changes()) })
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

// InWords returns a rule's name as people write it, where Golly's spelling is another.
func InWords(name string) string {
	switch turns, isAnt := antNamed(name); {
	case turns == "RL":
		return "Langton's ant"
	case isAnt:
		return "Langton's ant " + string(turns)
	case name == "Langtons-Loops":
		return "Langton's loops"
	}
	return name
}

// ChangesOf returns the list of changes that defines a rule, if it is built in and has one.
func ChangesOf(name string) (changes automaton.Changes, ok bool) {
	rule := Named(name)
	if rule == nil {
		return changes, false
	}
	for _, list := range []automaton.Changes{wireWorldChanges(), cyclic(), forestFire(), epidemic()} {
		if rule.Name == list.Name {
			return list, true
		}
	}
	return changes, false
}
