package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web/preview"
)

// usualPort is tried first, so that a page that was left open finds lifereel when it is started again.
const usualPort = 3323

type previewFlags struct {
	engine engineFlags
	rules  ruleFolders
	sets   []string
	port   int
}

func newPreviewCommand() *cobra.Command {
	var flags previewFlags
	command := &cobra.Command{
		Use:   "preview [SOURCE]",
		Short: "Play, change, save and export a scene in a browser",
		Long: "Open a scene in a browser, or with no source the gallery, to start from. The page has controls\n" +
			"beside the scene's text, follows its files as you save them, and writes only when you press Save.\n" +
			"Only this computer can open it. Ctrl-C stops.\n\n" + sourceHelp,
		Example: `  lifereel preview
  lifereel preview piece.yaml
  lifereel preview acorn --port 8080`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return oneArgument("source", "piece.yaml")(command, args)
		},
		ValidArgsFunction: completeSource,
		RunE:              func(_ *cobra.Command, args []string) error { return flags.serve(strings.Join(args, "")) },
	}
	command.Flags().IntVar(&flags.port, "port", 0, "listen on port `N` (default: 3323, or any that is free)")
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
	listener, err := preview.Listen(ctx, cmp.Or(f.port, usualPort))
	if err != nil && f.port == 0 {
		listener, err = preview.Listen(ctx, 0)
	}
	if err != nil {
		return fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	if _, err := fmt.Printf("http://%s/\n", listener.Addr()); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Open that address in a browser, if none opens by itself. Ctrl-C stops.")
	if term.IsTerminal(int(os.Stdout.Fd())) {
		go func() { _ = browser.OpenURL(fmt.Sprintf("http://%s/", listener.Addr())) }() // the address is there to copy
	}
	return session.Serve(ctx, listener)
}
