package plan

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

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

// Some words and places wait until a pattern has been analysed: {kind}, {period} and {velocity}, and marks that follow.

// ship is what a mark follows, from a generation at which it is where the scene says.
type ship struct {
	analysis.Result
	from *big.Int
}

// settleFacts fills in the shot's titles and overlays.
func (p *planner) settleFacts(ctx context.Context) (err error) {
	p.shot = new(*p.shot)
	for _, title := range []*string{&p.shot.Title, &p.shot.Heading} {
		if *title, err = p.panels[0].withFacts(ctx, *title, nil); err != nil {
			return err
		}
	}
	for _, n := range p.panels {
		if n.Title, err = n.withFacts(ctx, n.Title, nil); err != nil {
			return err
		}
		n.Overlays = slices.Clone(n.Overlays)
		n.ships = make([]*ship, len(n.Overlays))
		for i := range n.Overlays {
			if err := p.settleOverlay(ctx, n, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *planner) settleOverlay(ctx context.Context, n *panel, position int) (err error) {
	o := &n.Overlays[position]
	if o.Follows && p.comesToOverlay(o) {
		if n.ships[position], err = p.shipAt(ctx, n, o); err != nil {
			return err
		}
	}
	o.Text = slices.Clone(o.Text)
	for i, part := range o.Text {
		if o.Text[i].Words, err = n.withFacts(ctx, part.Words, n.ships[position]); err != nil {
			return err
		}
	}
	return nil
}

// withFacts returns some text with those of a ship or, if that is nil, of the panel's whole pattern.
func (n *panel) withFacts(ctx context.Context, text string, of *ship) (_ string, err error) {
	if !slices.ContainsFunc(scene.Facts, func(fact string) bool { return strings.Contains(text, "{"+fact+"}") }) {
		return text, nil
	}
	if of == nil {
		of = new(ship)
		of.Result, err = n.survey.analyse(ctx, plainEffort)
	}
	period := "?"
	if of.Period > 0 {
		period = strconv.Itoa(of.Period)
	}
	facts := strings.NewReplacer("{kind}", string(of.Kind), "{period}", period, "{velocity}",
		velocityInWords(of.Result))
	return facts.Replace(text), err
}

// velocityInWords returns one such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6".
func velocityInWords(fate analysis.Result) string {
	x, y := max(fate.DX, -fate.DX), max(fate.DY, -fate.DY)
	far, near := max(x, y), min(x, y)
	switch {
	case fate.Period == 0:
		return "?"
	case far == 0:
		return "0"
	case near != 0 && near != far:
		return fmt.Sprintf("(%d,%d)c/%d", far, near, fate.Period)
	}
	speed := bigint.Fraction(far, fate.Period)
	words := strings.TrimSuffix(fmt.Sprintf("%vc/%v", speed.Num(), speed.Denom()), "/1")
	if speed.Num().Cmp(bigint.Of(1)) == 0 {
		words = words[1:]
	}
	if near == 0 {
		return words + " orthogonal"
	}
	return words + " diagonal"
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
	if rule, needsWorld := n.rule().In(life.World{}); needsWorld == nil && !cells.Empty() {
		alone := replay.Source{Rule: rule, Seed: cells}
		if found.Result, err = replay.Analyse(ctx, alone, 16*glance, p.options.Engine, nil); err != nil {
			return nil, err
		}
	}
	if found.Kind != analysis.Spaceship {
		m := mistake.Newf("there is no lone ship here to follow at generation %v", found.from)
		return nil, mistake.At(o.Follow, m.Try("point at one as it is when the overlay first shows, or remove follow"))
	}
	return found, nil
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
