package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life"
)

const sourceHelp = `SOURCE is a scene file, a pattern file, - for standard input, an apgcode, or
the name of a built-in pattern or scene.`

// sceneFlags are the flags of the commands that plan a scene.
type sceneFlags struct {
	request scene.Request
	engineFlags
	quiet, draft bool
	share        run.Share
}

func (f *sceneFlags) register(command *cobra.Command) {
	command.Flags().StringArrayVarP(&f.request.Outputs, "output", "o", nil, "write this `FILE` instead of the scene's outputs (repeatable)")
	command.ValidArgsFunction = completeSource
	registerSets(command, &f.request)
	f.registerWork(command, ".")
}

func registerSets(command *cobra.Command, request *scene.Request) {
	command.Flags().StringArrayVar(&request.Sets, "set", nil, "change one key of the scene, as `key.path=value` (repeatable)")
}

// registerWork adds the flags that say how and where to work, whatever the scene.
func (f *sceneFlags) registerWork(command *cobra.Command, outDir string) {
	flags := command.Flags()
	flags.StringVar(&f.request.OutDir, "out-dir", outDir, "write the outputs into `DIR`")
	flags.BoolVar(&f.draft, "draft", false, "make small pictures and rough video, quickly")
	f.engineFlags.register(command)
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print only warnings and errors")
}

// engineFlags are the flags of every command that evolves a pattern.
type engineFlags struct {
	jobs      int
	maxMemory string
}

func (f *engineFlags) register(command *cobra.Command) {
	command.Flags().IntVarP(&f.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "work on `N` cores")
	command.Flags().StringVar(&f.maxMemory, "max-memory", "4GB", "stop if the pattern needs more than `SIZE`")
}

func (f *engineFlags) options() (life.Options, error) {
	const maxJobs, leastMemory = 1024, 1_000_000
	if f.jobs < 1 || f.jobs > maxJobs {
		return life.Options{}, mistake.Newf("--jobs cannot be %d", f.jobs).Try("use a number from 1 to %d", maxJobs)
	}
	runtime.GOMAXPROCS(min(f.jobs, runtime.GOMAXPROCS(0)))
	memory, err := units.Bytes(f.maxMemory)
	if err == nil && memory < leastMemory {
		err = mistake.New(f.maxMemory+" is too little", "allow at least 1MB")
	}
	if err != nil {
		return life.Options{}, mistake.At(mistake.Place{File: "--max-memory"}, err)
	}
	return life.Options{Jobs: f.jobs, MaxMemory: memory}, nil
}

// withStatus does some work while progress is shown and Ctrl-C is caught.
func (f *sceneFlags) withStatus(work func(context.Context, run.Options) error) (warnings []string, err error) {
	if f.request.Engine, err = f.options(); err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	status := newStatus(os.Stderr, f.quiet)
	// Go ends a program that warns into a closed pipe, unless the signal is asked for.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	defer signal.Stop(brokenPipes)
	f.request.Engine.Progress = status.leaping
	err = work(ctx, run.Options{Options: f.request.Engine, Draft: f.draft, Share: f.share, Progress: status.progress, Warn: status.warn})
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return status.close(), err
}

// withPlans loads a source, and calls use with each of its plans. All the plans of a variation are
// made before the first is used.
func (f *sceneFlags) withPlans(source string, use func(context.Context, *run.Plan) error) (warnings []string, err error) {
	return f.withStatus(func(ctx context.Context, options run.Options) error {
		f.request.Source, f.request.Stdin = source, os.Stdin
		project, err := scene.Load(ctx, f.request)
		if err != nil {
			return err
		}
		return run.Each(ctx, project, options, use)
	})
}
