package rulefile

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// changesHeading starts a section that only lifereel reads. Saved patterns hold it, so its form never changes:
//
//	neighborhood vonNeumann
//	seed 1
//	state 0 #14110f empty
//	state 1 none tree
//	state 2 #ffd23f fire
//	from 1 to 2 near 2:1,2,3,4 chance 9/10
//
// A state has its colour, or none, and then any name. Each near has a state, and the counts of it that will do.
const changesHeading = "@CHANGES"

// OfChanges returns the text of a rule file from which [Read] makes the rule of some changes. If they have no name,
// it makes one from what they are.
func OfChanges(c automaton.Changes) string {
	var section strings.Builder
	fmt.Fprintln(&section, "neighborhood", shapeName(c.Neighbourhood))
	fmt.Fprintln(&section, "seed", c.Seed)
	for i, state := range c.States {
		fmt.Fprintln(&section, stateLine(i, state))
	}
	for _, change := range c.List {
		fmt.Fprintln(&section, changeLine(change))
	}
	name := cmp.Or(plainName(c.Name), fmt.Sprintf("Changes-%08x", crc32.ChecksumIEEE([]byte(section.String()))))
	return ruleHeading + " " + name + "\n" + changesHeading + "\n" + section.String()
}

func shapeName(neighbourhood automaton.Neighbourhood) string {
	i := slices.IndexFunc(shapes, func(s shape) bool { return s.neighbourhood == neighbourhood })
	return shapes[i].name
}

func stateLine(number int, state automaton.State) string {
	colour := noColour
	if c := state.Color; c.A != 0 {
		colour = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	line := fmt.Sprint("state ", number, " ", colour, " ", state.Name)
	return strings.Join(strings.Fields(line), " ")
}

func changeLine(change automaton.Change) string {
	var line strings.Builder
	fmt.Fprint(&line, "from ", change.From, " to ", change.To)
	for _, condition := range change.Near {
		fmt.Fprint(&line, " near ", condition.State, ":", withCommas(condition.Counts))
	}
	if change.Chance != nil {
		fmt.Fprint(&line, " chance ", change.Chance.RatString())
	}
	return line.String()
}

func withCommas[T any](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, ",")
}

// Compile is [automaton.Changes.Automaton], with a File. That is a table for Golly, unless the rule has chances or
// its table would be too large. Then it keeps its changes.
func Compile(c automaton.Changes) (*automaton.Automaton, error) {
	a, err := c.Automaton()
	if err != nil {
		return nil, err
	}
	a.File = func() string {
		named := c
		named.Name = a.Name
		if !a.Random() {
			if table, ok := tableOfChanges(named); ok {
				return table.String()
			}
		}
		return OfChanges(named)
	}
	return a, nil
}

// HoldsChanges reports whether the text of an automaton's File is of the kind that only lifereel can run.
func HoldsChanges(text string) bool {
	_, rest, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(rest, changesHeading+"\n")
}
