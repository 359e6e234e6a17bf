package preview

import (
	"cmp"
	"fmt"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/web"
)

// state is all that the page shows besides the picture.
type state struct {
	Version  int           `json:"version"`
	Busy     bool          `json:"busy"`
	Problem  string        `json:"problem"`
	Warnings []string      `json:"warnings"`
	Revision *revisionInfo `json:"take"`
}

type revisionInfo struct {
	web.Header
	ID     int      `json:"id"`
	Sound  string   `json:"sound,omitempty"`
	Grid   bool     `json:"grid"`
	Edited []string `json:"edited"`
}

// state also returns a channel that is closed when the state is out of date.
func (s *Session) state() (state, <-chan struct{}) {
	s.lock.Lock()
	defer s.lock.Unlock()
	now := state{Version: s.version, Busy: s.busy, Problem: s.problem, Warnings: []string{}}
	if s.shown != nil {
		now.Revision = s.shown.info()
		now.Warnings = s.shown.warningsSoFar()
	}
	return now, s.changed
}

func (rev *revision) info() *revisionInfo {
	info := &revisionInfo{
		Header: web.Header{
			Title:  cmp.Or(rev.Title, rev.project.Name()),
			Width:  rev.Book.Size.X,
			Height: rev.Book.Size.Y,
			Frames: rev.Length(),
			FPS:    bigint.Float(rev.Time.FPS()),
		},
		ID:     rev.id,
		Grid:   rev.piece().FirstLayer().Style.Grid.A > 0,
		Edited: rev.edits.names(),
	}
	if rev.sound != nil {
		info.Sound = fmt.Sprint("sound?take=", rev.id)
	}
	return info
}
