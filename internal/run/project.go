package run

import (
	"context"
	"slices"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/output/outside"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/scene"
)

// Use does something with a job, such as rendering it.
type Use func(context.Context, *Job) error

// Each calls use with every job of a project that the options want. All the jobs of a variation are
// planned before the first is used, and a program that is missing is reported before any is.
func Each(ctx context.Context, project *scene.Project, options Options, use Use) error {
	if project.Variations() > 1 || project.Gathers() {
		return eachVariation(ctx, project, options, use)
	}
	pieces, err := project.Pieces(ctx, 0)
	if err != nil {
		return err
	}
	jobs, err := options.planAll(ctx, pieces)
	if err != nil {
		return err
	}
	return use.onAll(ctx, jobs)
}

// onAll stops at the first failure.
func (use Use) onAll(ctx context.Context, jobs []*Job) error {
	for _, job := range jobs {
		if err := use(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

func (o Options) planAll(ctx context.Context, pieces []*scene.Piece) (jobs []*Job, _ error) {
	if err := o.checkShare(pieces); err != nil {
		return nil, err
	}
	unwanted := func(piece *scene.Piece) bool { return !slices.ContainsFunc(piece.Outputs, o.wants) }
	pieces = slices.DeleteFunc(slices.Clone(pieces), unwanted)
	for _, piece := range pieces {
		if err := o.checkPrograms(piece); err != nil {
			return nil, err
		}
	}
	o.Findings = new(plan.Findings)
	for _, piece := range pieces {
		job, err := NewJob(ctx, piece, o)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, job)
	}
	return gathered(jobs), o.checkFrames(jobs)
}

// checkPrograms reports an outside program, an encoder or an instrument that a wanted output needs and lacks.
func (o Options) checkPrograms(piece *scene.Piece) error {
	wanted := slices.DeleteFunc(slices.Clone(piece.Outputs), func(out output.Output) bool { return !o.wants(out) })
	for _, out := range wanted {
		if err := out.CheckPrograms(); err != nil {
			return err
		}
	}
	hasSoundFont := slices.ContainsFunc(piece.Shots, func(s scene.Shot) bool { return s.Music.SoundFont != "" })
	if !hasSoundFont || !slices.ContainsFunc(wanted, func(out output.Output) bool { return out.Audible }) {
		return nil
	}
	warnings, err := piece.CheckInstruments()
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		o.warn(warning)
	}
	return outside.FluidSynth.Check()
}
