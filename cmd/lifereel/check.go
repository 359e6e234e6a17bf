package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/render"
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
			var summary *render.Summary
			_, err := flags.withScene(args[0], func(ctx context.Context, scene *render.Scene) (err error) {
				summary, err = scene.Check(ctx)
				return err
			})
			if err != nil || flags.quiet {
				return err
			}
			_, err = fmt.Print(summary)
			return err
		},
	}
	flags.register(command)
	return command
}
