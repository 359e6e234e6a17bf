package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
)

// Variations is the stage that all the others are part of, in a project that has several.
const Variations = "variations"

func eachVariation(ctx context.Context, project *scene.Project, options Options, use Use) error {
	var variations []int
	variations, options.Share = options.Share.variations(project.Variations())
	if variations == nil {
		options.warn(fmt.Sprintf("this shard has nothing to do: there are only %d variations", project.Variations()))
	}
	if err := options.checkFileCount(ctx, project, variations); err != nil {
		return err
	}
	warnings := &variedWarnings{project: project, say: options.warn, variations: map[string][]int{}}
	defer warnings.summarise()
	for i, variation := range variations {
		options.Progress.Tell(Variations, i, len(variations))
		own := options
		own.Progress = delayed(options.Progress)
		own.Warn = func(message string) { warnings.add(variation, message) }
		if err := own.useVariation(ctx, project, variation, use); err != nil {
			return inVariation(project, variation, err)
		}
	}
	return nil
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
