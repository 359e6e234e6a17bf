package pattern

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// library.tsv has a line for each pattern: name, kind, rule (blank for Life), discoverer,
// description and cells. Saved scenes depend on the names and the cells, so they never change.
//
//go:embed library.tsv
var libraryTable string

// Entry describes a pattern of the library.
type Entry struct {
	Name        string
	Kind        string // such as "oscillator" or "gun"
	Discoverer  string
	Description string
	rule, cells string
}

var library = sync.OnceValue(func() []Entry {
	var entries []Entry
	for row := range strings.Lines(libraryTable) {
		f := strings.Split(strings.TrimSpace(row), "\t")
		entries = append(entries, Entry{
			Name: f[0], Kind: f[1], rule: f[2], Discoverer: f[3], Description: f[4], cells: f[5],
		})
	}
	return entries
})

// Library returns the built-in patterns, grouped by kind.
func Library() []Entry { return slices.Clone(library()) }

// Named returns a built-in pattern. Letter case, blanks and hyphens in the name do not matter.
func Named(name string) (Pattern, bool) {
	for _, e := range library() {
		if suggest.Fold(e.Name) == suggest.Fold(name) {
			p, err := parseRLE(fmt.Appendf(nil, "x = 0, y = 0, rule = %s\n%s", e.rule, e.cells), ruleSource{})
			p.placed = false // a creature's rule has a world, in whose corner a file with no size would lie
			return p, err == nil
		}
	}
	return Pattern{}, false
}
