package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strings"
	"text/tabwriter"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
)

// counted returns "1 frame" or "2 frames".
func counted(n any, noun string) string {
	if fmt.Sprint(n) != "1" {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func duration(seconds *big.Rat) string {
	minutes := bigint.Div(bigint.Floor(seconds), bigint.Of(60))
	if minutes.Sign() == 0 {
		return units.Decimal(seconds) + " s"
	}
	return fmt.Sprintf("%v min %s s", minutes, units.Decimal(new(big.Rat).Sub(seconds, bigint.Scaled(bigint.Rat(minutes), 60))))
}

// printTable writes rows in columns.
func printTable(w io.Writer, rows [][]string) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		if _, err := fmt.Fprintln(table, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
