package run

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
)

// tableRows returns how many rows of figures a CSV file has.
func (p *Plan) tableRows() *big.Int {
	return bigint.Mul(p.Clock.Generations(), bigint.Of(len(p.subjects)))
}

// writeTable writes a row of CSV for each panel and generation. An empty generation has no bounds.
func (p *Plan) writeTable(ctx context.Context, w io.Writer) error {
	table, header := csv.NewWriter(w), slices.Concat(replay.FigureNames[:], []string{"x", "y", "width", "height"})
	if p.Scene.Panels != nil {
		header = slices.Insert(header, 0, "panel")
	}
	err, done, total := table.Write(header), 0, int(p.tableRows().Int64())
	for i, s := range p.subjects {
		t := s.newTallier()
		t.changes = true
		for g := p.Clock.From; g.Cmp(p.Clock.To) <= 0 && err == nil; g, done = bigint.Plus(g, 1), done+1 {
			p.options.progress("counting", done, total)
			tally, cells, countErr := t.at(ctx, g)
			if countErr != nil {
				return countErr
			}
			var row []string
			if p.Scene.Panels != nil {
				row = append(row, asCellText(cmp.Or(s.Title, strconv.Itoa(i+1))))
			}
			for _, figure := range tally {
				row = append(row, figure.String())
			}
			if b := cells.Bounds(); b.Empty() {
				row = append(row, "", "", "0", "0")
			} else {
				row = append(row, b.X.String(), b.Y.String(), b.Width.String(), b.Height.String())
			}
			err = table.Write(row)
		}
	}
	table.Flush()
	return cmp.Or(err, table.Error())
}

// asCellText keeps a spreadsheet from taking text for a formula.
func asCellText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
