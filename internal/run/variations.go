package run

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
)

// Variations is the stage that all the others are part of, in a project that has several.
const Variations = "variations"

// series is the variations of a project, on their way through.
type series struct {
	project  *scene.Project
	lock     sync.Mutex // guards the project's resolving
	options  Options
	warnings *variedWarnings
	kept     []int // whatever the share
}

func eachVariation(ctx context.Context, project *scene.Project, options Options, use Use) (err error) {
	share := options.Share
	options.Share = Share{Frames: share.Frames, Resume: share.Resume}
	s := &series{project: project, options: options}
	s.warnings = &variedWarnings{project: project, say: options.warn, variations: map[string][]int{}}
	defer s.warnings.summarise()
	all := make([]int, project.Variations())
	for i := range all {
		all[i] = i
	}
	if s.kept, err = s.pick(ctx, all); err != nil {
		return err
	}
	own := share.variations(s.kept)
	if own == nil {
		options.warn(fmt.Sprintf("this shard has nothing to do: there are only %d variations", len(s.kept)))
	}
	if err := options.checkFileCount(ctx, project, own); err != nil {
		return err
	}
	if err := s.useEach(ctx, own, use); err != nil || share.Shard > 1 {
		return err
	}
	jobs, err := s.gatherings(ctx)
	if err != nil {
		return err
	}
	return use.onAll(ctx, jobs)
}

// useEach goes through the outputs that belong to one variation. Those that are films take all the cores each, and
// others are made side by side.
func (s *series) useEach(ctx context.Context, variations []int, use Use) error {
	first, err := s.pieces(ctx, s.kept[0], false)
	if err != nil || len(first) == 0 && s.options.Share.Frames == nil {
		return err
	}
	workers := s.cores()
	if slices.ContainsFunc(first, needsAllCores) {
		workers = 1
	}
	prepare := func(variation int) ([]*Job, error) {
		pieces, err := s.pieces(ctx, variation, false)
		if err != nil {
			return nil, err
		}
		options := s.alone(variation)
		options.Share, options.Only = s.options.Share, s.options.Only
		if workers == 1 {
			options.Engine, options.Progress = s.options.Engine, delayed(s.options.Progress)
		}
		jobs, err := options.planAll(ctx, pieces)
		if err == nil && s.options.RendersAll && workers > 1 {
			renderAhead(ctx, jobs)
		}
		return jobs, err
	}
	return each(ctx, s, variations, workers, prepare, func(_ int, jobs []*Job) error { return use.onAll(ctx, jobs) })
}

// needsAllCores reports whether a piece has frames to deal out, or a picture too large for several to be held.
func needsAllCores(piece *scene.Piece) bool {
	const largestShared = 1 << 25 // pixels
	size := piece.Canvas.Size
	return slices.ContainsFunc(piece.Outputs, output.Output.Animated) || size.X*size.Y > largestShared
}

// each is inOrder for some variations, with their progress, and with mistakes that name them.
func each[T any](
	ctx context.Context, s *series, variations []int, workers int, work func(int) (T, error), take func(int, T) error,
) error {
	done := 0
	s.options.Progress.Tell(Variations, done, len(variations))
	return inOrder(ctx, variations, workers, func(variation int) (T, error) {
		result, err := work(variation)
		return result, inVariation(s.project, variation, err)
	}, func(variation int, result T) error {
		err := take(variation, result)
		done++
		s.options.Progress.Tell(Variations, done, len(variations))
		return inVariation(s.project, variation, err)
	})
}

func (s *series) cores() int { return cmp.Or(s.options.Engine.Jobs, runtime.GOMAXPROCS(0)) }

// alone returns the options of a variation that has one core, beside others.
func (s *series) alone(variation int) Options {
	options := Options{Options: s.options.Options}
	options.Engine.Jobs = 1
	options.Progress = nil
	options.Findings = new(plan.Findings)
	options.Warn = func(message string) { s.warnings.add(variation, message) }
	return options
}

// pieces returns those of a variation that gather, or the others.
func (s *series) pieces(ctx context.Context, variation int, gathering bool) ([]*scene.Piece, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	pieces, err := s.project.Pieces(ctx, variation)
	return slices.DeleteFunc(slices.Clone(pieces), func(p *scene.Piece) bool { return p.Gathers() != gathering }), err
}

// inVariation makes a mistake say which variation it is in.
func inVariation(project *scene.Project, variation int, err error) error {
	if !mistake.Is(err) {
		return err
	}
	m := mistake.From(err)
	m.What = project.VariationName(variation) + ": " + m.What
	return m
}

// delayed passes on the progress of a variation only if it takes long enough to be worth showing.
func delayed(progress replay.Progress) replay.Progress {
	const worthShowing = 2 * time.Second
	start := time.Now()
	return func(stage string, done, total int) {
		if time.Since(start) > worthShowing {
			progress.Tell(stage, done, total)
		}
	}
}

// checkFileCount refuses variations whose sequences have too many frames between them.
func (o Options) checkFileCount(ctx context.Context, project *scene.Project, variations []int) error {
	files := 0
	for i, variation := range variations {
		pieces, err := project.Pieces(ctx, variation)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(pieces, hasSequence) {
			return nil // every variation has the same kinds of outputs
		}
		o.Progress.Tell("counting frames", i, len(variations))
		for _, piece := range pieces {
			count, err := o.countFiles(ctx, piece)
			if err != nil {
				return inVariation(project, variation, err)
			}
			files += count
		}
		if files > scene.MaxFiles {
			m := mistake.Newf("the variations would make more than %d files, counting each frame", scene.MaxFiles)
			return mistake.At(project.VaryPlace(), m.Try("vary fewer values, or write fewer frames"))
		}
	}
	return nil
}

func hasSequence(piece *scene.Piece) bool {
	return slices.ContainsFunc(piece.Outputs, output.Output.Sequence)
}

func (o Options) countFiles(ctx context.Context, piece *scene.Piece) (files int, err error) {
	frames := 0
	if hasSequence(piece) {
		if frames, err = plan.CountFrames(ctx, piece, o.Engine); err != nil {
			return 0, err
		}
	}
	for _, out := range piece.Outputs {
		if out.Sequence() {
			files += o.Share.span(frames).Length()
		} else {
			files++
		}
	}
	return files, nil
}
