package output

import (
	"cmp"
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// csvSink is a table with a row for each panel and generation.
type csvSink struct {
	*fileSink
	states []replay.Figure // of all the panels
}

func openCSV(_ context.Context, base *fileSink) (Sink, error) { return &csvSink{fileSink: base}, nil }

func (s *csvSink) Listen(ctx context.Context, runs []*replay.Cursor, progress replay.Progress) error {
	for _, run := range runs {
		for _, figure := range stateFigures(run.Rule()) {
			if !slices.Contains(s.states, figure) {
				s.states = append(s.states, figure)
			}
		}
	}
	table := csv.NewWriter(s.file)
	if err := table.Write(s.header()); err != nil {
		return err
	}
	done, total := 0, s.work.rows()
	for panel, run := range runs {
		counter := replay.NewCounter(run.Rule(), slices.Concat(replay.CommonFigures, stateFigures(run.Rule()))...)
		for g := s.work.Clock.From; g.Cmp(s.work.Clock.To) <= 0; g = bigint.Plus(g, 1) {
			progress.Tell("counting", done, total)
			done++
			tally, cells, err := counter.Count(ctx, run, g)
			if err != nil {
				return err
			}
			if err := table.Write(s.row(panel, tally, cells.Bounds())); err != nil {
				return err
			}
		}
	}
	table.Flush()
	return table.Error()
}

// stateFigures returns those that have a column under a rule.
func stateFigures(rule life.Rule) (figures []replay.Figure) {
	if !rule.Abilities().Automaton {
		return nil
	}
	for _, group := range states.Of(rule) {
		figures = append(figures, replay.InState(group))
	}
	return figures
}

func (s *csvSink) header() (names []string) {
	if s.work.Panels != nil {
		names = append(names, "panel")
	}
	names = append(names, replay.CommonNames()...)
	names = append(names, "x", "y", "width", "height")
	for _, figure := range s.states {
		name := asCellText(figure.Name())
		for slices.Contains(names, name) {
			name = "state " + name
		}
		names = append(names, name)
	}
	return names
}

func (s *csvSink) row(panel int, tally replay.Tally, bounds life.Rect) (row []string) {
	if s.work.Panels != nil {
		row = append(row, asCellText(cmp.Or(s.work.Panels[panel], strconv.Itoa(panel+1))))
	}
	row = appendFigures(row, tally, replay.CommonFigures)
	if bounds.Empty() {
		row = append(row, "", "", "0", "0")
	} else {
		row = append(row, bounds.X.String(), bounds.Y.String(), bounds.Width.String(), bounds.Height.String())
	}
	return appendFigures(row, tally, s.states)
}

// appendFigures leaves a blank for any that the tally lacks.
func appendFigures(row []string, tally replay.Tally, figures []replay.Figure) []string {
	for _, figure := range figures {
		text := ""
		if value := tally[figure]; value != nil {
			text = value.String()
		}
		row = append(row, text)
	}
	return row
}

// asCellText keeps a spreadsheet from taking text for a formula.
func asCellText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
