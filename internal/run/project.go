package run

import (
	"context"
	"slices"

	"github.com/lifereel/lifereel/internal/outside"
	"github.com/lifereel/lifereel/internal/scene"
)

// Each calls use with every plan of a project. All the plans of a variation are made before the
// first is used, and a program that is missing is reported before any is.
func Each(ctx context.Context, project *scene.Project, options Options, use func(context.Context, *Plan) error) error {
	overall, count := options, project.Variations()
	if count > 1 {
		options.Progress = nil
	}
	for variation := range count {
		if count > 1 {
			overall.progress("variations", variation, count)
		}
		scenes, err := project.Renders(variation)
		scenes = options.chosen(scenes)
		plans := make([]*Plan, len(scenes))
		for i := 0; i < len(scenes) && err == nil; i++ {
			err = checkPrograms(scenes[i])
		}
		for i := 0; i < len(scenes) && err == nil; i++ {
			plans[i], err = NewPlan(ctx, scenes[i], options)
		}
		for i := 0; i < len(scenes) && err == nil; i++ {
			err = use(ctx, plans[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// chosen returns the scenes with only those of their outputs that are wanted.
func (o Options) chosen(scenes []*scene.Scene) (wanted []*scene.Scene) {
	for _, s := range scenes {
		s = new(*s)
		if s.Outputs = slices.DeleteFunc(slices.Clone(s.Outputs), func(out scene.Output) bool { return o.Only != nil && !o.Only(out) }); len(s.Outputs) > 0 {
			wanted = append(wanted, s)
		}
	}
	return wanted
}

// checkPrograms reports an outside program that a scene needs and that is not installed.
func checkPrograms(s *scene.Scene) error {
	if slices.ContainsFunc(s.Outputs, func(o scene.Output) bool { return o.Format.Video() }) {
		if err := outside.FFmpeg.Check(); err != nil {
			return err
		}
	}
	if s.Music.SoundFont != "" && slices.ContainsFunc(s.Outputs, s.Audible) {
		return outside.FluidSynth.Check()
	}
	return nil
}
