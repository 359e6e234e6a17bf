package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// reel makes the frames of one subject. They may be asked for in any order, though forward is quickest.
type reel struct {
	*subject
	ageing
	gathering gathering
	recent    [2]moment // a tween asks for each generation again and again
}

// moment is one generation, with inks for some of its cells.
type moment struct {
	generation *big.Int
	cells      life.Snapshot
	inked      life.Rect
	inks       *paint.Inks
}

func (s *subject) newReel() *reel {
	return &reel{subject: s, ageing: ageing{replay: s.newReplay(), reach: s.history(), trail: s.Style.Colors.Ramp().Trail}}
}

// frame returns what a view shows at an instant.
func (r *reel) frame(ctx context.Context, at timeline.Instant, view *paint.View) (paint.Frame, error) {
	f := paint.Frame{Look: r.look, View: view, Peak: r.peaks.at(bigint.Quotient(at.Progress, bigint.Rat(r.plan.Clock.Generations())))}
	var region life.Rect
	if view.Aged() || r.accumulates() {
		region = view.Region
	}
	now, err := r.moment(ctx, at.Generation, region)
	f.Inks, f.Cells = now.inks, now.cells
	if err == nil && r.Style.Tween && at.Blend > 0 && !view.Shaded() {
		var next moment
		next, err = r.moment(ctx, at.Next, region)
		f.Next, f.Blend = next.inks, at.Blend
	}
	return f, err
}

// roomy returns a region with room for a moving camera to go on using it.
func roomy(region life.Rect) life.Rect {
	return region.Grow(bigint.Plus(bigint.Div(bigint.Min(region.Width, region.Height), bigint.Of(8)), 4))
}

func (r *reel) moment(ctx context.Context, generation *big.Int, region life.Rect) (m moment, err error) {
	for _, known := range r.recent {
		if known.generation != nil && known.generation.Cmp(generation) == 0 && (known.inked.Contains(region) && (known.inks == nil) == region.Empty() || r.accumulates()) {
			return known, nil
		}
	}
	if m = (moment{generation: generation, inked: region}); r.view == nil && !region.Empty() {
		if m.inked = r.watched; !r.watched.Contains(region) || r.watched.Width.Cmp(bigint.Shl(roomy(region).Width, 1)) > 0 {
			m.inked = roomy(region)
		}
	}
	switch {
	case r.accumulates():
		m.inks, err = r.gathered(ctx, generation)
	case region.Empty():
	case r.Style.ColorBy == scene.Neighbors || r.Style.ColorBy == scene.Fate:
		m.inks, m.cells, err = r.counted(ctx, generation, m.inked)
		r.recent = [2]moment{m, r.recent[0]}
		return m, err
	default:
		if err = r.observe(ctx, generation, m.inked); err == nil {
			m.inks = r.agedInks(m.inked.Window(0))
		}
	}
	if err == nil && !r.accumulates() {
		m.cells, err = r.replay.At(ctx, generation)
	}
	if err == nil {
		r.recent = [2]moment{m, r.recent[0]}
	}
	return m, err
}

// level returns the age whose colour a cell has.
func (r *reel) level(cell life.AgedCell) int {
	if r.Style.ColorBy == scene.State {
		return int(cell.State) - 1
	}
	return cell.Age
}

func (r *reel) agedInks(window life.Window) *paint.Inks {
	if r.Style.ColorBy == scene.Age {
		return paint.InksByAge(r.Style.Colors, r.ages, window)
	}
	return paint.NewInks(window, func(set func(x, y int, ink uint8)) {
		for cell := range r.ages.Cells(window) {
			set(cell.X, cell.Y, r.Style.Colors.Index(r.level(cell), cell.Dead))
		}
	})
}

// counted colours cells by their neighbours, or by what the rule is about to do to them.
func (r *reel) counted(ctx context.Context, generation *big.Int, region life.Rect) (*paint.Inks, life.Snapshot, error) {
	cells, err := r.replay.At(ctx, generation)
	if region = r.withinWorld(region); err != nil || region.Empty() {
		return nil, cells, err
	}
	var next life.Snapshot
	if r.Style.ColorBy == scene.Fate {
		next, err = r.replay.after(ctx, generation)
	}
	window, table, fewest := region.Window(0), r.Style.Colors, r.Rule.FewestToSurvive()
	counts := r.Rule.Neighbors(cells, window)
	return paint.NewInks(window, func(set func(x, y int, ink uint8)) {
		mark := func(these life.Snapshot, level func(count int) int) {
			for cell := range these.Samples(window) {
				set(cell.X, cell.Y, table.Index(level(int(counts[cell.Y*window.Width+cell.X])), 0))
			}
		}
		if r.Style.ColorBy == scene.Neighbors {
			mark(cells, func(count int) int { return max(count, 0) })
			return
		}
		if r.Rule.Decays() {
			mark(cells, func(int) int { return int(paint.Fading) })
		}
		mark(r.Rule.Alive(cells), func(int) int { return int(paint.Survives) })
		mark(r.Rule.Births(cells, next), func(int) int { return int(paint.Born) })
		mark(r.Rule.Deaths(cells, next), func(count int) int {
			if count < fewest || fewest < 0 {
				return int(paint.Lonely)
			}
			return int(paint.Crowded)
		})
	}), cells, err
}
