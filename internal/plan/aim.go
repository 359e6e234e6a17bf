package plan

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// aim is what a camera has to show, before it is known how large the picture is.
type aim struct {
	bounds   camera.Bounds    // empty if the view keeps changing its size
	limit    life.Rect        // no cell outside it is drawn, unless it is empty
	exact    bool             // the scene chose the bounds, so they are not shrunk to whole pixels
	velocity *camera.Velocity // of bounds that follow a ship
}

// following returns the velocity that a panel's camera keeps up with, or nil.
func (p *planner) following(ctx context.Context, n *panel) (*camera.Velocity, error) {
	switch follow := n.Camera.Follow; {
	case follow.Velocity != nil:
		return follow.Velocity, nil
	case follow.On:
		return n.askedVelocity(ctx)
	case follow.Given || !p.mayFollowUnasked(n):
		return nil, nil
	}
	if ship, err := n.framing.isLoneShip(ctx, p.framed); !ship || err != nil {
		return nil, err
	}
	return new(n.framing.velocity()), nil
}

// askedVelocity returns that of a pattern which the scene says to follow. It is nil for one that stays in place.
func (n *panel) askedVelocity(ctx context.Context) (*camera.Velocity, error) {
	fate, err := n.framing.analyse(ctx, plainEffort)
	if err != nil {
		return nil, err
	}
	staysInPlace := fate.Period > 0 && fate.RepeatsFrom == 0
	if n.framing.bounded() || !moves(fate) && !staysInPlace {
		err := mistake.New("the pattern is not a lone ship on an endless world, so it has no velocity to follow",
			"give one in cells a generation, as in follow: [1/2, 0], or use fit: moving")
		return nil, mistake.At(n.Places.Follow, err)
	}
	if !moves(fate) {
		return nil, nil
	}
	return new(n.framing.velocity()), nil
}

// mayFollowUnasked reports whether nothing in the scene needs a panel's camera to stay where it is.
func (p *planner) mayFollowUnasked(n *panel) bool {
	chosen := !n.Camera.Region.Empty() || n.Camera.Fit != "" || n.Camera.Keys != nil
	fixedToCells := n.gathers() || !n.markedCells().Empty()
	sideBySide := p.shot.Sheet.Generations != nil || p.anyPanel(isCompared) || len(n.runs) > 1
	// The camera would drift past a generation that is held while other things happen.
	held := p.framed.From.Cmp(p.framed.To) == 0 && (p.piece.HasShots || p.isTimed())
	return !chosen && !fixedToCells && !n.isSolid() && !sideBySide && !held
}

func isCompared(n *panel) bool { return n.Compare }

func (p *planner) cameraMoves(ctx context.Context, n *panel) (bool, error) {
	velocity, err := p.following(ctx, n)
	return velocity != nil || n.Camera.Fit.Moves() || len(n.Camera.Keys) > 1 || len(n.Orbits.Curves) > 0, err
}

func (p *planner) takeAim(ctx context.Context, n *panel) (a aim, err error) {
	if n.isSolid() {
		return p.aimAtSolid(ctx, n)
	}
	if a.velocity, err = p.following(ctx, n); err != nil {
		return a, err
	}
	if n.levels.Spacetime == nil {
		a.limit = n.worlds()
	}
	c := n.Camera
	keyedFromStart := len(c.Keys) > 0 && c.Keys[0].X != nil && c.Keys[0].Width != nil
	switch {
	case c.Fit.Moves() || keyedFromStart:
	case !c.Region.Empty():
		a.bounds = camera.BoundsOf(c.Region).Padded(cmp.Or(c.Padding, new(big.Rat)))
		a.exact = true
		if a.velocity == nil {
			a.limit = a.bounds.Cells()
		}
	case a.velocity != nil:
		a.bounds, err = p.shipBounds(ctx, n, *a.velocity)
	default:
		a.bounds, err = p.runBounds(ctx, n)
	}
	return a, err
}

