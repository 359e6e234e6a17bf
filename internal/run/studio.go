package run

import (
	"context"

	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// studio makes pages. Only one goroutine may use it.
type studio struct {
	plan     *Plan
	lighting *lighting // nil if no notes are shown
	reels    map[*subject]*reel
	talliers map[*subject]*tallier
}

func (p *Plan) newStudio(score *sonify.Score) *studio {
	s := &studio{plan: p, reels: map[*subject]*reel{}, talliers: map[*subject]*tallier{}}
	for _, subject := range p.subjects {
		s.reels[subject], s.talliers[subject] = subject.newReel(), subject.newTallier()
	}
	if p.showsNotes() {
		s.lighting = p.newLighting(score)
	}
	return s
}

func (s *studio) page(ctx context.Context, sh shot) (page paint.Page, err error) {
	slots := s.plan.slots
	page.Frames = make([]paint.Frame, len(slots))
	moments, cells := make([]overlay.Moment, len(slots)), make([]life.Snapshot, len(slots))
	for i, slot := range slots {
		at, m := sh.Instant, &moments[i]
		if slot.generation != nil {
			at = s.plan.Clock.Still(slot.generation)
		}
		page.Frames[i] = paint.Frame{Look: slot.look, View: slot.viewAt(at)}
		if m.Frame, m.Tally[replay.Generation] = &page.Frames[i], at.Generation; slot.blank {
			continue
		}
		if *m.Frame, err = s.reels[slot.subject].frame(ctx, at, m.Frame.View); err != nil {
			return page, err
		}
		if cells[i], err = s.count(ctx, slot, m); err != nil {
			return page, err
		}
		if first := cells[i%(len(slots)/len(s.plan.subjects))]; slot.Compare {
			here, there := slot.Rule.Alive(cells[i]), slots[0].Rule.Alive(first)
			m.Extra, m.Missing = here.Erase(there), there.Erase(here)
		}
	}
	if s.lighting != nil && sh.frames > 0 {
		moments[0].Lit, moments[0].Playheads = s.lighting.at(sh.first)
	}
	page.Drawings = s.plan.layout.Drawings(moments)
	return page, nil
}

// count fills in the figures of a moment that has its frame, and returns its cells.
func (s *studio) count(ctx context.Context, slot *slot, m *overlay.Moment) (cells life.Snapshot, err error) {
	switch t := s.talliers[slot.subject]; {
	case len(slot.Overlays) == 0 && s.plan.Scene.Panels == nil:
		return cells, nil
	case t.changes || slot.accumulates():
		m.Tally, cells, err = t.at(ctx, m.Tally[replay.Generation])
	default:
		cells, m.Tally[replay.Population] = m.Frame.Cells, m.Frame.Cells.Population()
	}
	if view := m.Frame.View; err == nil && slot.Style.Numbered && view.CellSize() >= overlay.LeastCountedCell {
		if m.Counted = slot.withinWorld(view.Region); !m.Counted.Empty() {
			m.Counts, m.Alive = slot.Rule.Neighbors(cells, m.Counted.Window(0)), slot.Rule.Alive(cells)
		}
	}
	return cells, err
}
