package main

import (
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web/preview"
)

type previewFlags struct {
	engine engineFlags
	rules  ruleFolders
	sets   []string
	port   int
}

func newPreviewCommand() *cobra.Command {
	var flags previewFlags
	command := &cobra.Command{
		Use:   "preview SOURCE",
		Short: "Play a scene in a browser, and follow it as you edit",
		Long: "Play a scene in a browser. The page follows the scene and its files as you save them, and never\n" +
			"rewrites them. Only this computer can open it. Ctrl-C stops.\n\n" + sourceHelp,
		Example: `  lifereel preview piece.yaml
  lifereel preview acorn --port 8080`,
		Args:              oneArgument("source", "piece.yaml"),
		ValidArgsFunction: completeSource,
		RunE:              func(_ *cobra.Command, args []string) error { return flags.serve(args[0]) },
	}
	command.Flags().IntVar(&flags.port, "port", 0, "listen on port `N` (default: any that is free)")
	registerSets(command, &flags.sets)
	flags.rules.register(command)
	flags.engine.register(command)
	return command
}

// serve prints the address of a source's preview, and answers there until Ctrl-C.
func (f *previewFlags) serve(source string) error {
	engine, err := f.engine.options()
	if err != nil {
		return err
	}
	rules, err := f.rules.all()
	if err != nil {
		return err
	}
	if f.port < 0 || f.port > math.MaxUint16 {
		return mistake.Newf("--port cannot be %d", f.port).Try("use a number from 1024 to 65535, or leave it out")
	}
	ctx, stop := interruptible()
	defer stop()
	request := scene.Request{Source: source, Stdin: os.Stdin, Sets: f.sets, Rules: rules, Engine: engine}
	session, err := preview.New(ctx, request, run.Options{Options: plan.Options{Engine: engine}})
	if err != nil {
		return err
	}
	listener, err := preview.Listen(ctx, f.port)
	if err != nil {
		return fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	if _, err := fmt.Printf("http://%s/\n", listener.Addr()); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Open that address in a browser. Ctrl-C stops.")
	return session.Serve(ctx, listener)
}
