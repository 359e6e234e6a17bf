package preview

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/web"
)

// state is all that the page shows besides the picture.
type state struct {
	Version  int           `json:"version"`
	Session  string        `json:"session"`
	Busy     bool          `json:"busy"`
	Problem  string        `json:"problem"`
	Marks    []mark        `json:"marks"`
	Warnings []string      `json:"warnings"`
	Notice   notice        `json:"notice"`
	Revision *revisionInfo `json:"take"`

	File     string            `json:"file"`
	OnDisk   bool              `json:"onDisk"`
	Gallery  bool              `json:"gallery"`
	Text     string            `json:"text"`
	Values   map[string]string `json:"values"`
	Unsaved  bool              `json:"unsaved"`
	OwnRule  bool              `json:"ownRule"` // it is not the file's
	Back     bool              `json:"back"`
	Forward  bool              `json:"forward"`
	Shuffled int               `json:"shuffled"`
	Export   *exportProgress   `json:"export"`
}

// mark is a mistake in the scene's text.
type mark struct {
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Width  int    `json:"width"`
	Words  string `json:"words"`
}

type revisionInfo struct {
	web.Header
	ID    int    `json:"id"`
	Sound string `json:"sound,omitempty"`
	Grid  bool   `json:"grid"`
	Rule  string `json:"rule"`
	Keys  []int  `json:"keys"` // the frames of those of animate and the camera
	// Defaults has what some keys come to, for the fields of those that are not given.
	Defaults map[string]string `json:"defaults"`
	Tracks   []string          `json:"tracks"`
}

// state also returns a channel that is closed when the state is out of date.
func (s *Session) state() (state, <-chan struct{}) {
	s.lock.Lock()
	defer s.lock.Unlock()
	d, draft := s.document, s.history.present()
	now := state{
		Version: s.version, Session: s.id, Busy: s.busy, Marks: marksOf(s.problem, d.path), Warnings: []string{},
		Notice: s.notice, File: d.path, OnDisk: d.onDisk, Gallery: s.offersGallery(),
		Text: string(draft), Values: draft.Values(), Unsaved: draft != d.base,
		Back: s.history.at > 0, Forward: s.history.at < len(s.history.drafts)-1, Shuffled: len(s.shuffled),
	}
	now.OwnRule = now.Values["rule"] != d.base.Values()["rule"]
	if s.problem != nil {
		now.Problem = mistake.Report(s.problem)
	}
	if s.export != nil {
		now.Export = new(s.export.exportProgress)
	}
	if s.shown != nil {
		now.Revision = s.shown.info()
		now.Warnings = s.shown.warningsSoFar()
	}
	return now, s.changed
}

func marksOf(problem error, file string) []mark {
	marks := []mark{}
	list, isList := errors.AsType[mistake.List](problem)
	if !isList && mistake.Is(problem) {
		list = mistake.List{mistake.From(problem)}
	}
	for _, m := range list {
		if m.File == file && m.Line > 0 {
			marks = append(marks, mark{m.Line, max(m.Column, 1), max(m.Width, 1), refusal(m)})
		}
	}
	return marks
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
		ID:       rev.id,
		Grid:     rev.piece().FirstLayer().Style.Grid.A > 0,
		Rule:     rev.rule().InWords(),
		Defaults: rev.defaults(),
	}
	for i, shot := range rev.Shots {
		start := bigint.Float(rev.Time.Start(i))
		if rev.HasShots && rev.Frames > 0 {
			title := cmp.Or(shot.Title, fmt.Sprint("Shot ", shot.Number))
			first := bigint.Ceil(bigint.Product(rev.Time.Start(i), rev.Time.FPS()))
			info.Chapters = append(info.Chapters, web.Chapter{Title: title, Frame: int(first.Int64())})
		}
		for _, seconds := range shot.KeyTimes {
			info.Keys = append(info.Keys, int((start+seconds)*info.FPS))
		}
	}
	if rev.sound != nil {
		info.Sound = fmt.Sprint("sound?take=", rev.id)
	}
	if music := rev.piece().Shots[0].Music; music.Given {
		info.Tracks = addTracks(info.Defaults, music)
	}
	return info
}

func (rev *revision) defaults() map[string]string {
	style, clock := rev.piece().FirstLayer().Style, rev.Shots[0].Clock
	ramp := style.Colors.Ramp()
	background := ramp.Background
	return map[string]string{
		"style.gap":         fmt.Sprint(style.Gap),
		"style.glow":        fmt.Sprint(style.Glow),
		"style.trail":       fmt.Sprint(ramp.Trail),
		"style.span":        fmt.Sprint(ramp.Span),
		"style.color_by":    style.Levels.Kind.Name(),
		"style.background":  fmt.Sprintf("#%02x%02x%02x", background.R, background.G, background.B),
		"seed.soup.density": "0.35",
		"seed.soup.seed":    "1",
		"time.speed":        units.Decimal(clock.Speed),
		"time.tempo":        units.Decimal(clock.Tempo),
		"time.length":       units.Decimal(clock.Duration()) + "s",
		"time.from":         clock.From.String(),
		"time.to":           clock.To.String(),
		"time.fps":          units.Decimal(clock.FPS),
		"canvas.size":       fmt.Sprintf("%dx%d", rev.Book.Size.X, rev.Book.Size.Y),
		"music.key":         rev.piece().Shots[0].Music.Key.String(),
		"rule":              rev.rule().InWords(),
	}
}

// addTracks adds what the keys of each come to, and returns their names.
func addTracks(defaults map[string]string, music scene.Music) (names []string) {
	const usualVolume = 100
	for i, track := range music.Tracks {
		names = append(names, track.Name)
		path := fmt.Sprint("music.tracks.", i, ".")
		defaults[path+"volume"] = fmt.Sprintf("%.2f", float64(cmp.Or(track.Volume, usualVolume))/127)
		defaults[path+"mute"] = fmt.Sprint(track.Mute)
		defaults[path+"instrument"] = strings.ToLower(track.Instrument.String())
		if track.Drums {
			defaults[path+"instrument"] = "drums"
		}
	}
	return names
}
