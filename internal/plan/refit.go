package plan

import (
	"context"

	"github.com/lifereel/lifereel/internal/life/census"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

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
	question := outlining{p.framed, len(drawn), n.Camera.Fit == scene.MovingAsh && !s.source.Rule.Alternates()}
	boxes, err := remembered(s, question, func() ([]life.Rect, error) { return s.outline(ctx, question) })
	for i, box := range boxes {
		generation := partWay(p.framed, i, len(drawn)-1).Generation
		drawn[i] = drawn[i].Union(p.whereDrawn(n, box, generation))
	}
	return err
}

// outlining is so many instants, spread evenly over a clock, and whether to leave out ships that fly off.
type outlining struct {
	clock   *timeline.Clock
	count   int
	onlyAsh bool
}

// outline returns the box of the cells at each of some instants.
func (s *survey) outline(ctx context.Context, o outlining) (boxes []life.Rect, err error) {
	ash := census.NewAsh(s.source.Rule, life.Rect{})
	err = s.sample(ctx, o.clock, "measuring", o.count, func(_ timeline.Instant, cells life.Snapshot) {
		bounds := cells.Bounds()
		if o.onlyAsh {
			ash.Observe(ctx, cells)
			if !ash.Box().Empty() {
				bounds = ash.Box()
			}
		}
		boxes = append(boxes, bounds)
	})
	return boxes, err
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
