// Package rulefile reads and writes Golly's rule files.
package rulefile

import (
	"bytes"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
)

// Read returns the rule in a file's cleaned text. name is for a file that gives none.
func Read(text []byte, name string) (*automaton.Automaton, error) {
	_, section, found := bytes.Cut(text, []byte("\n"+changesHeading+"\n"))
	if !found {
		return nil, mistake.Newf("the file of the rule %s has no changes", name)
	}
	return readChanges(section)
}
