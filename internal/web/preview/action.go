package preview

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
)

// action is something that the user did in the page. Places are in the pixels of the picture.
type action struct {
	Name   string       `json:"name"`
	Frame  int          `json:"frame"`  // that was showing
	Text   string       `json:"text"`   // a palette, a pattern or RLE
	On     bool         `json:"on"`     // for the grid; for drawing, that a stroke starts
	Points [][2]float64 `json:"points"` // of a stroke; or a place that the view moves, and where to
	Zoom   float64      `json:"zoom"`
}

func (a action) point(i int) surface.Point { return surface.Pt(a.Points[i][0], a.Points[i][1]) }

// isNearPicture reports whether all the points are within reach of any picture.
func (a action) isNearPicture() bool {
	return !slices.ContainsFunc(a.Points, func(p [2]float64) bool { return math.Hypot(p[0], p[1]) > 10*longestSide })
}

// apply carries out an action. One that fails changes nothing.
func (s *Session) apply(ctx context.Context, a action) error {
	s.work.Lock()
	defer s.work.Unlock()
	rev := s.current()
	if rev == nil {
		return mistake.New("there is no picture yet", "mend the scene first")
	}
	return s.revise(ctx, func(ctx context.Context) (edits, *scene.Project, error) {
		e, err := s.editsAfter(ctx, rev, a)
		if err != nil {
			return e, nil, err
		}
		project, err := s.load(ctx, e)
		return e, project, err
	})
}

// editsAfter returns the session's edits with an action added.
func (s *Session) editsAfter(ctx context.Context, rev *revision, a action) (e edits, err error) {
	e = s.edits
	switch a.Name {
	case "undo":
		return edits{}, nil
	case "grid":
		e[gridSetting] = []string{fmt.Sprint("style.grid=", a.On)}
	case "palette":
		e[paletteSetting] = paletteOverrides(a.Text)
	case "fit":
		e[viewSetting] = nil
	case "view":
		e[viewSetting], err = rev.movedView(a)
	default:
		return s.reseeded(ctx, rev, a)
	}
	return e, err
}

// paletteOverrides returns none for an empty name, which stands for the scene's own palette.
func paletteOverrides(name string) []string {
	if name == "" {
		return nil
	}
	return []string{"style.palette=" + quoted(name), "style.background=null", "style.pen_width=null"}
}

// quoted returns text as one YAML value.
func quoted(text string) string {
	value, _ := json.Marshal(text) // a string always can be
	return string(value)
}
