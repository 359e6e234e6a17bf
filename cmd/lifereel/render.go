package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
)

// written is one output, as --json reports it.
type written struct {
	File    string  `json:"file"`
	Format  string  `json:"format"`
	Bytes   int64   `json:"bytes"`
	Width   int     `json:"width,omitempty"`
	Height  int     `json:"height,omitempty"`
	Frames  int     `json:"frames,omitempty"`
	Kept    int     `json:"kept,omitempty"`
	Rows    int     `json:"rows,omitempty"`
	Notes   int     `json:"notes,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
}

func newRenderCommand() *cobra.Command {
	var flags sceneFlags
	var share shareFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "render SOURCE",
		Short: "Write a scene's pictures and music",
		Long:  "Write a scene's pictures and music.\n\n" + sourceHelp,
		Example: `  lifereel render acorn
  lifereel render piece.yaml --out-dir out
  lifereel render gun.rle -o gun.gif -o gun.mid --set style.palette=ocean
  lifereel render r-pentomino -o frames/%04d.png --set time.to=500
  lifereel render film.yaml --shard 3/8 --resume`,
		Args: oneArgument("source", "acorn"),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if flags.share, err = share.parse(command); err != nil {
				return err
			}
			outputs, lines := []written{}, [][]string{}
			warnings, err := flags.withPlans(args[0], func(ctx context.Context, plan *run.Plan) error {
				results, err := plan.Render(ctx)
				for _, result := range results {
					outputs = append(outputs, record(result))
					details := describeOutput(result)
					if result.Output.Sound() {
						details = append(details, counted(result.Notes, "note"))
					}
					if result.Output.Format == scene.MIDI && plan.Music.Meter.Unit != 4 {
						details = append(details, describeTempo(plan.Music))
					}
					lines = append(lines, []string{result.Output.Path, strings.Join(append(details, units.FileSize(result.Bytes)), ", ")})
				}
				return err
			})
			switch {
			case asJSON && (err == nil || len(outputs) > 0):
				return cmp.Or(err, printJSON(os.Stdout, map[string]any{"outputs": outputs, "warnings": warnings}))
			case !flags.quiet:
				return cmp.Or(err, printTable(os.Stdout, lines))
			}
			return err
		},
	}
	flags.register(command)
	share.register(command)
	command.Flags().BoolVar(&asJSON, "json", false, "report what was written as JSON")
	return command
}

func record(r run.Result) written {
	w := written{File: r.Output.Path, Format: string(r.Output.Format), Bytes: r.Bytes, Width: r.Size.X, Height: r.Size.Y, Frames: r.Frames, Kept: r.Kept, Rows: r.Rows, Notes: r.Notes}
	if r.Seconds != nil {
		w.Seconds = bigint.Float(r.Seconds)
	}
	return w
}

// describeOutput returns what is known of an output before it is written.
func describeOutput(r run.Result) (details []string) {
	if r.Output.Picture() {
		details = append(details, fmt.Sprintf("%dx%d", r.Size.X, r.Size.Y))
	}
	switch {
	case r.Output.Pages:
		details = append(details, counted(r.Frames, "page"))
	case r.Part != nil:
		details = append(details, fmt.Sprintf("frames %d to %d", r.Part.First, r.Part.End-1))
	case r.Output.Animated():
		details = append(details, counted(r.Frames, "frame"))
	case r.Sheet > 0:
		details = append(details, counted(r.Sheet, "generation"))
	case r.Rows > 0:
		details = append(details, counted(r.Rows, "row"))
	}
	if r.Kept > 0 {
		details = append(details, fmt.Sprint(r.Kept, " kept"))
	}
	if r.Output.Sound() {
		details = append(details, counted(r.Tracks, "track"))
	}
	if r.Seconds != nil {
		details = append(details, duration(r.Seconds))
	}
	if r.Generation != nil {
		details = append(details, fmt.Sprint("generation ", r.Generation))
	}
	return details
}
