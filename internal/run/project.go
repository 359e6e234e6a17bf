package run

import (
	"context"
	"slices"

	"github.com/lifereel/lifereel/internal/scene"
)

// Each calls use with every plan of a project that the options want. All the plans of a variation are
// made before the first is used, and a program that is missing is reported before any is.
func Each(ctx context.Context, project *scene.Project, options Options, use func(context.Context, *Plan) error) error {
	if project.Variations() > 1 {
		return eachVariation(ctx, project, options, use)
	}
	scenes, err := project.Renders(0)
	if err != nil {
		return err
	}
	return options.useAll(ctx, scenes, use)
}

func (o Options) useAll(ctx context.Context, scenes []*scene.Scene, use func(context.Context, *Plan) error) error {
	err := o.checkShare(scenes)
	scenes = slices.DeleteFunc(slices.Clone(scenes), func(s *scene.Scene) bool { return !slices.ContainsFunc(s.Outputs, o.wants) })
	plans := make([]*Plan, len(scenes))
	for i := 0; i < len(scenes) && err == nil; i++ {
		err = o.checkPrograms(scenes[i])
	}
	for i := 0; i < len(scenes) && err == nil; i++ {
		plans[i], err = NewPlan(ctx, scenes[i], o)
	}
	if err == nil {
		err = o.checkFrames(plans)
	}
	for i := 0; i < len(scenes) && err == nil; i++ {
		err = use(ctx, plans[i])
	}
	return err
}
