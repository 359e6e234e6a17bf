package preview

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene/song"
	"github.com/lifereel/lifereel/life/pattern"
)

// intParameter returns a parameter of a request, or 0.
func intParameter(r *http.Request, name string) int {
	n, _ := strconv.Atoi(r.URL.Query().Get(name))
	return n
}

func positionIn(r *http.Request) run.Position {
	return positionOf(intParameter(r, "frame"), r.URL.Query().Get("held"))
}

// A write to a page that has gone away fails, and there is nobody to tell.
func reply(w http.ResponseWriter, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	_, _ = w.Write(body)
}

func replyJSON(w http.ResponseWriter, value any) {
	body, _ := json.Marshal(value) // these are all plain values
	reply(w, "application/json", body)
}

// serveState waits until the state is not the version that the page has seen.
func (s *Session) serveState(w http.ResponseWriter, r *http.Request) {
	now, changed := s.state()
	if now.Version == intParameter(r, "seen") {
		select {
		case <-changed:
		case <-r.Context().Done():
		}
		now, _ = s.state()
	}
	replyJSON(w, now)
}

// serveAction works under the session's context, since the revision that it makes outlives the request.
func (s *Session) serveAction(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	var a action
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxActionBytes)).Decode(&a)
	// A browser says which page it is. Whatever does not may still look and edit, but not write or render.
	if (a.Name == "save" || a.Name == "export") && r.Header.Get("Origin") == "" {
		http.Error(w, "only the preview's own page may save or export", http.StatusForbidden)
		return
	}
	if err == nil {
		err = s.apply(ctx, a)
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		http.Error(w, refusal(err), http.StatusUnprocessableEntity)
		return
	}
	now, _ := s.state()
	replyJSON(w, now)
}

// refusal words a mistake in an action, without the override that the user never saw.
func refusal(err error) string {
	if list, ok := errors.AsType[mistake.List](err); ok {
		err = list[0]
	}
	m := mistake.From(err)
	return strings.TrimSuffix(m.What+"; "+m.Hint, "; ")
}

// revisionHandler answers a request about one revision. If it fails, it has written nothing.
type revisionHandler func(http.ResponseWriter, *http.Request, *revision) error

// withRevision serves the revision that is showing. A failure becomes the page's problem too.
func (s *Session) withRevision(serve revisionHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		rev := s.current()
		if rev == nil {
			http.Error(w, "there is no picture yet", http.StatusServiceUnavailable)
			return
		}
		err := serve(w, r, rev)
		if err == nil {
			return
		}
		if !errors.Is(err, context.Canceled) && rev == s.current() {
			s.update(func() { s.problem = err })
		}
		http.Error(w, mistake.Report(err), http.StatusUnprocessableEntity)
	}
}

func serveFrame(w http.ResponseWriter, r *http.Request, rev *revision) error {
	frame := positionIn(r)
	var picture bytes.Buffer
	// A save cancels the revision, and so a frame that would take long.
	if err := rev.WritePNG(rev.ctx, &picture, frame); err != nil {
		return err
	}
	w.Header().Set("X-Generation", rev.Generation(frame).String())
	reply(w, "image/png", picture.Bytes())
	return nil
}

// servePosition answers with that which is next to another, or that of a generation, or the last.
func servePosition(w http.ResponseWriter, r *http.Request, rev *revision) error {
	at := positionIn(r)
	switch to := r.URL.Query().Get("to"); {
	case to == "next":
		at = rev.Neighbour(at, 1)
	case to == "previous":
		at = rev.Neighbour(at, -1)
	case to == "end":
		at = rev.End()
	case at.Held != nil:
		at = rev.Find(at.Frame, at.Held)
	}
	replyJSON(w, map[string]any{"frame": at.Frame, "held": rev.Generation(at).String()})
	return nil
}

func servePerformance(w http.ResponseWriter, r *http.Request, rev *revision) error {
	if !rev.Audible() {
		http.NotFound(w, r)
		return nil
	}
	var file bytes.Buffer
	if err := rev.WriteMIDI(&file); err != nil {
		return err
	}
	performance, err := song.ReadPerformance(file.Bytes())
	if err != nil { // such as a file too long to follow, which is no problem of the scene's
		http.Error(w, refusal(err), http.StatusUnprocessableEntity)
		return nil
	}
	replyJSON(w, performance)
	return nil
}

func (s *Session) serveSound(w http.ResponseWriter, r *http.Request, rev *revision) error {
	if rev.sound == nil {
		http.NotFound(w, r)
		return nil
	}
	wav, err := rev.sound()
	if err != nil {
		return err
	}
	s.update(func() {}) // composing may have given warnings
	w.Header().Set("Content-Type", "audio/wav")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(wav))
	return nil
}

// offerAsFile has the browser save the reply under a name.
func offerAsFile(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func download(w http.ResponseWriter, name string, text []byte) {
	offerAsFile(w, name)
	reply(w, "text/plain; charset=utf-8", text)
}

func (s *Session) serveScene(w http.ResponseWriter, _ *http.Request, rev *revision) error {
	text, err := rev.draft.Portable(filepath.Dir(rev.path), s.watcher.has)
	if err != nil {
		return err
	}
	download(w, rev.project.Name()+"-edited.yaml", []byte(text))
	return nil
}

// serveRLE writes the generation that is showing.
func serveRLE(w http.ResponseWriter, r *http.Request, rev *revision) error {
	frame := positionIn(r)
	cells, err := rev.Cells(r.Context(), frame)
	if err != nil {
		return err
	}
	file := pattern.File{Title: rev.Title, Cells: cells, Rule: rev.rule(), Generation: rev.Generation(frame)}
	var text bytes.Buffer
	if err := file.WriteRLE(&text); err != nil {
		return err
	}
	download(w, rev.project.Name()+"-edited.rle", text.Bytes())
	return nil
}
