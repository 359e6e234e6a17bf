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
	work     sync.Mutex
	edits    edits
	original original // as it was last read
	brush    uint8    // the state of the stroke that is being drawn

	lock    sync.Mutex // guards the rest
	shown   *revision  // the last that had no mistake, or nil
	problem string
	busy    bool
	version int                // of the state
	changed chan struct{}      // closed when version grows
	abandon context.CancelFunc // cancels the revision that is being prepared
}

// New returns a session for a source. A mistake in a scene is for the page to show, so it fails only if
// there is nothing to read.
func New(ctx context.Context, request scene.Request, options run.Options) (s *Session, err error) {
	s = &Session{request: request, options: options, changed: make(chan struct{}), busy: true, abandon: func() {}}
	s.brush = 1
	s.options.LongestSide = longestSide
	s.request.Show = scene.AsWritten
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
	_, isInScene := errors.AsType[mistake.List](err)
	if err != nil && !isInScene && !s.watcher.sawAFile() {
		s.watcher.close()
		return nil, err
	}
	return s, nil
}

// load reads the source with some edits.
func (s *Session) load(ctx context.Context, e edits) (*scene.Project, error) {
	request := s.request
	request.Stdin = bytes.NewReader(s.stdin)
	request.Sets = slices.Concat(request.Sets, e.overrides())
	if e[cellsSetting] != nil {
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

// reload shows the source as it has been saved, or else its mistakes.
func (s *Session) reload(ctx context.Context) {
	s.work.Lock()
	defer s.work.Unlock()
	err := s.revise(ctx, s.loadSaved)
	if err != nil && !errors.Is(err, context.Canceled) {
		s.fail(err)
	}
}

// loadSaved reads the source again. An edit stays unless the source has changed the same setting, and all are
// dropped if they no longer suit it.
func (s *Session) loadSaved(ctx context.Context) (edits, *scene.Project, error) {
	project, err := s.load(ctx, edits{})
	if err != nil {
		return s.edits, nil, err
	}
	saved := originalOf(project)
	s.edits = s.edits.without(saved.changedSince(s.original)...)
	s.original = saved
	if len(s.edits.overrides()) > 0 {
		if edited, err := s.load(ctx, s.edits); err == nil {
			return s.edits, edited, nil
		}
	}
	return edits{}, project, nil
}

// revise prepares a new revision, and shows it if it has no mistake. A save abandons it. The caller holds work.
func (s *Session) revise(ctx context.Context, load loader) error {
	rev := new(revision)
	rev.ctx, rev.cancel = context.WithCancel(ctx)
	s.lock.Lock()
	s.abandon = rev.cancel
	s.lock.Unlock()
	if err := rev.prepare(load, s.options); err != nil {
		rev.cancel()
		return err
	}
	s.show(rev)
	return nil
}

// show puts a revision in place of the one before. The caller holds work.
func (s *Session) show(rev *revision) {
	s.update(func() {
		rev.id = s.version
		rev.sound = newSound(rev)
		if s.shown != nil {
			s.shown.cancel()
		}
		s.shown = rev
		s.edits = rev.edits
		s.abandon = func() {}
		s.busy = false
		s.problem = ""
	})
}

// fail shows a problem, and leaves the last good picture.
func (s *Session) fail(err error) {
	s.update(func() {
		s.problem = mistake.Report(err)
		s.busy = false
	})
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

func (s *Session) current() *revision {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.shown
}
