package preview

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// action is something that the user did in the page. Places are in the pixels of the picture.
type action struct {
	Name  string `json:"name"`
	Frame int    `json:"frame"` // that was showing
	Held  string `json:"held"`  // the generation that was, if the frames skip it
	Key   string `json:"key"`   // that is set
	Text  string `json:"text"`  // its value; or a scene, a pattern, RLE, a format or a file's name
	Index int    `json:"index"` // among those that were shuffled
	// On says, for the grid, that it shows, and for drawing, that a stroke starts.
	On bool `json:"on"`
	// Joins says that it goes on from the last, and is undone with it.
	Joins  bool         `json:"joins"`
	Points [][2]float64 `json:"points"` // of a stroke; or a place that the view moves, and where to
	Zoom   float64      `json:"zoom"`
}

func positionOf(frame int, held string) run.Position {
	generation, _ := new(big.Int).SetString(held, 10) // nil for none
	return run.Position{Frame: frame, Held: generation}
}

func (a action) position() run.Position { return positionOf(a.Frame, a.Held) }

func (a action) point(i int) surface.Point { return surface.Pt(a.Points[i][0], a.Points[i][1]) }

// isNearPicture reports whether all the points are within reach of any picture.
func (a action) isNearPicture() bool {
	return !slices.ContainsFunc(a.Points, func(p [2]float64) bool { return math.Hypot(p[0], p[1]) > 10*longestSide })
}

// apply carries out an action. One that fails changes nothing.
func (s *Session) apply(ctx context.Context, a action) error {
	switch a.Name {
	case "export":
		return s.startExport(ctx, a)
	case "cancel":
		s.replaceExport(nil)
		return nil
	case "abandon": // so that new text need not wait for a scene that takes long
		s.lock.Lock()
		defer s.lock.Unlock()
		s.abandon()
		return nil
	case "text", "back", "forward", "undo", "open":
		return s.replaceDraft(ctx, a)
	}
	s.work.Lock()
	defer s.work.Unlock()
	switch a.Name {
	case "save":
		return s.save(ctx, a.Text)
	case "shuffle":
		return s.shuffle(ctx)
	}
	draft, err := s.draftAfter(ctx, a)
	if err != nil {
		return err
	}
	rev, err := s.prepare(ctx, draft)
	if err != nil {
		return err
	}
	s.update(func() {
		s.history.add(draft, a.Joins)
		s.show(rev, nil)
	})
	return nil
}

// replaceDraft takes a whole one, whatever mistakes it has. It abandons any that is being prepared.
func (s *Session) replaceDraft(ctx context.Context, a action) error {
	piece, isKnown := gallery.Named(a.Text)
	if a.Name == "open" && (!isKnown || !s.offersGallery()) {
		return mistake.New("cannot open "+mistake.Quote(a.Text)+" here", "start lifereel preview again, with no source")
	}
	s.update(func() { s.abandon() })
	s.work.Lock()
	defer s.work.Unlock()
	s.update(func() {
		s.busy = true
		switch a.Name {
		case "text":
			s.history.add(scene.Draft(strings.ReplaceAll(a.Text, "\r\n", "\n")), a.Joins)
		case "back":
			s.history.move(-1)
		case "forward":
			s.history.move(1)
		case "undo":
			s.history.add(s.document.base, false)
		case "open":
			s.document = document{path: piece.Name + ".yaml", base: scene.Draft(piece.Source)}
			s.history.add(s.document.base, false)
		}
	})
	s.showDraft(ctx)
	return nil
}

// draftAfter returns the present one with the change that an action asks for.
func (s *Session) draftAfter(ctx context.Context, a action) (scene.Draft, error) {
	draft, rev := s.history.present(), s.current()
	switch {
	case a.Name == "set":
		return draft.With(s.overridesFor(draft, a.Key, a.Text)...)
	case a.Name == "grid":
		return draft.With(fmt.Sprint("style.grid=", a.On))
	case a.Name == "palette":
		return draft.With(s.overridesFor(draft, "style.palette", a.Text)...)
	case a.Name == "fit":
		return draft.With(s.asSaved("camera", "canvas")...)
	case a.Name == "reset-rule":
		return draft.With(s.asSaved("rule")...)
	case a.Name == "take" && a.Index >= 0 && a.Index < len(s.shuffled):
		return s.shuffled[a.Index], nil
	case rev == nil || rev.draft != draft:
		return "", mistake.New("the scene has a mistake", "mend it first, or undo")
	case a.Name == "view":
		overrides, err := rev.movedView(a)
		if err != nil {
			return "", err
		}
		return draft.With(overrides...)
	}
	return s.reseeded(ctx, rev, a)
}

// asSaved returns the overrides that give some keys the values that the file has.
func (s *Session) asSaved(keys ...string) (overrides []string) {
	saved := s.document.base.Values()
	for _, key := range keys {
		overrides = append(overrides, key+"=null")
		if value, given := saved[key]; given {
			overrides = append(overrides, key+"="+value)
		}
	}
	return overrides
}

// overridesFor returns those that give a key the value in its field. An empty field leaves it to its default.
func (s *Session) overridesFor(draft scene.Draft, key, value string) []string {
	switch isEmpty := strings.TrimSpace(value) == ""; {
	case isEmpty && key == "style.palette":
		return s.asSaved(key, "style.background")
	case isEmpty:
		return []string{key + "=null"}
	case key == "style.palette": // which has a background of its own
		return []string{key + "=" + value, "style.background=null"}
	case key == "seed.text":
		if _, given := draft.Values()[key]; !given {
			return []string{"seed={text: " + quoted(value) + "}"}
		}
		return []string{key + "=" + quoted(value)}
	case key == "title" || key == "alt":
		return []string{key + "=" + quoted(value)}
	}
	return []string{key + "=" + value}
}

// quoted returns text as one YAML value.
func quoted(text string) string {
	value, _ := json.Marshal(text) // a string always can be
	return string(value)
}
