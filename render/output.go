package render

import (
	"fmt"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/units"
)

// Output is one file, or one numbered sequence of them. What does not apply to it is 0, and so are its Bytes,
// Notes and the figures of its pens before it is written.
type Output struct {
	File          string // a sequence's still has its mark, such as %04d
	Format        string // such as "gif" or "midi"
	Bytes         int64
	Width, Height int
	Frames        int
	Kept          int // frames of a resumed sequence that were already there
	Rows          int // of a table
	Notes         int
	Seconds       float64
	// An SVG or a PDF with pens has Lifts strokes, whose lengths add up to InkMM millimetres. TravelMM is how far the
	// pens go in the air, from each stroke to the next of the same pen.
	InkMM, TravelMM float64
	Lifts           int
	// Description says all that in words, for people. The wording may change.
	Description string
}

func newOutput(r output.Result, details []string) Output {
	out := Output{
		File:        r.Output.Path,
		Format:      r.Output.Format.Name,
		Bytes:       r.Bytes,
		Width:       r.Size.X,
		Height:      r.Size.Y,
		Frames:      r.Frames,
		Kept:        r.Kept,
		Rows:        r.Rows,
		Notes:       r.Notes,
		InkMM:       r.Plot.Ink,
		TravelMM:    r.Plot.Travel,
		Lifts:       r.Plot.Lifts,
		Description: strings.Join(details, ", "),
	}
	if r.Seconds != nil {
		out.Seconds = bigint.Float(r.Seconds)
	}
	return out
}

func expectedOutput(r output.Result) Output { return newOutput(r, describe(r)) }

func writtenOutput(r output.Result) Output {
	details := describe(r)
	if r.Music != nil {
		details = append(details, units.Counted(r.Notes, "note"))
		if !r.Output.Audible && r.Music.Meter.Unit != quarterNote {
			details = append(details, describeTempo(r.Music))
		}
	}
	if plot := r.Plot; plot.Lifts > 0 {
		details = append(details, describeMillimetres(plot.Ink)+" of ink",
			describeMillimetres(plot.Travel)+" of travel",
			units.Counted(plot.Lifts, "lift"))
	}
	return newOutput(r, append(details, units.FileSize(r.Bytes)))
}

func describeMillimetres(length float64) string {
	if length < 1000 {
		return fmt.Sprintf("%.0f mm", length)
	}
	return fmt.Sprintf("%.1f m", length/1000)
}

// describe returns what is known of an output before it is written.
func describe(r output.Result) (details []string) {
	if r.Size.X > 0 {
		details = append(details, fmt.Sprintf("%dx%d", r.Size.X, r.Size.Y))
	}
	switch {
	case r.Variations > 0:
		details = append(details, units.Counted(r.Variations, "variation"))
	case r.Output.Page != nil:
		details = append(details, "interactive")
	case r.Output.Pages:
		details = append(details, units.Counted(r.Frames, "page"))
	case r.Part != nil:
		details = append(details, fmt.Sprintf("frames %d to %d", r.Part.First, r.Part.End-1))
	case r.Output.Animated():
		details = append(details, units.Counted(r.Frames, "frame"))
	case r.Sheet > 0:
		details = append(details, units.Counted(r.Sheet, "generation"))
	case r.Rows > 0:
		details = append(details, units.Counted(r.Rows, "row"))
	case r.Music != nil:
		details = append(details, units.Counted(len(r.Music.Tracks), "track"))
	}
	if r.Kept > 0 {
		details = append(details, fmt.Sprint(r.Kept, " kept"))
	}
	if r.Seconds != nil {
		details = append(details, describeSeconds(r.Seconds))
	}
	if r.Generation != nil {
		details = append(details, fmt.Sprint("generation ", r.Generation))
	}
	return details
}
