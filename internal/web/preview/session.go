// Package preview serves a live page for one source, on loopback only.
//
// The page draws nothing itself: it asks for frames, which the same code draws as for a file. What the
// user changes in the page becomes overrides, like those of --set, so the source is never rewritten.
package preview

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

// longestSide keeps the frames of a print quick to draw and to send.
const longestSide = 1920

// Session is one source, with the changes made to it in the page.
type Session struct {
	request scene.Request
	stdin   []byte
	options run.Options
	watcher *watcher

	// work lets one load or edit run at a time, and guards the fields down to the next blank line.
	work    sync.Mutex
	edits   edits
	written facets // of the source, as it was last read
	erasing bool   // the stroke that is being drawn started on a live cell

	lock    sync.Mutex
	take    *take // the last that had no mistake, or nil
	problem string
	busy    bool
	version int
	changed chan struct{} // closed when version grows
	abandon context.CancelFunc
}

// take is one version of the scene, ready to draw.
type take struct {
	*run.Projector
	project *scene.Project
	edits   edits
	id      int
	sound   func() ([]byte, error) // makes the WAV file once; nil if there is none
	ctx     context.Context        // ends when another take replaces this one
	end     context.CancelFunc

	lock     sync.Mutex
	warnings []string
}

// New returns a session for a source. A mistake in a scene is for the page to show, so it fails only if
// there is nothing to read.
func New(ctx context.Context, request scene.Request, options run.Options) (s *Session, err error) {
	s = &Session{request: request, options: options, changed: make(chan struct{}), busy: true, abandon: func() {}}
	s.options.LongestSide, s.request.Show = longestSide, scene.AsWritten
	if request.Source == "-" {
		const mostRead = 100<<20 + 1
		if s.stdin, err = io.ReadAll(io.LimitReader(request.Stdin, mostRead)); err != nil {
			return nil, err
		}
	}
	if s.watcher, err = newWatcher(); err != nil {
		return nil, err
	}
	s.request.Reading = s.watcher.add
	_, err = s.load(ctx, edits{})
	if _, inScene := errors.AsType[mistake.List](err); err != nil && !inScene && !s.watcher.sawAFile() {
		s.watcher.close()
		return nil, err
	}
	return s, nil
}

func (s *Session) load(ctx context.Context, e edits) (*scene.Project, error) {
	request := s.request
	if request.Stdin, request.Sets = bytes.NewReader(s.stdin), slices.Concat(request.Sets, e.sets()); e[cellsFacet] != nil {
		request.Show = scene.InMotion
	}
	return scene.Load(ctx, request)
}

// follow reads the source now, and again whenever one of its files is saved, until a context ends.
func (s *Session) follow(ctx context.Context) {
	var group sync.WaitGroup
	for saved := true; saved; saved = s.watcher.wait(ctx) {
		s.update(func() {
			s.abandon()
			s.busy = true
		})
		group.Go(func() { s.reload(ctx) })
	}
	group.Wait()
	s.watcher.close()
}

// reload reads the source again. A change made in the page stays, unless the source has changed the same thing.
func (s *Session) reload(ctx context.Context) {
	s.work.Lock()
	defer s.work.Unlock()
	err := s.retake(ctx, func(ctx context.Context) (edits, *scene.Project, error) {
		project, err := s.load(ctx, edits{})
		if err != nil {
			return s.edits, nil, err
		}
		now := facetsOf(project)
		s.edits, s.written = s.edits.without(now.differences(s.written)...), now
		if len(s.edits.sets()) > 0 {
			if edited, err := s.load(ctx, s.edits); err == nil {
				return s.edits, edited, nil
			}
		}
		return edits{}, project, nil
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		s.fail(err)
	}
}

// retake plans what prepare loads, and shows it if it has no mistake. A save abandons it. The caller holds work.
func (s *Session) retake(ctx context.Context, prepare func(context.Context) (edits, *scene.Project, error)) (err error) {
	t, options := new(take), s.options
	ctx, t.end = context.WithCancel(ctx)
	t.ctx = ctx
	s.lock.Lock()
	s.abandon = t.end
	s.lock.Unlock()
	options.Warn = t.warn
	var job *run.Job
	if t.edits, t.project, err = prepare(ctx); err == nil {
		job, err = run.NewJob(ctx, t.project.First(), options)
	}
	if err == nil {
		t.Projector, err = job.NewProjector(ctx)
	}
	if err != nil {
		t.end()
		return err
	}
	s.update(func() {
		old := s.take
		t.id, t.sound = s.version, newSound(t)
		if s.take, s.edits, s.abandon, s.busy = t, t.edits, func() {}, false; old != nil {
			old.end()
		}
		s.problem = ""
	})
	return nil
}

// fail shows a problem, and leaves the last good picture.
func (s *Session) fail(err error) {
	s.update(func() { s.problem, s.busy = mistake.Report(err), false })
}

// update makes a change that the page must hear of.
func (s *Session) update(change func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.version++
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Session) current() *take {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.take
}

func (t *take) piece() *scene.Piece { return t.project.First() }

func (t *take) rule() life.Rule { return t.Runs[0].Source.Rule }

func (t *take) warn(message string) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if !slices.Contains(t.warnings, message) {
		t.warnings = append(t.warnings, message)
	}
}
