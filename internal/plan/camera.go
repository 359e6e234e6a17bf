package plan

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/census"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// point sets the path of a panel's camera, and completes a viewport of which only the pixels are known.
func (p *planner) point(ctx context.Context, n *panel) (err error) {
	n.viewport.Limit = n.aim.limit
	n.viewport.Honeycomb = n.style.Honeycomb
	if n.viewport.Moving, err = p.cameraMoves(ctx, n); err != nil {
		return err
	}
	lens, box := n.lens(), n.viewport.Box
	pose := p.firstPose(n, lens)
	if bigint.Above(bigint.Floor(pose.Scale), 2*max(box.Dx(), box.Dy())) {
		return mistake.At(n.Places.Camera, mistake.New("one cell would be larger than the picture", "show more cells"))
	}
	switch {
	case n.Camera.Keys != nil:
		n.path = lens.Keyed(n.Camera.Keys, pose, p.framed)
	case n.Camera.Fit.Moves():
		n.path, err = p.refitting(ctx, n, lens)
	case n.aim.velocity != nil:
		n.path = camera.Following(pose, *n.aim.velocity)
		if n.aim.exact && !n.style.Honeycomb {
			n.cropToAim(pose.Scale)
		}
	default:
		n.path = camera.Fixed(pose)
	}
	return err
}

func (n *panel) lens() camera.Lens {
	lens := camera.Lens{Size: n.viewport.Box.Size(), Honeycomb: n.style.Honeycomb, Fill: n.Camera.Fill}
	if lens.Fill {
		lens.Size = n.viewport.Area.Size() // the bleed too
	}
	if keys := n.Camera.Keys; keys != nil && keys[0].Angle != nil {
		lens.Angle = bigint.Float(keys[0].Angle)
	}
	return lens
}

func (p *planner) firstPose(n *panel, lens camera.Lens) paint.Pose {
	pose := paint.Pose{Scale: big.NewRat(1, 1)}
	if !n.aim.bounds.Empty() {
		pose = lens.Fit(n.aim.bounds)
	}
	if n.scale != nil {
		pose.Scale = n.scale
	} else if !n.aim.exact && !n.viewport.Moving && !lens.Fill && !p.piece.Canvas.OnPaper() {
		pose.Scale = p.rounded(pose.Scale)
	}
	return pose
}

// cropToAim leaves a viewport only the pixels that the panel's aim takes at some scale.
func (n *panel) cropToAim(scale *big.Rat) {
	const vast = 1e9
	pixels := func(cells *big.Rat) float64 { return min(bigint.Float(bigint.Product(cells, scale)), vast) }
	across, down := n.extent()
	shown := surface.Around(surface.BoxOf(n.viewport.Box).Centre(), pixels(across), pixels(down))
	n.viewport.Area = n.viewport.Area.Intersect(shown.Pixels())
}

// refitting returns the camera of fit: moving.
func (p *planner) refitting(ctx context.Context, n *panel, lens camera.Lens) (camera.Path, error) {
	const fewestFits, mostFits = 160, 4096 // a short piece has to refit faster
	generations := bigint.Rat(p.framed.Generations())
	wanted := bigint.Floor(bigint.Scaled(bigint.Quotient(generations, p.framed.Speed), camera.RefitRate))
	count := max(2+int(bigint.Min(wanted, bigint.Of(mostFits)).Int64()), fewestFits)

	drawn := make([]life.Rect, count)
	for _, r := range n.runs {
		if err := p.addDrawn(ctx, n, r.framing, drawn); err != nil {
			return nil, err
		}
	}
	var fits []camera.Bounds
	var held life.Rect
	marked := n.markedCells()
	for _, now := range drawn {
		held = n.nextHeld(held, now)
		fits = append(fits, camera.BoundsOf(held.Union(marked)).Padded(n.Camera.Padding))
	}
	return lens.Refitting(fits, generations), nil
}

// addDrawn widens some boxes, of instants spread evenly in time, to hold what a refitting camera shows of a run.
func (p *planner) addDrawn(ctx context.Context, n *panel, s *survey, drawn []life.Rect) error {
	ash, next := census.NewAsh(s.source.Rule, life.Rect{}), 0
	return s.sample(ctx, p.framed, "measuring", len(drawn), func(at timeline.Instant, cells life.Snapshot) {
		bounds := cells.Bounds()
		if n.Camera.Fit == scene.MovingAsh && !s.source.Rule.Alternates() {
			ash.Observe(ctx, cells)
			if !ash.Box().Empty() {
				bounds = ash.Box()
			}
		}
		drawn[next] = drawn[next].Union(p.whereDrawn(n, bounds, at.Generation))
		next++
	})
}

// nextHeld returns the cells that a refitting camera holds in view, which are never none.
func (n *panel) nextHeld(held, now life.Rect) life.Rect {
	if n.gathers() {
		held = held.Union(now)
	} else if !now.Empty() {
		held = now
	}
	if held.Empty() {
		return n.survey.source.Seed.Bounds().Union(life.NewRect(0, 0, 1, 1))
	}
	return held
}
