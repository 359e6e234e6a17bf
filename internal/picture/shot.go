package picture

import (
	"cmp"
	"context"
	"image"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// shotPages makes the pages of one shot.
type shotPages struct {
	shot   *plan.Shot
	runs   []*replay.Cursor
	panels []*panel
	notes  []trackNotes // if they are shown
}

func openShot(shot *plan.Shot, runs []*replay.Cursor, options Options) *shotPages {
	s := &shotPages{shot: shot, runs: runs}
	if shot.Pictures.ShowsNotes {
		s.notes = notesOf(options.Score, shot.Music)
	}
	for i, planned := range shot.Pictures.Panels {
		s.panels = append(s.panels, openPanel(planned, runs, runs[shot.Leads[i]], options))
	}
	return s
}

// close frees the memory of the shot's runs.
func (s *shotPages) close() {
	for _, run := range s.runs {
		run.Rest()
	}
}

// page returns the shot's own, without whatever lies beneath it.
func (s *shotPages) page(ctx context.Context, cue Cue) (paint.Page, error) {
	pictures := s.shot.Pictures
	page := paint.Page{Background: pictures.Background(cue.Instant)}
	moments := make([]overlay.Moment, len(pictures.Slots))
	cells := make([]life.Snapshot, len(pictures.Slots))
	var failure error // of an inset
	for i := range pictures.Slots {
		slot, at := &pictures.Slots[i], cue.Instant
		if slot.Generation != nil {
			at = s.shot.Clock.Still(slot.Generation)
		}
		panel := s.panels[slot.Panel]
		frames, err := panel.frames(ctx, pictures.ViewAt(slot, at), at, slot.Blank)
		if err != nil {
			return page, err
		}
		page.Frames = append(page.Frames, frames...)
		moments[i] = panel.moment(frames, at)
		if slot.Generation == nil {
			moments[i].At, moments[i].RunsOn = cue.withinShot()
		}
		if slot.Blank {
			continue
		}
		cells[i] = panel.cells
		if panel.Counted {
			panel.annotate(&moments[i])
		}
		moments[i].Enlarge = func(cells life.Rect, box image.Rectangle) []surface.Drawing {
			drawings, err := panel.enlarged(ctx, cells, box, slot.Viewport.Honeycomb, at)
			failure = cmp.Or(failure, err)
			return drawings
		}
		if panel.Compare {
			slotsPerPanel := len(pictures.Slots) / len(s.panels)
			first := cells[i%slotsPerPanel]
			moments[i].Extra, moments[i].Missing = s.differences(panel, cells[i], first)
		}
	}
	if pictures.ShowsNotes && !cue.Still() {
		s.addNotes(&moments[0], cue.Frame)
	}
	if !pictures.HidesOverlays {
		page.Drawings = pictures.Layout.Drawings(page.Background, moments)
	}
	return page, failure
}

// withinShot returns the cue's instant or, if its shot has run on past its end, that of the shot's last frame.
func (c Cue) withinShot() (at timeline.Instant, runsOn bool) {
	frames := c.Shot.Clock.Frames()
	if c.Frame == 0 || bigint.Above(frames, c.Frame) {
		return c.Instant, false
	}
	return c.Shot.Clock.Frame(max(int(frames.Int64())-1, 0)), true
}

// differences returns the cells that a panel has and the first lacks, and the other way round. Where states are
// compared, a cell that both have in different states is among the former.
func (s *shotPages) differences(n *panel, own, first life.Snapshot) (extra, missing life.Snapshot) {
	if n.ComparesStates {
		missing = first.Erase(own)
		return states.Differing(own, first).Erase(missing), missing
	}
	own = n.lead.Rule().Alive(own)
	first = s.panels[0].lead.Rule().Alive(first)
	return own.Erase(first), first.Erase(own)
}