// runBounds returns the view of a camera that stands still, and is left to find what to show.
func (p *planner) runBounds(ctx context.Context, n *panel) (camera.Bounds, error) {
	region, err := p.fittedRegion(ctx, n)
	if err != nil {
		return camera.Bounds{}, err
	}
	padding := n.Camera.Padding
	wholeWorld := n.Camera.Fit == "" && !n.worlds().Empty()
	if wholeWorld || p.piece.Canvas.Margin > 0 {
		padding = cmp.Or(padding, new(big.Rat))
	}
	fires := slices.ContainsFunc(n.runs, func(r *run) bool { return r.framing.fate.Kind == analysis.Gun })
	if fires && n.levels.Spacetime == nil { // leave room to see what it fires
		padding = cmp.Or(padding, bigint.Rat(bigint.Div(bigint.Max(region.Width, region.Height), bigint.Of(5))))
	}
	if !wholeWorld && !region.Empty() {
		region = region.Grow(bigint.Of(n.overhang()))
	}
	shown := p.whereDrawn(n, region, p.framed.To).Union(n.markedCells())
	return camera.BoundsOf(camera.BoundsOf(shown).Padded(padding).Cells()), nil
}

// overhang returns how many cells the panel's contours can reach beyond those that make them.
func (n *panel) overhang() (cells int) {
	for _, l := range n.layers {
		cells = max(cells, paint.Overhang(l.softness))
	}
	return cells
}

// worlds returns the box of those of the panel's runs, which is empty if any is endless.
func (n *panel) worlds() (all life.Rect) {
	for _, r := range n.runs {
		world, bounded := r.framing.source.Rule.World().Bounds()
		if !bounded {
			return life.Rect{}
		}
		all = all.Union(world)
	}
	return all
}

// fittedRegion returns the cells of all the panel's runs that its camera is to hold.
func (p *planner) fittedRegion(ctx context.Context, n *panel) (all life.Rect, _ error) {
	for _, r := range n.runs {
		region, err := r.framing.fitted(ctx, n.Camera.Fit, n.shownSpan(p.framed))
		if err != nil {
			return all, err
		}
		all = all.Union(region)
	}
	return all, nil
}

func (s *survey) fitted(ctx context.Context, fit scene.Fit, span replay.Span) (life.Rect, error) {
	switch fit {
	case scene.All:
		found, err := s.measure(ctx, span, false)
		return found.All, err
	case scene.Ash:
		return s.ash(ctx, span)
	}
	return s.action(ctx, span)
}

// whereDrawn returns where some cells of the world are drawn, up to a generation.
func (p *planner) whereDrawn(n *panel, r life.Rect, generation *big.Int) life.Rect {
	if n.levels.Spacetime != nil && !r.Empty() {
		r.Y = n.shownSpan(p.framed).First
		r.Height = replay.Span{First: r.Y, Last: generation}.Length()
	}
	return r
}

// shipBounds returns the view that holds the pattern and its trail throughout, if it moves at a velocity.
func (p *planner) shipBounds(ctx context.Context, n *panel, v camera.Velocity) (held camera.Bounds, err error) {
	const mostMeasured = 2048
	count := p.framed.Generations()
	if fate := n.framing.fate; fate.RepeatsFrom == 0 && fate.Period > 0 && n.Camera.Follow.Velocity == nil {
		count = bigint.Min(count, bigint.Of(fate.Period))
	}
	stride := bigint.Plus(bigint.Div(count, bigint.Of(mostMeasured)), 1)
	err = n.framing.pass(ctx, func(ctx context.Context, run *replay.Cursor, _ replay.Progress) error {
		for past := new(big.Int); past.Cmp(count) < 0; past = bigint.Add(past, stride) {
			cells, err := run.At(ctx, bigint.Add(p.framed.From, past))
			if err != nil {
				return err
			}
			for _, back := range []*big.Int{past, bigint.Plus(past, 1+n.trail()/2)} {
				held = held.Union(camera.BoundsOf(cells.Bounds()).Moved(v, bigint.Rat(bigint.Neg(back))))
			}
		}
		return nil
	})
	if held.Empty() {
		held = camera.BoundsOf(life.NewRect(0, 0, 1, 1))
	}
	held = held.Padded(big.NewRat(int64(n.overhang()), 1)).Padded(n.Camera.Padding)
	if n.Camera.Padding == nil { // a small ship would fill the picture
		held = held.Padded(big.NewRat(3, 1))
	}
	return held, err
}
