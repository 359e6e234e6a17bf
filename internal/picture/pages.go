// Package picture puts together the page of any instant of a plan: for each slot a view, a field and a look,
// with the overlays on top.
//
// A page depends only on the plan and on its generation's recent history, never on the page before it, so pages
// can be drawn on any core, in any order. The packages below this one do the parts: camera frames, paint draws
// cells, overlay lays out and annotates, surface makes pixels, SVG and PDF of drawings, and light blends.
package picture

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// Pages makes the pages of a plan. They may be asked for in any order, though forward is quickest. Only one
// goroutine may use it.
type Pages struct {
	plan   *plan.Plan
	panels []*panel
	notes  [][]sonify.Played // of each track, if they are shown
}

// panel reads what one of a plan's shows.
type panel struct {
	plan.Panel
	run    *replay.Cursor
	fields *field.Source
	// The latest figures, and their cells: many frames may show one generation.
	tally replay.Tally
	cells life.Snapshot
}

// Options is what pages are made with, besides their runs.
type Options struct {
	Score    *sonify.Score // needed only if the plan shows notes
	MaxBytes int64         // for a long exposure
	Progress replay.Progress
}

// NewPages returns the pages of a plan that draws, given a cursor for each of its runs.
func NewPages(p *plan.Plan, runs []*replay.Cursor, options Options) *Pages {
	pages := &Pages{plan: p}
	if p.Pictures.ShowsNotes {
		for track := range p.Music.Tracks {
			pages.notes = append(pages.notes, options.Score.Notes(track))
		}
	}
	for i, planned := range p.Pictures.Panels {
		run := runs[i]
		run.First = planned.Layer.First
		run.KeepPrevious = planned.Counter.LooksBack()
		fields := field.NewSource(field.Setup{
			Spec:      planned.Layer.Field,
			Gathering: planned.Layer.Gathering,
			Run:       run,
			Moving:    planned.Moving,
			MaxBytes:  options.MaxBytes,
			Progress:  options.Progress,
		})
		pages.panels = append(pages.panels, &panel{Panel: planned, run: run, fields: fields})
	}
	return pages
}

// Page returns the page of a cue.
func (p *Pages) Page(ctx context.Context, cue Cue) (paint.Page, error) {
	pictures := p.plan.Pictures
	frames := make([]paint.Frame, len(pictures.Slots))
	moments := make([]overlay.Moment, len(pictures.Slots))
	cells := make([]life.Snapshot, len(pictures.Slots))
	for i := range pictures.Slots {
		slot, at := &pictures.Slots[i], cue.Instant
		if slot.Generation != nil {
			at = p.plan.Clock.Still(slot.Generation)
		}
		panel := p.panels[slot.Panel]
		frames[i] = paint.Frame{Look: panel.Layer.Look(at), View: pictures.ViewAt(slot, at)}
		moments[i] = overlay.Moment{Frame: &frames[i], Tally: replay.Tally{replay.Generation: at.Generation}}
		if slot.Blank {
			continue
		}
		if err := panel.fill(ctx, &moments[i], at, p.plan.Clock); err != nil {
			return paint.Page{}, err
		}
		cells[i] = panel.cells
		if panel.Compare {
			first := cells[i%(len(pictures.Slots)/len(p.panels))]
			moments[i].Extra, moments[i].Missing = p.differences(panel, cells[i], first)
		}
	}
	if pictures.ShowsNotes && !cue.Still() {
		p.light(&moments[0], cue.Frames.First)
	}
	return paint.Page{Frames: frames, Drawings: pictures.Layout.Drawings(moments)}, nil
}

// differences returns the cells that a panel has and the first lacks, and the other way round. Where states are
// compared, a cell that both have in different states is among the former.
func (p *Pages) differences(n *panel, own, first life.Snapshot) (extra, missing life.Snapshot) {
	if n.ComparesStates {
		missing = first.Erase(own)
		return states.Differing(own, first).Erase(missing), missing
	}
	own = n.run.Rule().Alive(own)
	first = p.panels[0].run.Rule().Alive(first)
	return own.Erase(first), first.Erase(own)
}

// fill gives a moment, which has its view and its look, the cells and the figures of an instant.
func (n *panel) fill(ctx context.Context, m *overlay.Moment, at timeline.Instant, clock *timeline.Clock) (err error) {
	frame, gathers := m.Frame, n.Layer.Field.Gathers()
	frame.Peak = n.Layer.Peaks.At(bigint.Quotient(at.Progress, bigint.Rat(clock.Generations())))
	var region life.Rect
	if frame.View.Levelled() {
		region = frame.View.Region
	}
	if frame.Field, err = n.fields.At(ctx, at.Generation, region); err != nil {
		return err
	}
	if !gathers {
		if frame.Cells, err = n.run.At(ctx, at.Generation); err != nil {
			return err
		}
	}
	if n.Counted {
		if err := n.count(ctx, m, at.Generation); err != nil {
			return err
		}
	}
	if n.Layer.Tween && at.Blend > 0 && !frame.View.Shaded() {
		frame.Blend = at.Blend
		frame.Next, err = n.fields.At(ctx, at.Next, region)
	}
	return err
}

// count gives a moment the figures that its overlays show.
func (n *panel) count(ctx context.Context, m *overlay.Moment, generation *big.Int) (err error) {
	if known := n.tally[replay.Generation]; known == nil || known.Cmp(generation) != 0 {
		if n.tally, n.cells, err = n.Counter.Count(ctx, n.run, generation); err != nil {
			return err
		}
	}
	m.Tally = n.tally
	rule, view := n.run.Rule(), m.Frame.View
	if !m.Frame.Look.Numbered || view.CellSize() < overlay.LeastCountedCell {
		return nil
	}
	m.Counted = field.WithinWorld(rule, view.Region)
	if !m.Counted.Empty() {
		m.Counts = rule.Neighbors(n.cells, m.Counted.Window(0))
		m.Alive = rule.Alive(n.cells)
	}
	return nil
}
