package output

import (
	"cmp"
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// csvSink is a table with a row for each shot, panel and generation.
type csvSink struct {
	*fileSink
	table     *csv.Writer
	states    []replay.Figure // of all the panels
	hasPanels bool
	hasMass   bool
	progress  func()
}

func openCSV(_ context.Context, base *fileSink) (Sink, error) {
	hasPanels := slices.ContainsFunc(base.work.Shots, func(shot Shot) bool { return shot.Panels != nil })
	return &csvSink{fileSink: base, table: csv.NewWriter(base.file), hasPanels: hasPanels}, nil
}

func (s *csvSink) Listen(ctx context.Context, runs []*replay.Cursor, progress replay.Progress) error {
	s.findStates(runs)
	if err := s.table.Write(s.header()); err != nil {
		return err
	}
	done, total := 0, s.work.rows()
	s.progress = func() {
		progress.Tell("counting", done, total)
		done++
	}
	for i, shot := range s.work.Shots {
		for panel, run := range shot.Runs(runs) {
			if err := s.writeRun(ctx, s.namesOf(shot, panel), run, s.work.Time.Clocks[i]); err != nil {
				return err
			}
		}
	}
	s.table.Flush()
	return s.table.Error()
}

func (s *csvSink) findStates(runs []*replay.Cursor) {
	for _, shot := range s.work.Shots {
		for _, run := range shot.Runs(runs) {
			s.hasMass = s.hasMass || run.Rule().Abilities().Continuous
			for _, figure := range stateFigures(run.Rule()) {
				if !slices.Contains(s.states, figure) {
					s.states = append(s.states, figure)
				}
			}
		}
	}
}

// namesOf returns the cells that start each row of a panel.
func (s *csvSink) namesOf(shot Shot, panel int) (names []string) {
	if s.work.HasShots {
		names = append(names, asCellText(shot.Name))
	}
	title := ""
	if shot.Panels != nil {
		title = shot.Panels[panel]
	}
	if s.hasPanels {
		names = append(names, asCellText(cmp.Or(title, strconv.Itoa(panel+1))))
	}
	return names
}

func (s *csvSink) writeRun(ctx context.Context, names []string, run *replay.Cursor, clock *timeline.Clock) error {
	defer run.Rest()
	counter := replay.NewCounter(run.Rule(), slices.Concat(replay.CommonFigures, stateFigures(run.Rule()))...)
	for g := clock.From; g.Cmp(clock.To) <= 0; g = bigint.Plus(g, 1) {
		s.progress()
		tally, cells, err := counter.Count(ctx, run, g)
		if err != nil {
			return err
		}
		if err := s.table.Write(s.row(names, tally, cells)); err != nil {
			return err
		}
	}
	return nil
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
	if s.work.HasShots {
		names = append(names, "shot")
	}
	if s.hasPanels {
		names = append(names, "panel")
	}
	names = append(names, replay.CommonNames()...)
	names = append(names, "x", "y", "width", "height")
	if s.hasMass {
		names = append(names, replay.Mass.Name())
	}
	for _, figure := range s.states {
		name := asCellText(figure.Name())
		for slices.Contains(names, name) {
			name = "state " + name
		}
		names = append(names, name)
	}
	return names
}

func (s *csvSink) row(names []string, tally replay.Tally, cells life.Snapshot) []string {
	bounds := cells.Bounds()
	row := appendFigures(slices.Clone(names), tally, replay.CommonFigures)
	if bounds.Empty() {
		row = append(row, "", "", "0", "0")
	} else {
		row = append(row, bounds.X.String(), bounds.Y.String(), bounds.Width.String(), bounds.Height.String())
	}
	if s.hasMass {
		row = append(row, strconv.FormatFloat(quadtree.Tree(cells).Mass(), 'f', 4, 64))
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
