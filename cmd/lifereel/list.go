package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/palette"
	"github.com/lifereel/lifereel/sonify"
)

// catalogues are what list can show. The first column of each is a name that a scene can use.
var catalogues = []struct {
	name string
	rows func() [][]string
}{
	{"patterns", listPatterns}, {"palettes", listPalettes}, {"rules", listRules},
	{"scales", listScales}, {"instruments", listInstruments}, {"scenes", listScenes},
}

func newListCommand() *cobra.Command {
	var names []string
	for _, c := range catalogues {
		names = append(names, c.name)
	}
	return &cobra.Command{
		Use: "list " + strings.Join(names, "|"),
		Long: "Show what is built in. The rules are a selection: most names in use on\n" +
			"LifeWiki, such as LeapLife, work too.",
		Short:     "Show what is built in",
		Example:   "  lifereel list patterns\n  lifereel list palettes",
		ValidArgs: names,
		Args:      oneArgument("of "+suggest.Or(names), "patterns"),
		RunE: func(_ *cobra.Command, args []string) error {
			wanted := strings.ToLower(args[0])
			for _, c := range catalogues {
				if c.name == wanted || c.name == wanted+"s" {
					return printTable(os.Stdout, c.rows())
				}
			}
			hint := suggest.Hint(args[0], names, "try "+suggest.Or(names))
			return mistake.New("cannot list "+mistake.Quote(args[0]), hint)
		},
	}
}

func listPatterns() (rows [][]string) {
	for _, e := range pattern.Library() {
		rows = append(rows, []string{e.Name, e.Kind, e.Description + " (" + e.Discoverer + ")"})
	}
	return rows
}

func listPalettes() (rows [][]string) {
	for _, p := range palette.All() {
		ground := "dark"
		if p.Paper {
			ground = "paper"
		}
		if p.ColorBlindSafe {
			ground += ", colour-blind safe"
		}
		rows = append(rows, []string{p.Name, ground, p.Description})
	}
	return rows
}

func listRules() (rows [][]string) {
	for _, r := range life.NamedRules() {
		rows = append(rows, []string{r.Name, r.Notation, r.Description})
	}
	return rows
}

func listScales() (rows [][]string) {
	for _, scale := range sonify.Scales() {
		var notes []string
		for _, step := range scale.Semitones {
			notes = append(notes, strings.TrimSuffix(sonify.Note(60+step).String(), "4"))
		}
		rows = append(rows, []string{scale.Name, strings.Join(notes, " ")})
	}
	return rows
}

func listInstruments() (rows [][]string) {
	for program := range sonify.Instrument(128) {
		rows = append(rows, []string{program.String(), fmt.Sprint("program ", int(program)+1)})
	}
	drums := sonify.Drums()
	for _, note := range slices.Sorted(maps.Keys(drums)) {
		rows = append(rows, []string{drums[note], fmt.Sprint("drum ", int(note))})
	}
	return rows
}

func listScenes() (rows [][]string) {
	for _, s := range gallery.All() {
		rows = append(rows, []string{s.Name, "for " + s.Audience, s.Description})
	}
	return rows
}
