package rulefile

import (
	"encoding/json"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// changesHeading starts a section that only lifereel reads.
const changesHeading = "@CHANGES"

// OfChanges returns the text of a rule file from which [Read] makes the rule of some changes.
func OfChanges(c automaton.Changes) string {
	text, _ := json.Marshal(c) // it holds nothing that JSON cannot
	return "@RULE " + c.Name + "\n" + changesHeading + "\n" + string(text) + "\n"
}

func readChanges(section []byte) (*automaton.Automaton, error) {
	var c automaton.Changes
	if err := json.Unmarshal(section, &c); err != nil {
		return nil, err
	}
	return c.Automaton()
}
