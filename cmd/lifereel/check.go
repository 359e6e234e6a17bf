package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/sonify"
)

func newCheckCommand() *cobra.Command {
	var flags sceneFlags
	command := &cobra.Command{
		Use:   "check SOURCE",
		Short: "Report every mistake in a scene, or else its plan",
		Long:  "Report every mistake in a scene, or else what render would make. Writes nothing.\n\n" + sourceHelp,
		Example: `  lifereel check piece.yaml
  lifereel check acorn --set time.to=1000`,
		Args: oneArgument("source", "piece.yaml"),
		RunE: func(_ *cobra.Command, args []string) error {
			var rows [][]string
			_, err := flags.withPlans(args[0], func(ctx context.Context, plan *run.Plan) error {
				if rows == nil {
					rows = describePlan(plan)
				}
				for _, out := range plan.Scene.Outputs {
					rows = append(rows, []string{"output", out.Path + " (" + strings.Join(describeOutput(plan.Expect(out)), ", ") + ")"})
				}
				return plan.CheckSize(ctx)
			})
			if err != nil || flags.quiet {
				return err
			}
			return printTable(os.Stdout, rows)
		},
	}
	flags.register(command)
	return command
}

func describePlan(plan *run.Plan) [][]string {
	clock, rule := plan.Clock, plan.Scene.Rule
	rows := [][]string{
		{"seed", fmt.Sprintf("%s under %v (%v)", counted(plan.Scene.Seed.Population(), "cell"), rule, rule.World())},
		{"generations", fmt.Sprintf("%v to %v, at %s a second", clock.From, clock.To, units.Decimal(clock.Speed))},
		{"duration", duration(clock.Duration())},
		{"frames", fmt.Sprintf("%v, at %s a second", clock.Frames(), units.Decimal(clock.FPS))},
	}
	if plan.Book != nil {
		region, moves := plan.View()
		rows = append(rows, []string{"view", map[bool]string{true: "moving, and ends at "}[moves] + region.String()})
	}
	if m := plan.Music; m != nil {
		bars := bigint.Ceil(bigint.Quotient(m.Beats, bigint.Rat(bigint.Of(m.Meter.Beats))))
		rows = append(rows, []string{"music", fmt.Sprintf("%s of %d/%d in %v, at %s",
			counted(bars, "bar"), m.Meter.Beats, m.Meter.Unit, m.Key, describeTempo(m))})
	}
	return rows
}

// describeTempo also gives the tempo in quarter notes if they are not the beat, since a MIDI file counts only those.
func describeTempo(m *sonify.Music) string {
	tempo := units.Decimal(m.Tempo) + " beats a minute"
	if m.Meter.Unit == 4 {
		return tempo
	}
	quarters := bigint.Product(m.Tempo, bigint.Fraction(4, m.Meter.Unit))
	return fmt.Sprintf("%s (a DAW counts quarter notes, and shows %s)", tempo, units.Decimal(quarters))
}
