package main

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/render"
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
	*plotted
}

// plotted is what the pens of an output do. One stroke has a travel of 0, which is not left out.
type plotted struct {
	InkMM    float64 `json:"ink_mm"`
	TravelMM float64 `json:"travel_mm"`
	Lifts    int     `json:"lifts"`
}

func plottedIn(out render.Output) *plotted {
	if out.Lifts == 0 {
		return nil
	}
	return &plotted{InkMM: out.InkMM, TravelMM: out.TravelMM, Lifts: out.Lifts}
}

func newRenderCommand() *cobra.Command {
	var flags sceneFlags
	var part partFlags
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
			if flags.options.Part, err = part.parse(command); err != nil {
				return err
			}
			var outputs []render.Output
			warnings, err := flags.withScene(args[0], func(ctx context.Context, scene *render.Scene) (err error) {
				outputs, err = scene.Write(ctx)
				return err
			})
			switch {
			case asJSON && (err == nil || len(outputs) > 0):
				return cmp.Or(err, printOutputsAsJSON(outputs, warnings))
			case !flags.quiet:
				return cmp.Or(err, printOutputs(outputs))
			}
			return err
		},
	}
	flags.register(command)
	part.register(command)
	command.Flags().BoolVar(&asJSON, "json", false, "report what was written as JSON")
	return command
}

func printOutputs(outputs []render.Output) error {
	var rows [][]string
	for _, out := range outputs {
		rows = append(rows, []string{out.File, out.Description})
	}
	return printTable(os.Stdout, rows)
}

func printOutputsAsJSON(outputs []render.Output, warnings []string) error {
	records := []written{}
	for _, out := range outputs {
		records = append(records, written{
			File:    out.File,
			Format:  out.Format,
			Bytes:   out.Bytes,
			Width:   out.Width,
			Height:  out.Height,
			Frames:  out.Frames,
			Kept:    out.Kept,
			Rows:    out.Rows,
			Notes:   out.Notes,
			Seconds: out.Seconds,
			plotted: plottedIn(out),
		})
	}
	return printJSON(os.Stdout, map[string]any{"outputs": records, "warnings": warnings})
}
