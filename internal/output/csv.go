package output

import (
	"cmp"
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// csvSink is a table with a row for each panel and generation.
type csvSink struct{ *fileSink }

func openCSV(_ context.Context, base *fileSink) (Sink, error) { return &csvSink{base}, nil }

func (s *csvSink) Listen(ctx context.Context, runs []*replay.Cursor, progress replay.Progress) error {
	table := csv.NewWriter(s.file)
	header := slices.Concat(replay.FigureNames[:], []string{"x", "y", "width", "height"})
	if s.work.Panels != nil {
		header = slices.Insert(header, 0, "panel")
	}
	if err := table.Write(header); err != nil {
		return err
	}
	done, total := 0, s.work.rows()
	for panel, run := range runs {
		for g := s.work.Clock.From; g.Cmp(s.work.Clock.To) <= 0; g = bigint.Plus(g, 1) {
			progress.Tell("counting", done, total)
			done++
			tally, cells, err := replay.Count(ctx, run, g, true)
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

func (s *csvSink) row(panel int, tally replay.Tally, bounds life.Rect) (row []string) {
	if s.work.Panels != nil {
		row = append(row, asCellText(cmp.Or(s.work.Panels[panel], strconv.Itoa(panel+1))))
	}
	for _, figure := range tally {
		row = append(row, figure.String())
	}
	if bounds.Empty() {
		return append(row, "", "", "0", "0")
	}
	return append(row, bounds.X.String(), bounds.Y.String(), bounds.Width.String(), bounds.Height.String())
}

// asCellText keeps a spreadsheet from taking text for a formula.
func asCellText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
