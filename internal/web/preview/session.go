// Package preview serves a page on which one scene is played, changed, saved and exported, on loopback only.
//
// The page draws nothing itself: it asks for frames, which the same code draws as for a file. All that it changes is
// the scene's text, so what is seen is what that text renders, and a step can be undone by going back to the text
// before.
package preview

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"

	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// longestSide keeps the frames of a print quick to draw and to send.
const longestSide = 1920

// Session is one scene, with the changes made to it in the page.
type Session struct {
	id         string // tells the page when lifereel has been started again
	request    scene.Request
	options    run.Options
	watcher    *watcher
	thumbnails thumbnails

	// work lets one load or edit run at a time. It guards the fields down to the next blank line. All but brush change
	// only under lock too, so either will do to read them.
	work     sync.Mutex
	document document
	history  history
	shuffled []scene.Draft
	brush    uint8 // the state of the stroke that is being drawn

	lock     sync.Mutex // guards the rest
	shown    *revision  // the last that had no mistake, or nil
	problem  error
	notice   notice
	export   *export // the latest, or nil
	busy     bool
	version  int                // of the state
	changed  chan struct{}      // closed when version grows
	abandon  context.CancelFunc // cancels the revision that is being prepared
	findings *plan.Findings
	prepared int // revisions so far
}

// notice is something that the page is to say once.
type notice struct {
	Number int    `json:"number"`
	Words  string `json:"words"`
}

// New returns a session for a source, or for none. A mistake in a scene is for the page to show, so it fails only if
// there is nothing to read.
func New(ctx context.Context, request scene.Request, options run.Options) (s *Session, err error) {
	s = &Session{id: rand.Text(), request: request, options: options, watcher: new(watcher), busy: true}
	s.changed = make(chan struct{})
	s.abandon = func() {}
	s.options.LongestSide = longestSide
	s.request.Reading = s.watcher.add
	if s.document, err = openDocument(ctx, s.request); err != nil {
		return nil, err
	}
	s.history.drafts = []scene.Draft{s.document.base}
	return s, nil
}

// offersGallery reports whether the page may open the gallery's pieces, as it may if no source was named.
func (s *Session) offersGallery() bool { return s.request.Source == "" }

// requestFor returns that which reads a draft, and has its files beside the document.
func (s *Session) requestFor(draft scene.Draft, path string) scene.Request {
	request := s.request
	request.Source = path
	request.Draft = &draft
	request.Sets = nil
	return request
}

// load reads a draft as the page shows it. The caller holds work.
func (s *Session) load(ctx context.Context, draft scene.Draft) (*scene.Project, error) {
	request := s.requestFor(draft, s.document.path)
	request.Show = scene.AsWritten
	return scene.Load(ctx, request)
}

// follow shows the scene now, and again whenever one of its files is saved, until a context ends.
func (s *Session) follow(ctx context.Context) {
	var group sync.WaitGroup
	defer group.Wait()
	for first := true; first || s.watcher.wait(ctx); first = false {
		s.update(func() {
			s.abandon()
			s.busy = true
		})
		group.Go(func() {
			s.work.Lock()
			defer s.work.Unlock()
			s.takeUpDisk(ctx, first)
			s.showDraft(ctx)
		})
	}
}

// showDraft shows the present one, or else its mistakes over the last good picture. The caller holds work.
func (s *Session) showDraft(ctx context.Context) {
	rev, err := s.prepare(ctx, s.history.present())
	if !errors.Is(err, context.Canceled) {
		s.update(func() { s.show(rev, err) })
	}
}

// prepare returns a revision, unless a save abandons it. The caller holds work.
func (s *Session) prepare(ctx context.Context, draft scene.Draft) (*revision, error) {
	rev := &revision{draft: draft, path: s.document.path}
	rev.ctx, rev.cancel = context.WithCancel(ctx)
	options := s.options
	s.lock.Lock()
	s.abandon = rev.cancel
	options.Findings = s.nextFindings()
	s.lock.Unlock()
	var err error
	if rev.project, err = s.load(rev.ctx, draft); err == nil {
		err = rev.plan(options)
	}
	if err != nil {
		rev.cancel()
		return nil, err
	}
	return rev, nil
}

// nextFindings returns those for one more revision. Every so often, what was found out about old runs is let go. The
// caller holds lock.
func (s *Session) nextFindings() *plan.Findings {
	const keptFor = 64 // revisions
	if s.prepared%keptFor == 0 {
		s.findings = new(plan.Findings)
	}
	s.prepared++
	return s.findings
}

// show puts a revision in place of the one before or, if there is none, a problem over it. The caller is in update.
func (s *Session) show(rev *revision, problem error) {
	s.problem = problem
	s.busy = false
	s.abandon = func() {}
	if rev == nil {
		return
	}
	rev.id = s.version
	rev.sound = newSound(rev)
	if s.shown != nil {
		s.shown.cancel()
	}
	s.shown = rev
}

// say has the page tell the user something. The caller is in update.
func (s *Session) say(words string) { s.notice = notice{s.notice.Number + 1, words} }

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
