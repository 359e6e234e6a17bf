package preview

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const (
	// A new seed plays for this many generations, or more, unless the scene says how long it lasts.
	leastGenerations = 600
	widestSoup       = 1024
	// leastDrawnCell is the size in pixels below which a cell cannot be aimed at.
	leastDrawnCell = 2
)

// reseeded returns the edits in which the seed is what an action makes of the cells that were showing.
func (s *Session) reseeded(ctx context.Context, t *take, a action) (e edits, err error) {
	e, rule := s.edits, t.rule()
	view, _, only := t.Camera(a.Frame)
	if t.piece().Shot.HasPanels || a.Name == "draw" && (!only || t.piece().FirstLayer().Style.Levels.Spacetime != nil) {
		return e, mistake.New("cells cannot be changed here, since the picture is not one grid of them", "change the seed in the scene")
	}
	var seed string
	var brought pattern.Pattern
	switch a.Name {
	case "clear":
		seed, err = written(life.Snapshot{}, rule)
	case "soup":
		seed = soupIn(view.Region, rule)
	case "draw":
		var cells life.Snapshot
		if cells, err = s.drawn(ctx, t, a); err == nil {
			seed, err = written(cells, rule)
		}
	case "pattern":
		var known bool
		if brought, known = pattern.Named(a.Text); !known {
			err = mistake.New("unknown pattern "+mistake.Quote(a.Text), "pick one from the list")
		}
		seed = quoted(a.Text)
	case "paste":
		brought, err = pattern.Read(strings.NewReader(a.Text))
		seed = "{cells: " + quoted(a.Text) + "}"
	default:
		err = mistake.New("unknown action "+mistake.Quote(a.Name), "reload the page")
	}
	if err != nil {
		return e, err
	}
	if a.Name == "pattern" || a.Name == "paste" { // it may be anywhere, and of any size
		e[viewFacet] = []string{"camera=null", "camera.follow=false"}
		if rule = s.written.scene.FirstLayer().Source.Rule; brought.HasRule() {
			rule, err = brought.Rule()
		}
	} else if e[viewFacet] == nil || !strings.Contains(e[viewFacet][1], "keys") {
		e[viewFacet], err = t.movedView(action{Frame: a.Frame, Points: make([][2]float64, 2), Zoom: 1})
	}
	e[cellsFacet] = slices.Concat(s.written.varied, []string{"seed=" + seed}, t.fixedTime(s.written.scene))
	// The rule may have come with the seed that is gone.
	if rule.String() != s.written.scene.FirstLayer().Source.Rule.String() || rule.String() != new(life.Rule).String() {
		e[cellsFacet] = append(e[cellsFacet], "rule="+quoted(rule.String()))
	}
	return e, err
}

// fixedTime returns a clock from generation 0 at the same speed. It states its end, so a new seed needs no analysis.
func (t *take) fixedTime(written *scene.Piece) []string {
	c, stated := t.Clock, written.Shot.Time.To != nil || written.Shot.Time.Length != nil
	speed, last, fps := c.Speed, bigint.Sub(c.To, c.From), ""
	switch {
	case written.Shot.Sheet.Generations != nil:
		return nil
	case t.Frames == 0 || c.Exponential:
		speed, last = big.NewRat(10, 1), bigint.Of(leastGenerations-1)
	case !stated:
		last = bigint.Max(last, bigint.Of(leastGenerations-1))
	}
	if written.Shot.Time.FPS != nil {
		fps = ", fps: " + written.Shot.Time.FPS.RatString()
	}
	return []string{"time=null", fmt.Sprintf("time={to: %v, speed: %s, tempo: %s%s}", last, speed.RatString(), c.Tempo.RatString(), fps)}
}

// sceneText returns the scene with its edits. A still plays once it has a new seed, so it is given the
// generation that is showing.
func (s *Session) sceneText(ctx context.Context, t *take, frame int) (string, error) {
	s.work.Lock()
	defer s.work.Unlock()
	e := t.edits
	if e[cellsFacet] == nil || t.Frames == 0 || !s.written.scene.Outputs[0].Still() {
		return t.project.Text()
	}
	e[cellsFacet] = slices.Concat(e[cellsFacet], []string{"time=null", fmt.Sprint("time.generation=", t.Generation(frame))})
	project, err := s.load(ctx, e)
	if err != nil {
		return "", err
	}
	return project.Text()
}

// written returns some cells as a seed that puts them where they are.
func written(cells life.Snapshot, rule life.Rule) (string, error) {
	var text strings.Builder
	err := pattern.File{Cells: cells, Rule: rule}.WriteRLE(&text)
	return "{cells: " + quoted(text.String()) + "}", err
}

// soupIn returns a seed of random cells that fills a region, or its middle if it is large.
func soupIn(region life.Rect, rule life.Rule) string {
	if world, bounded := rule.World().Bounds(); bounded {
		if region = region.Intersect(world); region.Empty() {
			region = world
		}
	}
	middle := func(first, size *big.Int) (*big.Int, *big.Int) {
		kept := bigint.Min(size, bigint.Of(widestSoup))
		return bigint.Add(first, bigint.Shr(bigint.Sub(size, kept), 1)), kept
	}
	x, width := middle(region.X, region.Width)
	y, height := middle(region.Y, region.Height)
	return fmt.Sprintf("{soup: {size: %vx%v, seed: %d}, at: [%v, %v]}", width, height, rand.IntN(1_000_000), x, y)
}

// drawn returns the cells of a frame with part of a stroke over them. A stroke that starts on a live
// cell erases, and any other draws.
func (s *Session) drawn(ctx context.Context, t *take, a action) (life.Snapshot, error) {
	view, pose, _ := t.Camera(a.Frame)
	if view.CellSize() < leastDrawnCell || !near(a.Points) || len(a.Points) == 0 {
		return life.Snapshot{}, mistake.New("no single cell is under the pointer", "zoom in to draw")
	}
	cells, err := t.Cells(ctx, a.Frame)
	var dot life.Builder
	if err = cmp.Or(err, dot.AddRow(0, 0, 1)); err != nil {
		return cells, err
	}
	var line life.Snapshot
	one, centre, last := dot.Snapshot(), surface.BoxOf(view.Box).Centre(), surface.Pt(a.Points[0][0], a.Points[0][1])
	for i, point := range a.Points {
		way := surface.Pt(point[0], point[1]).Minus(last)
		steps := math.Ceil(2*way.Length()/view.CellSize()) + 1
		for step := 1.0; step <= steps; step++ {
			if at := last.Plus(way.Times(step / steps)); surface.Around(at, 0, 0).Overlaps(surface.BoxOf(view.Area)) {
				dx, dy := view.Offset(at.Minus(centre))
				line = line.Add(one.Translate(bigint.Floor(bigint.Sum(pose.X, dx)), bigint.Floor(bigint.Sum(pose.Y, dy))))
			}
		}
		if last = last.Plus(way); i == 0 && a.On {
			s.erasing = !line.Empty() && line.Erase(cells).Empty()
		}
	}
	if s.erasing {
		return cells.Erase(line), nil
	}
	return cells.Add(t.rule().World().Crop(line)), nil
}
