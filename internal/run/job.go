// Package run carries out plans: it opens their sinks, lets everything that watches a run share one pass over it,
// fans the pictures out over the cores, and finishes the files.
package run

import (
	"cmp"
	"context"
	"runtime"
	"strconv"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/scene"
)

// Options says how to plan and what to make. Its Progress and Warn may be called from any goroutine.
type Options struct {
	plan.Options
	// Only, if it is set, picks the outputs to make.
	Only  func(output.Output) bool
	Share Share
	// RendersAll promises that every job will be rendered, so that those of variations can be, ahead and side by side.
	RendersAll bool
	// VideoLoss is added to the CRF of every video, before any that a max_size needs.
	VideoLoss int
}

func (o Options) warn(message string) {
	if o.Warn != nil {
		o.Warn(message)
	}
}

// Job is a plan, and what to do with it.
type Job struct {
	*plan.Plan
	piece   *scene.Piece // to plan again, if an output must be made smaller
	options Options
	loss    int    // of a video's quality
	scratch string // a folder that takes the files, which are then not kept
	fellows []*Job // are made in the same pass
	// gathering, if it is set, is what the job makes in place of its plan's outputs.
	gathering *gathering
	rendered  func() ([]output.Result, error) // if it was rendered ahead
}

// NewJob plans a piece.
func NewJob(ctx context.Context, piece *scene.Piece, options Options) (*Job, error) {
	options.Engine.Jobs = cmp.Or(options.Engine.Jobs, runtime.GOMAXPROCS(0))
	p, err := plan.New(ctx, piece, options.Options)
	if err != nil {
		return nil, err
	}
	return &Job{Plan: p, piece: piece, options: options, loss: options.VideoLoss}, nil
}

// newWork returns what the job's outputs are made from.
func (j *Job) newWork() *output.Work {
	w := &output.Work{
		Title:       j.Title,
		Time:        j.Time,
		HasShots:    j.HasShots,
		Book:        j.Book,
		Frames:      j.Frames,
		Part:        j.options.Share.span(j.Frames),
		Resume:      j.options.Share.Resume,
		Fingerprint: j.Fingerprint,
		Loss:        j.loss,
		Hurry:       j.options.Draft,
		Scratch:     j.scratch,
		Progress:    j.options.Progress,
		Warn:        j.options.warn,
	}
	for i, shot := range j.Shots {
		w.Shots = append(w.Shots, output.Shot{
			Name: cmp.Or(shot.Title, strconv.Itoa(shot.Number)), Panels: shot.PanelTitles, Runs: shot.LeadCursors,
		})
		if shot.Title != "" {
			w.Chapters = append(w.Chapters, output.Chapter{Title: shot.Title, Start: j.Time.Start(i)})
		}
	}
	if pictures := j.Last().Pictures; pictures != nil {
		w.Sheet = pictures.Sheet
	}
	if j.Song != nil {
		w.Music = &j.Song.Outline
		w.SoundFont = j.Song.SoundFont
		w.Audio = j.Song.Audio
		w.AudioFrom = j.Song.AudioFrom
	}
	if j.Loop != nil {
		w.LoopFade, _ = j.Loop.Seconds.Float64()
	}
	return w
}

// renderAhead renders some jobs until one fails, and keeps each outcome for [Job.Render] to return.
func renderAhead(ctx context.Context, jobs []*Job) {
	for _, j := range jobs {
		results, err := j.Render(ctx)
		j.rendered = func() ([]output.Result, error) { return results, err }
		if err != nil {
			return
		}
	}
}

// Expect returns what is known of each output before it is written.
func (j *Job) Expect() (results []output.Result) {
	if j.gathering != nil {
		return j.gathering.expect()
	}
	for _, job := range j.withFellows() {
		work := job.newWork()
		for _, out := range job.Outputs {
			results = append(results, out.Expect(work))
		}
	}
	return results
}
