package run

import (
	"context"
	"errors"
	"slices"

	"github.com/lifereel/lifereel/internal/music"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/replay"
)

// attempt is one making of a job's outputs.
type attempt struct {
	*Job
	work  *output.Work
	sinks []output.Sink
}

// attempt writes the outputs that are wanted, and those of the job's fellows. One pass over the runs serves them all.
func (j *Job) attempt(ctx context.Context) (results []output.Result, _ error) {
	var attempts []*attempt
	for _, job := range j.withFellows() {
		a := &attempt{Job: job, work: job.newWork()}
		defer a.discard()
		attempts = append(attempts, a)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop() // before discarding, so that no outside program is waited for

	var listeners []replay.Reporter
	for _, a := range attempts {
		own, err := a.open(ctx)
		if err != nil {
			return nil, err
		}
		listeners = append(listeners, own...)
	}
	if err := attempts[0].pass(ctx, listeners...); err != nil {
		return nil, err
	}
	for _, a := range attempts {
		finished, err := a.finish(ctx)
		results = append(results, finished...)
		if err != nil {
			return results, err
		}
	}
	return results, nil
}

// open starts the sinks, and returns what must listen to the runs. If the pictures need the score, it first has that
// composed in a pass of its own.
func (a *attempt) open(ctx context.Context) ([]replay.Reporter, error) {
	wanted := slices.DeleteFunc(slices.Clone(a.Outputs), a.skips)
	scoreFirst := a.ShowsNotes() || slices.ContainsFunc(wanted, isFilmWithSound)
	if scoreFirst {
		if err := a.pass(ctx, a.compose); err != nil {
			return nil, err
		}
	}
	for _, out := range wanted {
		sink, err := out.Open(ctx, a.work)
		if err != nil {
			return nil, err
		}
		a.sinks = append(a.sinks, sink)
	}
	listeners := a.sinkListeners()
	if !scoreFirst && slices.ContainsFunc(wanted, output.Output.NeedsScore) {
		listeners = append(listeners, a.compose)
	}
	return listeners, nil
}

func isFilmWithSound(out output.Output) bool { return out.Drawn() && out.Audible }

func (a *attempt) skips(out output.Output) bool {
	return !a.options.wants(out) || out.Sequence() && a.work.Part.Length() == 0
}

// sinkListeners returns one that draws for all the sinks of pictures, and then one for each sink that listens.
func (a *attempt) sinkListeners() (listeners []replay.Reporter) {
	var pictures []output.PictureSink
	for _, sink := range a.sinks {
		switch sink := sink.(type) {
		case output.PictureSink:
			pictures = append(pictures, sink)
		case output.ListeningSink:
			listeners = append(listeners, sink.Listen)
		}
	}
	if pictures == nil {
		return listeners
	}
	return slices.Insert(listeners, 0, newDrawing(a.Job, a.work, pictures).listen)
}

func (a *attempt) pass(ctx context.Context, listeners ...replay.Reporter) error {
	return replay.Pass(ctx, a.Sources(), a.options.Engine, replay.InTurn(a.options.Progress, listeners)...)
}

func (a *attempt) compose(ctx context.Context, runs []*replay.Cursor, progress replay.Progress) error {
	score, warnings, err := music.Compose(ctx, a.Plan, runs, progress)
	a.work.Score = score
	for _, warning := range warnings {
		a.options.warn(warning)
	}
	return err
}

// finish returns the outputs that it could finish. One that fails is no reason to lose the others.
func (a *attempt) finish(ctx context.Context) (results []output.Result, _ error) {
	var failures []error
	for _, sink := range a.sinks {
		result, err := sink.Finish(ctx)
		if ctx.Err() != nil {
			return results, context.Cause(ctx)
		}
		if err == nil {
			err = a.keep(sink, result)
		}
		if err != nil {
			failures = append(failures, err)
			continue
		}
		results = append(results, result)
	}
	return results, errors.Join(failures...)
}

func (a *attempt) keep(sink output.Sink, result output.Result) error {
	if most := result.Output.MaxBytes; most > 0 && result.Bytes > most {
		return &tooLarge{result}
	}
	if a.scratch != "" {
		return nil
	}
	return sink.Commit()
}

func (a *attempt) discard() {
	for _, sink := range slices.Backward(a.sinks) {
		sink.Discard()
	}
}
