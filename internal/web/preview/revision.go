package preview

import (
	"context"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

// revision is the scene as it stands after one save or one edit, ready to draw. The page calls it a take.
type revision struct {
	*run.Projector
	project *scene.Project
	draft   scene.Draft
	path    string // of its document
	id      int
	sound   func() ([]byte, error) // makes the WAV file once; nil if there is none
	ctx     context.Context        // ends when another revision replaces this one
	cancel  context.CancelFunc

	lock     sync.Mutex // guards warnings
	warnings []string
}

// plan readies the revision's project to be drawn.
func (rev *revision) plan(options run.Options) error {
	options.Warn = rev.warn
	job, err := run.NewJob(rev.ctx, rev.piece(), options)
	if err != nil {
		return err
	}
	rev.Projector, err = job.NewProjector(rev.ctx)
	return err
}

func (rev *revision) piece() *scene.Piece { return rev.project.First() }

func (rev *revision) rule() life.Rule { return rev.Shots[0].Lead().Source.Rule }

func (rev *revision) warn(message string) {
	rev.lock.Lock()
	defer rev.lock.Unlock()
	if !slices.Contains(rev.warnings, message) {
		rev.warnings = append(rev.warnings, message)
	}
}

// warningsSoFar returns a copy, which is never nil.
func (rev *revision) warningsSoFar() []string {
	rev.lock.Lock()
	defer rev.lock.Unlock()
	return append([]string{}, rev.warnings...)
}
