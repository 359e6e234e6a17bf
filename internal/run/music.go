package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

func (p *Plan) planMusic(ctx context.Context) error {
	if steps := p.Clock.Steps(); bigint.Above(steps, scene.MaxFrames) {
		return p.blameLength(mistake.Newf("the music has %v steps, and the most is %d", steps, scene.MaxFrames).Try("shorten the piece"))
	}
	written := p.Scene.Music
	p.Music = &sonify.Music{
		Title: p.Scene.Title, Tempo: p.Clock.Tempo, Meter: written.Meter, Key: written.Key,
		Step: p.Clock.StepLength(), Beats: p.Clock.Beats(), Tracks: slices.Clone(written.Tracks),
	}
	if err := p.Music.Check(); err != nil {
		return p.Scene.Blame(err, "time.tempo", "time", "music")
	}
	for i, track := range p.Music.Tracks {
		if track.Region.Empty() {
			region, err := p.subjects[0].action(ctx)
			if err != nil {
				return err
			}
			p.Music.Tracks[i].Region = region
		}
	}
	return nil
}

// compose plays the piece through, at the music's own steps.
func (p *Plan) compose(ctx context.Context) (*sonify.Score, error) {
	composer, err := sonify.NewComposer(*p.Music, p.Scene.Rule)
	if err != nil {
		return nil, err
	}
	r := p.subjects[0].newReplay()
	steps := int(p.Clock.Steps().Int64())
	for step := range steps {
		p.options.progress("composing", step, steps)
		generation := p.Clock.Step(step).Generation
		var before, now life.Snapshot
		if before, err = r.At(ctx, bigint.Plus(generation, -1)); err == nil {
			now, err = r.At(ctx, generation)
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
