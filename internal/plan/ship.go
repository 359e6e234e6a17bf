package plan

import (
	"cmp"
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// ship is what a mark follows, from a generation at which it is where the scene says.
type ship struct {
	analysis.Result
	from *big.Int
	sway overlay.Sway // of the mark's box
}

// shipAt returns the one that a mark points to when it first shows.
func (p *planner) shipAt(ctx context.Context, n *panel, o *scene.Overlay) (*ship, error) {
	found := &ship{from: p.startOf(o.During).Generation}
	var cells life.Snapshot
	err := n.survey.pass(ctx, func(ctx context.Context, run *replay.Cursor, _ replay.Progress) (err error) {
		cells, err = run.At(ctx, found.from)
		return err
	})
	if err != nil {
		return nil, err
	}
	pointed := o.Box
	if pointed.Empty() {
		pointed = (&overlay.Overlay{At: cmp.Or(o.Arrow, o.At)}).Cells()
	}
	cells = groupAt(cells, pointed, 2*n.rule().Range())
	rule, needsWorld := n.rule().In(life.World{})
	alone := replay.Source{Rule: rule, Seed: cells}
	if needsWorld == nil && !cells.Empty() {
		if found.Result, err = replay.Analyse(ctx, alone, 16*glance, p.options.Engine, nil); err != nil {
			return nil, err
		}
	}
	if found.Kind != analysis.Spaceship {
		m := mistake.Newf("there is no lone ship here to follow at generation %v", found.from)
		return nil, mistake.At(o.Follow, m.Try("point at one as it is when the overlay first shows, or remove follow"))
	}
	if o.Box.Contains(cells.Bounds()) {
		err = found.measureSway(ctx, replay.NewCursor(alone, p.options.Engine), o.Box)
	}
	return found, err
}

// measureSway finds how far the ship's phases reach out of a box that glides along with it, and goes on gliding
// while each of them shows.
func (s *ship) measureSway(ctx context.Context, alone *replay.Cursor, box life.Rect) error {
	for phase := range s.Period {
		cells, err := alone.At(ctx, bigint.Of(phase))
		if err != nil {
			return err
		}
		bounds := cells.Bounds()
		left := bigint.Sub(box.X, bounds.X).Int64()
		top := bigint.Sub(box.Y, bounds.Y).Int64()
		right := bigint.Sub(bounds.Width, box.Width).Int64() - left
		bottom := bigint.Sub(bounds.Height, box.Height).Int64() - top
		for _, generations := range []int{phase, phase + 1} {
			x := float64(generations*s.DX) / float64(s.Period)
			y := float64(generations*s.DY) / float64(s.Period)
			s.sway.Left = max(s.sway.Left, float64(left)+x)
			s.sway.Top = max(s.sway.Top, float64(top)+y)
			s.sway.Right = max(s.sway.Right, float64(right)-x)
			s.sway.Bottom = max(s.sway.Bottom, float64(bottom)-y)
		}
	}
	return nil
}

// groupAt returns the cells that are in or near a rectangle, and all that are joined to those by short steps.
func groupAt(cells life.Snapshot, near life.Rect, step int) (group life.Snapshot) {
	const widestSearch, mostRounds = 8, 500
	for grown := 0; group.Empty() && grown <= widestSearch; grown++ {
		group = cells.Crop(near.Grow(bigint.Of(grown)))
	}
	for round := 0; round < mostRounds && !group.Empty(); round++ {
		more := cells.Crop(group.Bounds().Grow(bigint.Of(step)))
		if more.Equal(group) {
			break
		}
		group = more
	}
	return group
}

// shiftAt returns how far the ship has gone by an instant of a clock. On a torus, a point that went with it would come
// round again.
func (s *ship) shiftAt(c *timeline.Clock, at timeline.Instant, point life.Rect, world life.World) *overlay.Anchor {
	generations := bigint.Sum(at.Position, bigint.Rat(bigint.Sub(c.From, s.from)))
	x := bigint.Product(generations, bigint.Fraction(s.DX, s.Period))
	y := bigint.Product(generations, bigint.Fraction(s.DY, s.Period))
	bounds, bounded := world.Bounds()
	if bounded && terrain.Terrain(world).Grid().Kind == topology.Torus {
		wrapped := func(shift *big.Rat, own, first, length *big.Int) *big.Rat {
			fromEdge := bigint.Sum(shift, bigint.Rat(bigint.Sub(own, first)))
			rounds := bigint.Floor(bigint.Quotient(fromEdge, bigint.Rat(length)))
			return bigint.Difference(shift, bigint.Rat(bigint.Mul(rounds, length)))
		}
		x, y = wrapped(x, point.X, bounds.X, bounds.Width), wrapped(y, point.Y, bounds.Y, bounds.Height)
	}
	return &overlay.Anchor{X: x, Y: y}
}
