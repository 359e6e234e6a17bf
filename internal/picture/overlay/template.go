package overlay

import (
	"math/big"
	"slices"
	"strings"
)

// Measure is a figure that changes as a pattern runs.
type Measure int

// The measures.
const (
	Generation Measure = iota
	Population
	Births
	Deaths
)

// MeasureNames has the name of each measure.
var MeasureNames = [...]string{Generation: "generation", Population: "population", Births: "births", Deaths: "deaths"}

// Tally is the measures of one generation. One that nothing shows may be nil.
type Tally [len(MeasureNames)]*big.Int

// Template is text with live figures in it. Its words are never searched for placeholders, so a title
// that has braces stays as it is.
type Template []Part

// Part is some words, or a live figure if there are none.
type Part struct {
	Words   string
	Measure Measure
}

// Fill returns the text with a tally's figures. A question mark stands for one that the tally lacks.
func (t Template) Fill(tally Tally) string {
	var text strings.Builder
	for _, part := range t {
		switch {
		case part.Words != "":
			text.WriteString(part.Words)
		case tally[part.Measure] == nil:
			text.WriteByte('?')
		default:
			text.WriteString(tally[part.Measure].String())
		}
	}
	return text.String()
}

// Uses reports whether the overlay shows a measure.
func (o *Overlay) Uses(m Measure) bool {
	return slices.Contains(o.Series, m) || slices.Contains(o.Text, Part{Measure: m})
}
