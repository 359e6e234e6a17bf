package overlay

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/replay"
)

// Template is text with live figures in it. Its words are never searched for placeholders, so a title
// that has braces stays as it is.
type Template []Part

// Part is some words, or a live figure if there are none.
type Part struct {
	Words  string
	Figure replay.Figure
}

// Fill returns the text with a tally's figures. A question mark stands for one that the tally lacks.
func (t Template) Fill(tally replay.Tally) string {
	var text strings.Builder
	for _, part := range t {
		switch {
		case part.Words != "":
			text.WriteString(part.Words)
		case tally[part.Figure] == nil:
			text.WriteByte('?')
		default:
			text.WriteString(tally[part.Figure].String())
		}
	}
	return text.String()
}

// Figures returns those that the overlay shows.
func (o *Overlay) Figures() []replay.Figure {
	figures := slices.Clone(o.Series)
	for _, part := range o.Text {
		if part.Words == "" {
			figures = append(figures, part.Figure)
		}
	}
	return figures
}
