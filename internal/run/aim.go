package run

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/census"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// aim is what a camera has to show, before it is known how large the picture is.
type aim struct {
	box      camera.Bounds    // empty if the view keeps changing its size
	limit    life.Rect        // no cell outside it is drawn, unless it is empty
	exact    bool             // the scene chose the box, so it is not shrunk to whole pixels
	velocity *camera.Velocity // of a box that follows a ship
}

// following returns the velocity that the camera keeps up with, or nil.
func (s *subject) following(ctx context.Context) (*camera.Velocity, error) {
	c := s.Camera
	switch {
	case c.Follow.Velocity != nil:
		return c.Follow.Velocity, nil
	case c.Follow.On:
		fate, err := s.analyse(ctx, plainEffort)
		if _, bounded := s.Rule.World().Bounds(); err == nil && (bounded || fate.Kind != analysis.Spaceship && fate.DX == 0 && fate.DY == 0 && (fate.RepeatsFrom > 0 || fate.Period == 0)) {
			err = s.Blame(mistake.New("the pattern is not a lone ship on an endless world, so it has no velocity to follow",
				"give one in cells a generation, as in follow: [1/2, 0], or use fit: moving"), "camera.follow")
		}
		if fate.DX == 0 && fate.DY == 0 {
			return nil, err
		}
		return new(s.velocity()), err
	case c.Follow.Given || !c.Region.Empty() || c.Fit != "" || c.Keys != nil || s.accumulates() || s.plan.Scene.Sheet.Generations != nil ||
		!s.pointedAt().Empty() || slices.ContainsFunc(s.plan.subjects, func(s *subject) bool { return s.Compare }):
		return nil, nil
	}
	if ship, err := s.loneShip(ctx); !ship {
		return nil, err
	}
	return new(s.velocity()), nil
}

func (s *subject) cameraMoves(ctx context.Context) (bool, error) {
	velocity, err := s.following(ctx)
	return velocity != nil || s.Camera.Fit.Moves() || len(s.Camera.Keys) > 1, err
}

func (s *subject) takeAim(ctx context.Context) (a aim, err error) {
	c := s.Camera
	if a.velocity, err = s.following(ctx); err != nil {
		return a, err
	}
	world, bounded := s.Rule.World().Bounds()
	if s.Style.Spacetime == nil {
		a.limit = world
	}
	var region life.Rect
	switch {
	case c.Fit.Moves() || len(c.Keys) > 0 && c.Keys[0].X != nil && c.Keys[0].Width != nil:
		return a, nil
	case !c.Region.Empty():
		if a.box, a.exact = camera.BoundsOf(c.Region).Padded(cmp.Or(c.Padding, new(big.Rat))), true; a.velocity == nil {
			a.limit = a.box.Cells()
		}
		return a, nil
	case a.velocity != nil:
		a.box, err = s.movingBox(ctx, *a.velocity)
		if err == nil {
			a.box = a.box.Padded(c.Padding)
		}
		if err == nil && c.Padding == nil { // a small ship would fill the picture
			a.box = a.box.Padded(big.NewRat(3, 1))
		}
		return a, err
	case c.Fit == scene.All:
		var found extent
		found, err = s.measure(ctx, s.firstShown(), s.plan.Clock.To, false)
		region = found.all
	case c.Fit == scene.Ash:
		region, err = s.ash(ctx)
	default:
		if region, err = s.action(ctx); bounded {
			c.Padding = cmp.Or(c.Padding, new(big.Rat))
		}
	}
	if err != nil {
		return a, err
	}
	if s.Canvas.Margin > 0 {
		c.Padding = cmp.Or(c.Padding, new(big.Rat))
	}
	if s.fate.Kind == analysis.Gun && s.Style.Spacetime == nil { // leave room to see what it fires
		c.Padding = cmp.Or(c.Padding, bigint.Rat(bigint.Div(bigint.Max(region.Width, region.Height), bigint.Of(5))))
	}
	a.box = camera.BoundsOf(camera.BoundsOf(s.shown(region, s.plan.Clock.To).Union(s.pointedAt())).Padded(c.Padding).Cells())
	return a, nil
}

// shown returns where some cells of the world are drawn, up to a generation.
func (s *subject) shown(r life.Rect, generation *big.Int) life.Rect {
	if s.Style.Spacetime != nil && !r.Empty() {
		r.Y, r.Height = s.firstShown(), bigint.Plus(bigint.Sub(generation, s.firstShown()), 1)
	}
	return r
}

// movingBox returns the box that holds the pattern and its trail throughout, moving at a velocity.
func (s *subject) movingBox(ctx context.Context, v camera.Velocity) (box camera.Bounds, err error) {
	const mostMeasured = 2048
	c, r, trail := s.plan.Clock, s.newReplay(), s.Style.Colors.Ramp().Trail
	count := c.Generations()
	if s.fate.RepeatsFrom == 0 && s.fate.Period > 0 && s.Camera.Follow.Velocity == nil {
		count = bigint.Min(count, bigint.Of(s.fate.Period))
	}
	stride := bigint.Plus(bigint.Div(count, bigint.Of(mostMeasured)), 1)
	for past := new(big.Int); past.Cmp(count) < 0; past = bigint.Add(past, stride) {
		cells, err := r.At(ctx, bigint.Add(c.From, past))
		if err != nil {
			return box, err
		}
		bounds := camera.BoundsOf(cells.Bounds())
		box = box.Union(bounds.Moved(v, bigint.Rat(bigint.Neg(past)))).Union(bounds.Moved(v, bigint.Rat(bigint.Neg(bigint.Plus(past, 1+trail/2)))))
	}
	if box.Empty() {
		box = camera.BoundsOf(life.NewRect(0, 0, 1, 1))
	}
	return box, nil
}

// refitting returns the camera of fit: moving.
func (s *subject) refitting(ctx context.Context, lens camera.Lens) (camera.Path, error) {
	const fewestBoxes, mostBoxes = 160, 4096 // a short piece has to refit faster
	c := s.plan.Clock
	count := 2 + int(bigint.Min(bigint.Floor(bigint.Scaled(bigint.Quotient(bigint.Rat(c.Generations()), c.Speed), camera.RefitRate)), bigint.Of(mostBoxes)).Int64())
	var boxes []camera.Bounds
	var held life.Rect
	marked := s.pointedAt()
	ash := census.NewAsh(s.Rule, life.Rect{})
	err := s.survey(ctx, "measuring", max(count, fewestBoxes), func(at timeline.Instant, cells life.Snapshot) {
		bounds := cells.Bounds()
		if s.Camera.Fit == scene.MovingAsh && !s.Rule.Alternates() {
			if ash.Observe(ctx, cells); !ash.Box().Empty() {
				bounds = ash.Box()
			}
		}
		switch bounds = s.shown(bounds, at.Generation); {
		case s.accumulates():
			held = held.Union(bounds)
		case !bounds.Empty():
			held = bounds
		}
		if held.Empty() {
			held = s.Seed.Bounds().Union(life.NewRect(0, 0, 1, 1))
		}
		boxes = append(boxes, camera.BoundsOf(held.Union(marked)).Padded(s.Camera.Padding))
	})
	if err != nil {
		return nil, err
	}
	return lens.Refitting(boxes, bigint.Rat(c.Generations())), nil
}

// viewAt returns what the camera sees at an instant.
func (s *subject) viewAt(at timeline.Instant) *paint.View {
	if s.view != nil {
		return s.view
	}
	return paint.NewView(s.stage, s.path(at))
}
