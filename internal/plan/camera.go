package plan

import (
	"context"
	"math/big"
	"slices"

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
	lens := n.lens()
	box := n.viewport.Box
	pose := p.firstPose(n, lens)
	if bigint.Above(bigint.Floor(pose.Scale), 2*max(box.Dx(), box.Dy())) {
		return mistake.At(n.Places.Camera, mistake.New("one cell would be larger than the picture", "show more cells"))
	}
	switch {
	case n.Camera.Keys != nil:
		p.comesToKeys("the camera", camera.Moments(n.Camera.Keys), n.Places.Camera)
		n.path = lens.Keyed(p.cameraKeys(n), pose, p.framed)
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

// cameraKeys returns those of a panel, for the framed clock. That has an even pace, so where keys go by time, the
// shots' own clocks say when a generation comes.
func (p *planner) cameraKeys(n *panel) []camera.Key {
	if p.framedAsOne == nil || !n.Camera.Timed() {
		return n.Camera.Keys
	}
	keys := slices.Clone(n.Camera.Keys)
	for i, key := range keys {
		if !key.At.IsTime() {
			generation := bigint.Min(key.At.Generation, p.framed.To)
			reaches := func(c *timeline.Clock) bool { return c.To.Cmp(generation) >= 0 }
			keys[i].At = p.framedAsOne[slices.IndexFunc(p.framedAsOne, reaches)].InPiece(key.At)
		}
	}
	return keys
}

// waypoints returns instants of the framed clock that are spread over all that a moving camera does.
func (p *planner) waypoints(n *panel, samples int) (instants []timeline.Instant) {
	c := p.framed
	for i := range samples + 1 {
		instants = append(instants, partWay(c, i, samples))
	}
	if !n.Camera.Timed() {
		return instants
	}
	for i := range samples + 1 {
		instants = append(instants, c.At(bigint.Product(c.Duration(), bigint.Fraction(i, samples))))
	}
	for _, key := range p.cameraKeys(n) {
		if seconds := c.TimeOf(key.At); seconds.Sign() >= 0 && seconds.Cmp(c.Duration()) <= 0 {
			instants = append(instants, c.At(seconds))
		}
	}
	return instants
}

// swept returns the box of all that a moving camera sees, beyond the world too.
func (p *planner) swept(n *panel) (seen life.Rect) {
	const samples = 32
	c := p.framed
	unlimited := n.viewport
	unlimited.Limit = life.Rect{}
	instants := p.waypoints(n, samples)
	for _, key := range n.Camera.Keys {
		if g := key.At.Generation; g != nil && g.Cmp(c.From) >= 0 && g.Cmp(c.To) <= 0 {
			instants = append(instants, c.AtProgress(c.ProgressOf(g)))
		}
	}
	for _, at := range instants {
		seen = seen.Union(paint.NewView(unlimited, n.path(at)).Region)
	}
	return seen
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
	} else if !n.aim.exact && !n.viewport.Moving && !lens.Fill && !p.piece.Canvas.OnPaper() && n.showsCells() {
		pose.Scale = p.rounded(pose.Scale)
	}
	return pose
}

// showsCells reports whether any layer is ever drawn as cells, which look best on whole pixels.
func (n *panel) showsCells() bool {
	isCells := func(s scene.Style) bool { return s.Shape != paint.Contour }
	return slices.ContainsFunc(n.layers, func(l *layer) bool {
		return slices.ContainsFunc(l.written.Styles.Extremes(), isCells)
	})
}

// cropToAim leaves a viewport only the pixels that the panel's aim takes at some scale.
func (n *panel) cropToAim(scale *big.Rat) {
	const vast = 1e9
	pixels := func(cells *big.Rat) float64 { return min(bigint.Float(bigint.Product(cells, scale)), vast) }
	across, down := n.extent()
	shown := surface.Around(surface.BoxOf(n.viewport.Box).Centre(), pixels(across), pixels(down))
	n.viewport.Area = n.viewport.Area.Intersect(shown.Pixels())
}
