package main

import (
	"context"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

const sourceHelp = `SOURCE is a scene file, a pattern file, - for standard input, or the name of a
built-in pattern or scene.`

// sceneFlags are the flags of the commands that plan a scene.
type sceneFlags struct {
	request scene.Request
	jobs    int
	quiet   bool
}

func (f *sceneFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVarP(&f.request.Outputs, "output", "o", nil, "write this `FILE` instead of the scene's outputs (repeatable)")
	flags.StringVar(&f.request.OutDir, "out-dir", ".", "write the outputs into `DIR`")
	flags.StringArrayVar(&f.request.Sets, "set", nil, "change one key of the scene, as `key.path=value` (repeatable)")
	flags.IntVarP(&f.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "work on `N` cores")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print only warnings and errors")
}

const maxJobs = 1024

// withPlan loads and plans a scene, and calls use while progress is shown and Ctrl-C is caught.
func (f *sceneFlags) withPlan(source string, use func(context.Context, *run.Plan) error) (warnings []string, err error) {
	if f.jobs < 1 || f.jobs > maxJobs {
		return nil, mistake.Newf("--jobs cannot be %d", f.jobs).Try("use a number from 1 to %d", maxJobs)
	}
	runtime.GOMAXPROCS(min(f.jobs, runtime.GOMAXPROCS(0)))
	f.request.Source, f.request.Stdin = source, os.Stdin
	s, err := scene.Load(f.request)
	if err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	status := newStatus(os.Stderr, f.quiet)
	defer status.clear()
	plan, err := run.NewPlan(ctx, s, run.Options{Jobs: f.jobs, Progress: status.progress, Warn: status.warn})
	if err == nil {
		err = use(ctx, plan)
	}
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return status.warnings, err
}
