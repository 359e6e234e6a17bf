package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// written is one output, as --json reports it.
type written struct {
	File    string  `json:"file"`
	Format  string  `json:"format"`
	Bytes   int64   `json:"bytes"`
	Width   int     `json:"width,omitempty"`
	Height  int     `json:"height,omitempty"`
	Frames  int     `json:"frames,omitempty"`
	Notes   int     `json:"notes,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
}

func newRenderCommand() *cobra.Command {
	var flags sceneFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "render SOURCE",
		Short: "Write a scene's pictures and music",
		Long:  "Write a scene's pictures and music.\n\n" + sourceHelp,
		Example: `  lifereel render acorn
  lifereel render piece.yaml --out-dir out
  lifereel render gun.rle -o gun.gif -o gun.mid --set style.palette=ocean
  lifereel render r-pentomino -o frames/%04d.png --set time.to=500`,
		Args: oneArgument("source", "acorn"),
		RunE: func(_ *cobra.Command, args []string) error {
			outputs, lines := []written{}, [][]string{}
			warnings, err := flags.withPlan(args[0], func(ctx context.Context, plan *run.Plan) error {
				results, err := plan.Render(ctx)
				for _, result := range results {
					outputs = append(outputs, record(plan, result))
					details := describeOutput(plan, result.Output)
					if result.Output.Sound() {
						details = append(details, counted(result.Notes, "note"))
					}
					lines = append(lines, []string{result.Output.Path, strings.Join(append(details, fileSize(result.Bytes)), ", ")})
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
	command.Flags().BoolVar(&asJSON, "json", false, "report what was written as JSON")
	return command
}

func record(plan *run.Plan, r run.Result) written {
	w := written{File: r.Output.Path, Format: string(r.Output.Format), Bytes: r.Bytes, Frames: r.Frames, Notes: r.Notes}
	if r.Output.Picture() {
		w.Width, w.Height = plan.View.Size().X, plan.View.Size().Y
	}
	if r.Output.Animated() || r.Output.Sound() {
		w.Seconds = bigint.Float(plan.Clock.Duration())
	}
	return w
}

// describeOutput returns what is known of an output before it is written.
func describeOutput(plan *run.Plan, out scene.Output) []string {
	size, length := fmt.Sprintf("%dx%d", plan.View.Size().X, plan.View.Size().Y), duration(plan.Clock.Duration())
	switch {
	case out.Sound():
		return []string{counted(len(plan.Music.Tracks), "track"), length}
	case !out.Picture():
		return []string{fmt.Sprint("generation ", plan.Clock.To)}
	case out.Animated():
		return []string{size, counted(plan.Frames, "frame"), length}
	}
	return []string{size, fmt.Sprint("generation ", plan.Clock.To)}
}
