package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web/site"
	"github.com/lifereel/lifereel/render"
)

func newGalleryCommand() *cobra.Command {
	var flags sceneFlags
	command := &cobra.Command{
		Use:   "gallery [SCENE…]",
		Short: "Make a web site of the built-in scenes, or of your own",
		Long: "Make a web site of the built-in scenes, or of your own, with each piece, its sound, its downloads\n" +
			"and its source. It works from a folder. The comment that a scene starts with is its description.\n" +
			"Building again clears away the pieces that you leave out, but no file of your own.",
		Example: `  lifereel gallery --out-dir site
  lifereel gallery spring.yaml autumn.yaml --out-dir portfolio`,
		ValidArgsFunction: completeSource,
		RunE: func(_ *cobra.Command, sources []string) error {
			var index string
			_, err := flags.withStatus(func(ctx context.Context, o render.Options) (err error) {
				request := scene.Request{Rules: o.Rules, OutDir: o.OutDir, Engine: o.Engine}
				planning := plan.Options{Engine: o.Engine, Draft: o.Draft, Progress: o.Progress, Warn: o.Warn}
				index, err = site.Build(ctx, sources, request, run.Options{Options: planning})
				return err
			})
			if err == nil && !flags.quiet {
				_, err = fmt.Println(index)
			}
			return err
		},
	}
	flags.registerWork(command, "site")
	return command
}
