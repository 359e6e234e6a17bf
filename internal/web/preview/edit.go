package preview

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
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

// apply carries out an action. One that fails changes nothing.
func (s *Session) apply(ctx context.Context, a action) error {
	s.work.Lock()
	defer s.work.Unlock()
	t := s.current()
	if t == nil {
		return mistake.New("there is no picture yet", "mend the scene first")
	}
	return s.retake(ctx, func(ctx context.Context) (edits, *scene.Project, error) {
		e, err := s.edited(ctx, t, a)
		if err != nil {
			return e, nil, err
		}
		project, err := s.load(ctx, e)
		return e, project, err
	})
}

func (s *Session) edited(ctx context.Context, t *take, a action) (e edits, err error) {
	switch e = s.edits; a.Name {
	case "undo":
		return edits{}, nil
	case "grid":
		e[gridFacet] = []string{fmt.Sprint("style.grid=", a.On)}
	case "palette":
		if e[paletteFacet] = nil; a.Text != "" {
			e[paletteFacet] = []string{"style.palette=" + quoted(a.Text), "style.background=null", "style.pen_width=null"}
		}
	case "fit":
		e[viewFacet] = nil
	case "view":
		e[viewFacet], err = t.movedView(a)
	default:
		return s.reseeded(ctx, t, a)
	}
	return e, err
}

// quoted returns text as one YAML value.
func quoted(text string) string {
	value, _ := json.Marshal(text) // a string always can be
	return string(value)
}

// movedView returns a still camera in which what was at one place is at another, and larger by a factor.
func (t *take) movedView(a action) ([]string, error) {
	const mostZoom = 1000
	if len(a.Points) != 2 || a.Zoom < 1.0/mostZoom || a.Zoom > mostZoom || !near(a.Points) {
		return nil, mistake.New("the view cannot move that far at once", "move it in smaller steps")
	}
	view, pose, only := t.Camera(a.Frame)
	centre := surface.BoxOf(view.Box).Centre()
	from, to := surface.Pt(a.Points[0][0], a.Points[0][1]).Minus(centre), surface.Pt(a.Points[1][0], a.Points[1][1]).Minus(centre)
	if !only { // each view zooms about its own middle
		from, to = surface.Point{}, to.Minus(from)
	}
	dx, dy := view.Offset(from.Minus(to.Times(1 / a.Zoom)))
	width := bigint.Quotient(bigint.Fraction(view.Box.Dx(), 1), bigint.Product(pose.Scale, new(big.Rat).SetFloat64(a.Zoom)))
	width = bigint.Most(width, big.NewRat(3, 1))
	sets := []string{"camera=null", fmt.Sprintf("camera={keys: [{generation: 0, center: [%s, %s], width: %s%s}]}",
		short(bigint.Sum(pose.X, dx)), short(bigint.Sum(pose.Y, dy)), short(width), map[bool]string{true: fmt.Sprintf(", rotate: %.3f", pose.Angle)}[pose.Angle != 0])}
	if t.piece().Canvas.Size == (image.Point{}) {
		bleed := 2 * t.piece().Canvas.Bleed
		sets = append(sets, fmt.Sprintf("canvas.size=%dx%d", t.Pictures.Book.Size.X-bleed, t.Pictures.Book.Size.Y-bleed))
	} else if t.edits[viewFacet] != nil {
		sets = append(sets, t.edits[viewFacet][2:]...)
	}
	return sets, nil
}

// near reports whether some places are within reach of any picture.
func near(points [][2]float64) bool {
	return !slices.ContainsFunc(points, func(p [2]float64) bool { return math.Hypot(p[0], p[1]) > 10*longestSide })
}

// short returns a simple fraction exactly, so that whole pixels stay whole, and rounds any other.
func short(r *big.Rat) string {
	if bigint.Above(r.Denom(), longestSide) {
		return r.FloatString(3)
	}
	return r.RatString()
}
