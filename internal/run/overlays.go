package run

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// describe returns what a layout needs to know of the subject.
func (s *subject) describe(ctx context.Context, a aim) (slot overlay.Slot, err error) {
	slot = overlay.Slot{Font: s.Style.Font, Overlays: s.Overlays, Look: s.look, Key: s.key(), Compares: s.Compare}
	if s.Scene != s.plan.Scene {
		slot.Title = s.Title
	}
	if !a.box.Empty() && a.velocity == nil {
		slot.Reach = a.box.Cells()
	}
	// Without a plot, a guess saves running the pattern twice. A longer figure only sticks out of its room.
	most := bigint.Max(bigint.Mul(s.Seed.Population(), bigint.Of(2)), bigint.Of(1000))
	if s.Has(overlay.Plot) {
		slot.History, err = s.chronicle(ctx)
		most = new(big.Int)
	}
	slot.Widest = replay.Tally{s.plan.Clock.To, most, most, most}
	for _, tally := range slot.History {
		for measure, figure := range tally {
			if figure != nil {
				slot.Widest[measure] = bigint.Max(slot.Widest[measure], figure)
			}
		}
	}
	return slot, err
}

// pointedAt returns the cells that labels, arrows and boxes are fixed to.
func (s *subject) pointedAt() (cells life.Rect) {
	for _, o := range s.Overlays {
		cells = cells.Union(markedCells(&o))
	}
	return cells
}

func markedCells(o *overlay.Overlay) life.Rect {
	cells := o.Box
	for _, anchor := range []*overlay.Anchor{o.At, o.Arrow} {
		if anchor != nil {
			cells = cells.Union(life.Rect{X: bigint.Floor(anchor.X), Y: bigint.Floor(anchor.Y), Width: bigint.Of(1), Height: bigint.Of(1)})
		}
	}
	return cells
}

// warnOfOverlays tells of each overlay that will not be seen.
func (p *Plan) warnOfOverlays() {
	var said []string
	for _, s := range p.subjects {
		swept := sync.OnceValue(s.swept)
		for i, o := range s.Overlays {
			var why string
			switch {
			case o.First != nil && (o.First.Cmp(p.Clock.To) > 0 || o.Last.Cmp(p.Clock.From) < 0):
				why = fmt.Sprintf("never shows: the piece runs from generation %v to %v", p.Clock.From, p.Clock.To)
			case o.Kind == overlay.Notes && !p.showsNotes():
				why = "shows nothing, since only the frames of an animation have notes"
			case o.Kind == overlay.Plot && len(p.Scene.Sheet.Blank) > 0:
				why = "is a plot, whose curve gives away the populations of the blanks"
			case s.view == nil && o.Kind == overlay.Mark && markedCells(&o).Intersect(swept()).Empty():
				why = "is never in view of the camera"
			case s.view == nil:
			case o.Kind == overlay.Counts && s.view.CellSize() < overlay.LeastCountedCell && !p.options.Draft:
				why = fmt.Sprintf("has no counts, since cells are less than %d pixels wide; show fewer, or use a larger canvas", overlay.LeastCountedCell)
			case o.Kind == overlay.Mark && !inView(&o, s.view):
				why = "is out of view, which is " + s.view.Region.String()
			}
			if message := fmt.Sprintf("overlay %d %s", i+1, why); why != "" && !slices.Contains(said, message) {
				said = append(said, message)
				p.options.warn(message)
			}
		}
	}
}

// inView reports whether any of a mark shows in a view.
func inView(mark *overlay.Overlay, v *paint.View) bool {
	if mark.At == nil {
		return !markedCells(mark).Intersect(v.Region).Empty()
	}
	return surface.Around(v.Place(mark.At.X, mark.At.Y), 1, 1).Overlaps(surface.BoxOf(v.Box))
}

// swept returns the box of all that a moving camera sees, beyond the world too.
func (s *subject) swept() (seen life.Rect) {
	const samples = 32
	c, stage := s.plan.Clock, s.stage
	stage.Limit = life.Rect{}
	see := func(progress *big.Rat) {
		seen = seen.Union(paint.NewView(stage, s.path(c.AtProgress(progress))).Region)
	}
	for i := range samples + 1 {
		see(bigint.Product(bigint.Rat(c.Generations()), bigint.Fraction(i, samples)))
	}
	for _, key := range s.Camera.Keys {
		if key.Generation.Cmp(c.From) >= 0 && key.Generation.Cmp(c.To) <= 0 {
			see(c.ProgressOf(key.Generation))
		}
	}
	return seen
}
