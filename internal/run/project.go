package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lifereel/lifereel/internal/scene"
)

// Variations is the stage that all the others are part of, in a project that has several.
const Variations = "variations"

// Each calls use with every plan of a project that the options want. All the plans of a variation are
// made before the first is used, and a program that is missing is reported before any is.
func Each(ctx context.Context, project *scene.Project, options Options, use func(context.Context, *Plan) error) error {
	var variations []int
	var share Share
	for variation := range project.Variations() {
		if own, ok := options.Share.ofVariation(variation, project.Variations()); ok {
			share, variations = own, append(variations, variation)
		}
	}
	if variations == nil {
		options.warn(fmt.Sprintf("this shard has nothing to do: there are only %d variations", project.Variations()))
	}
	for i, variation := range variations {
		own := options
		if own.Share = share; len(variations) > 1 {
			options.progress(Variations, i, len(variations))
			own.Progress = delayed(options.progress)
		}
		scenes, err := project.Renders(variation)
		if err == nil {
			err = own.useAll(ctx, scenes, use)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// delayed passes on the progress of a variation only if it takes long enough to be worth showing.
func delayed(progress func(string, int, int)) func(string, int, int) {
	const worthShowing = 3 * time.Second
	start := time.Now()
	return func(stage string, done, total int) {
		if time.Since(start) > worthShowing {
			progress(stage, done, total)
		}
	}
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
