package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/render"
)

const sourceHelp = `SOURCE is a scene file, a pattern file, - for standard input, an apgcode, or
the name of a built-in pattern or scene, or of a rule that needs no seed.`

// sceneFlags are the flags of the commands that plan a scene.
type sceneFlags struct {
	options render.Options
	engine  engineFlags
	rules   ruleFolders
	quiet   bool
}

func (f *sceneFlags) register(command *cobra.Command) {
	command.Flags().StringArrayVarP(&f.options.Outputs, "output", "o", nil,
		"write this `FILE` instead of the scene's outputs (repeatable)")
	command.ValidArgsFunction = completeSource
	registerSets(command, &f.options.Set)
	f.registerWork(command, ".")
}

func registerSets(command *cobra.Command, sets *[]string) {
	command.Flags().StringArrayVar(sets, "set", nil, "change one key of the scene, as `key.path=value` (repeatable)")
}

// registerWork adds the flags that say how and where to work, whatever the scene.
func (f *sceneFlags) registerWork(command *cobra.Command, outDir string) {
	flags := command.Flags()
	flags.StringVar(&f.options.OutDir, "out-dir", outDir, "write the outputs into `DIR`")
	flags.BoolVar(&f.options.Draft, "draft", false, "make small pictures and rough video, quickly")
	f.rules.register(command)
	f.engine.register(command)
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print only warnings and errors")
}

// ruleFolders is the flag --rules, which every command that reads a source has.
type ruleFolders []string

func (f *ruleFolders) register(command *cobra.Command) {
	command.Flags().StringArrayVar((*[]string)(f), "rules", nil,
		"look for rule files in `DIR`, before those in LIFEREEL_RULES (repeatable)")
	cobra.CheckErr(command.MarkFlagDirname("rules"))
}

// all returns the flag's folders, which must exist, and then those of the environment, which need not.
func (f ruleFolders) all() ([]string, error) {
	for _, folder := range f {
		if err := checkRuleFolder(folder); err != nil {
			return nil, mistake.At(mistake.Place{File: "--rules"}, err)
		}
	}
	return slices.Concat([]string(f), filepath.SplitList(os.Getenv("LIFEREEL_RULES"))), nil
}

func checkRuleFolder(path string) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return mistake.Newf("there is no folder %q", path).Try("name the folder that holds the .rule files")
	case !info.IsDir():
		return mistake.Newf("%q is a file, not a folder", path).Try("name its folder, %q", filepath.Dir(path))
	}
	return nil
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
	const (
		maxJobs     = 1024
		leastMemory = 1_000_000
	)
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
func (f *sceneFlags) withStatus(work func(context.Context, render.Options) error) (warnings []string, err error) {
	options := f.options
	if options.Engine, err = f.engine.options(); err != nil {
		return nil, err
	}
	if options.Rules, err = f.rules.all(); err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	// Go ends a program that warns into a closed pipe, unless the signal is asked for.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	defer signal.Stop(brokenPipes)

	status := newStatus(os.Stderr, f.quiet)
	options.Stdin = os.Stdin
	options.Engine.Progress = status.leaping
	options.Progress = status.progress
	options.Warn = status.warn
	err = work(ctx, options)
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return status.close(), err
}

// withScene opens a source and uses it, under [sceneFlags.withStatus].
func (f *sceneFlags) withScene(source string, use func(context.Context, *render.Scene) error) ([]string, error) {
	return f.withStatus(func(ctx context.Context, options render.Options) error {
		scene, err := render.Open(ctx, source, options)
		if err != nil {
			return err
		}
		return use(ctx, scene)
	})
}
