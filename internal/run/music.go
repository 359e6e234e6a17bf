package run

import (
	"context"
	"fmt"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// compose plays the piece through, at the music's own steps.
func (p *Plan) compose(ctx context.Context) (*sonify.Score, error) {
	composer, err := sonify.NewComposer(*p.Music, p.Scene.Rule)
	if err != nil {
		return nil, err
	}
	r, err := p.newReplay()
	if err != nil {
		return nil, err
	}
	steps := int(p.Clock.Steps().Int64())
	for step := range steps {
		p.options.progress("composing", step, steps)
		generation := p.Clock.StepGeneration(step)
		var before, now life.Snapshot
		if before, err = r.at(ctx, bigint.Plus(generation, -1)); err == nil {
			now, err = r.at(ctx, generation)
		}
		if err != nil {
			return nil, err
		}
		if err := composer.Step(before, now); mistake.Is(err) {
			return nil, p.Scene.Blame(err, "music.tracks", "time")
		}
	}
	for i, notes := range composer.Score().Notes() {
		if track := p.Music.Tracks[i]; notes == 0 {
			p.options.warn(fmt.Sprintf("track %q is silent: it hears nothing in its region, %v", track.Name, track.Region))
		}
	}
	return composer.Score(), nil
}
