// Package picture puts together the page of any instant of a plan: for each slot a view, and for each of its
// layers a field and a look, with the overlays on top.
//
// A page depends only on the plan and on its generation's recent history, never on the page before it, so pages
// can be drawn on any core, in any order. The packages below this one do the parts: camera frames; paint draws
// cells, with contour, solid and pen; overlay lays out and annotates; text shapes any script; surface makes pixels,
// SVG and PDF of drawings; and light blends.
package picture

import (
	"context"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/sonify"
)

// Pages makes the pages of a plan. They may be asked for in any order, though forward is quickest. Only one
// goroutine may use it.
type Pages struct {
	runs    []*replay.Cursor
	options Options
	open    []*shotPages // those of the latest page
}

// Options is what pages are made with, besides their runs.
type Options struct {
	Score    *sonify.Score // needed only if the plan shows notes
	MaxBytes int64         // for a long exposure
	Progress replay.Progress
}

// NewPages returns the pages of a plan that draws, given a cursor for each of its sources.
func NewPages(runs []*replay.Cursor, options Options) *Pages {
	return &Pages{runs: runs, options: options}
}

// Page returns the page of a cue.
func (p *Pages) Page(ctx context.Context, cue Cue) (paint.Page, error) {
	for _, s := range slices.Clone(p.open) {
		if cue.shows(s.shot) {
			continue
		}
		if len(p.open) == 1 && cutsStraightOn(s.shot, cue.Shot) {
			p.of(cue.Shot).takeOver(s)
		}
		s.close()
		p.open = slices.DeleteFunc(p.open, func(other *shotPages) bool { return other == s })
	}
	return p.dissolved(ctx, cue)
}

// shows reports whether a shot is the cue's, or lies beneath it.
func (c Cue) shows(shot *plan.Shot) bool {
	return c.Shot == shot || c.Beneath != nil && c.Beneath.shows(shot)
}

func (p *Pages) dissolved(ctx context.Context, cue Cue) (page paint.Page, err error) {
	var beneath *paint.Page
	if cue.Beneath != nil {
		if page, err = p.dissolved(ctx, *cue.Beneath); err != nil {
			return page, err
		}
		beneath = new(page)
	}
	page, err = p.of(cue.Shot).page(ctx, cue)
	page.Beneath = beneath
	page.Opacity = cue.Opacity
	return page, err
}

// of returns the pages of a shot, which it opens if they are not.
func (p *Pages) of(shot *plan.Shot) *shotPages {
	i := slices.IndexFunc(p.open, func(s *shotPages) bool { return s.shot == shot })
	if i < 0 {
		i = len(p.open)
		p.open = append(p.open, openShot(shot, shot.Own(p.runs), p.options))
	}
	return p.open[i]
}
