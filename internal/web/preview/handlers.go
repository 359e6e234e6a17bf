package preview

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/web"
	"github.com/lifereel/lifereel/life/pattern"
)

// state is all that the page shows besides the picture.
type state struct {
	Version  int       `json:"version"`
	Busy     bool      `json:"busy"`
	Problem  string    `json:"problem"`
	Warnings []string  `json:"warnings"`
	Take     *takeInfo `json:"take"`
}

type takeInfo struct {
	web.Header
	ID     int      `json:"id"`
	Sound  string   `json:"sound,omitempty"`
	Grid   bool     `json:"grid"`
	Edited []string `json:"edited"`
}

func (s *Session) state() (state, <-chan struct{}) {
	s.lock.Lock()
	defer s.lock.Unlock()
	now, t := state{Version: s.version, Busy: s.busy, Problem: s.problem, Warnings: []string{}}, s.take
	if t == nil {
		return now, s.changed
	}
	now.Take = &takeInfo{
		Header: web.Header{Title: cmp.Or(t.Title, t.project.Name()), Width: t.Pictures.Book.Size.X, Height: t.Pictures.Book.Size.Y, Frames: t.Length(), FPS: bigint.Float(t.Clock.FPS)},
		ID:     t.id, Grid: t.piece().FirstLayer().Style.Grid.A > 0, Edited: t.edits.names(),
	}
	if t.sound != nil {
		now.Take.Sound = fmt.Sprint("sound?take=", t.id)
	}
	t.lock.Lock()
	defer t.lock.Unlock()
	now.Warnings = append(now.Warnings, t.warnings...)
	return now, s.changed
}

// number returns a parameter of a request, or 0.
func number(r *http.Request, name string) int {
	n, _ := strconv.Atoi(r.URL.Query().Get(name))
	return n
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
	if now.Version == number(r, "seen") {
		select {
		case <-changed:
		case <-r.Context().Done():
		}
		now, _ = s.state()
	}
	replyJSON(w, now)
}

// serveAction works under the session's context, since the take that it makes outlives the request.
func (s *Session) serveAction(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	var a action
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxActionBytes)).Decode(&a)
	if err == nil {
		err = s.apply(ctx, a)
	}
	if err != nil {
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

func (s *Session) withTake(serve func(http.ResponseWriter, *http.Request, *take) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		t := s.current()
		if t == nil {
			http.Error(w, "there is no picture yet", http.StatusServiceUnavailable)
		} else if err := serve(w, r, t); err != nil {
			if !errors.Is(err, context.Canceled) && t == s.current() {
				s.fail(err)
			}
			http.Error(w, mistake.Report(err), http.StatusUnprocessableEntity)
		}
	}
}

func serveFrame(w http.ResponseWriter, r *http.Request, t *take) error {
	var picture bytes.Buffer
	// A save ends the take, and so a frame that would take long.
	if err := t.WritePNG(t.ctx, &picture, number(r, "frame")); err != nil {
		return err
	}
	w.Header().Set("X-Generation", t.Generation(number(r, "frame")).String())
	reply(w, "image/png", picture.Bytes())
	return nil
}

func serveNeighbour(w http.ResponseWriter, r *http.Request, t *take) error {
	replyJSON(w, t.Neighbour(number(r, "frame"), cmp.Or(cmp.Compare(number(r, "direction"), 0), 1)))
	return nil
}

func (s *Session) serveSound(w http.ResponseWriter, r *http.Request, t *take) error {
	if t.sound == nil {
		http.NotFound(w, r)
		return nil
	}
	wav, err := t.sound()
	if err == nil {
		s.update(func() {}) // composing may have given warnings
		w.Header().Set("Content-Type", "audio/wav")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(wav))
	}
	return err
}

func download(w http.ResponseWriter, name string, text []byte) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	reply(w, "text/plain; charset=utf-8", text)
}

func (s *Session) serveScene(w http.ResponseWriter, r *http.Request, t *take) error {
	text, err := s.sceneText(r.Context(), t, number(r, "frame"))
	if err == nil {
		download(w, t.project.Name()+"-edited.yaml", []byte(text))
	}
	return err
}

// serveRLE writes the generation that is showing.
func serveRLE(w http.ResponseWriter, r *http.Request, t *take) error {
	var text bytes.Buffer
	cells, err := t.Cells(r.Context(), number(r, "frame"))
	if err == nil {
		err = pattern.File{Title: t.Title, Cells: cells, Rule: t.rule(), Generation: t.Generation(number(r, "frame"))}.WriteRLE(&text)
	}
	if err == nil {
		download(w, t.project.Name()+"-edited.rle", text.Bytes())
	}
	return err
}
