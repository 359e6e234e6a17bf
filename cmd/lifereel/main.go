// Lifereel renders Conway's Game of Life and its relatives as pictures and music, from one scene file.
//
// Results go to standard output; progress, warnings and errors to standard error. The exit status is
// 0 when done, 2 for a mistake in the command, scene or pattern, 130 when interrupted, and 1 for any
// other failure.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/mistake"
)

const (
	exitFailure     = 1
	exitMistake     = 2
	exitInterrupted = 130
)

func main() {
	root := newRootCommand()
	// Cobra's own errors, about flags and arguments, come before any command starts.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	command, err := root.ExecuteC()
	if err != nil && !started && !mistake.Is(err) {
		fmt.Fprintf(os.Stderr, "%v\nRun \"%s --help\" to see how it is used.\n", err, command.CommandPath())
		os.Exit(exitMistake)
	}
	os.Exit(report(os.Stderr, err))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "lifereel",
		Short: "Conway's Game of Life as pictures and music, from one scene file",
		Example: `  lifereel render acorn            writes acorn.gif
  lifereel new piece.yaml          writes a scene to start from
  lifereel preview piece.yaml      plays it in a browser as you edit
  lifereel render piece.yaml       writes every output that the scene names`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(newRenderCommand(), newPreviewCommand(), newCheckCommand(), newNewCommand(), newInspectCommand(),
		newListCommand(), newGalleryCommand(), newSchemaCommand())
	explainCompletion(root)
	return root
}

// interruptible returns a context that Ctrl-C cancels, so that files can be cleaned up. A second
// Ctrl-C ends the program at once. A signal that was ignored at the start, as under nohup, stays ignored.
func interruptible() (context.Context, context.CancelFunc) {
	signals := []os.Signal{syscall.SIGTERM}
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} { // Go handles every other, ignored or not
		if !signal.Ignored(s) {
			signals = append(signals, s)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// report prints an error and returns the exit status that goes with it.
func report(w io.Writer, err error) int {
	if err == nil {
		return 0
	}
	status, message := explain(err)
	_, _ = fmt.Fprintln(w, message)
	return status
}

func explain(err error) (status int, message string) {
	switch {
	case errors.Is(err, context.Canceled):
		return exitInterrupted, "Interrupted. No unfinished file was kept."
	case mistake.Is(err):
		return exitMistake, mistake.Report(err)
	}
	return exitFailure, fmt.Sprint("lifereel: ", err)
}

// oneArgument accepts exactly one argument, and otherwise shows an example of one.
func oneArgument(what, example string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 1 {
			return nil
		}
		hint := "for example: " + command.CommandPath() + " " + example
		if len(args) == 2 && command.Flag("output") != nil && filepath.Ext(args[1]) != "" {
			hint = "to name an output, put -o before it; put quotes around a name with blanks in it"
		} else if len(args) > 1 {
			hint += "; put quotes around a name with blanks in it"
		}
		return mistake.New(fmt.Sprintf("%s takes one %s, but was given %d", command.Name(), what, len(args)), hint)
	}
}
