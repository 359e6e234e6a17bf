package plan

import (
	"fmt"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// writtenOverlay stands for an item of a list of overlays, in whichever shots have it.
type writtenOverlay struct {
	place    mistake.Place
	position int
}

// shownOverlay stands for an overlay of one panel, in whichever shots have it.
type shownOverlay struct {
	writtenOverlay
	panel int
}

func (p *planner) comesToOverlay(o *scene.Overlay) bool {
	return o.During.Windows(p.clock).Open(p.clock)
}

// warnOfOverlayTimes tells of each overlay whose time comes in none of the scene's shots.
func (pp *piecePlanner) warnOfOverlayTimes() {
	type use struct {
		*planner
		writtenOverlay
		during timeline.During
	}
	var missed []use
	shows := map[writtenOverlay]bool{}
	for _, p := range pp.all {
		for _, n := range p.panels {
			for i, o := range n.Overlays {
				if written := (writtenOverlay{o.Written, i}); p.comesToOverlay(&o) {
					shows[written] = true
				} else {
					missed = append(missed, use{p, written, o.During})
				}
			}
		}
	}
	said := map[string]bool{}
	for _, u := range missed {
		message := fmt.Sprintf("overlay %d never shows: %s", u.position+1, runsAndLasts("the piece", u.clock, u.during))
		switch {
		case u.shot.OwnOverlays:
			const format = "shot %d: overlay %d never shows: %s"
			message = fmt.Sprintf(format, u.number+1, u.position+1, runsAndLasts("the shot", u.clock, u.during))
		case pp.piece.HasShots:
			message = fmt.Sprintf("overlay %d never shows: no shot that has it comes to its during", u.position+1)
		}
		if !shows[u.writtenOverlay] && !said[message] {
			said[message] = true
			pp.warn(message)
		}
	}
}

// runsAndLasts says how far a clock goes, in the terms of some spans.
func runsAndLasts(what string, c *timeline.Clock, during timeline.During) string {
	words := fmt.Sprintf("%s runs from generation %v to %v", what, c.From, c.To)
	if during.Timed() {
		words += fmt.Sprintf(", and lasts %s s", units.Decimal(c.Duration()))
	}
	return words
}

// warnOfOverlays tells of each overlay whose time comes, but which will not be seen in this shot or any other.
func (p *planner) warnOfOverlays() {
	said := map[string]bool{}
	for number, panel := range p.panels {
		swept := sync.OnceValue(func() life.Rect { return p.swept(panel) })
		for i, o := range panel.Overlays {
			if !p.comesToOverlay(&o) {
				continue
			}
			why := p.whyUnseen(panel, &o, swept)
			message := fmt.Sprintf("overlay %d %s", i+1, why)
			if why == "" || !said[message] {
				said[message] = true
				p.comesTo(shownOverlay{writtenOverlay{o.Written, i}, number}, why == "", message)
			}
		}
	}
}

// whyUnseen returns the end of a sentence about an overlay, or "" if it will be seen.
func (p *planner) whyUnseen(n *panel, o *scene.Overlay, swept func() life.Rect) string {
	seen := func(mark overlay.Overlay) bool { return inView(&mark, n.fixed) }
	switch {
	case o.Kind == overlay.Notes && !p.showsNotes():
		return "shows nothing, since only the frames of an animation have notes"
	case o.Kind == overlay.Plot && len(p.shot.Sheet.Blank) > 0:
		return "is a plot, whose curve gives away the populations of the blanks"
	case o.Kind == overlay.Mark && n.isSolid(): // whose height may bring any cell into view
		return ""
	case n.fixed == nil && o.Kind == overlay.Mark && cellsOf(o).Intersect(swept()).Empty():
		return "is never in view of the camera"
	case n.fixed == nil:
		return ""
	case o.Kind == overlay.Counts && n.fixed.CellSize() < overlay.LeastCountedCell && !p.options.Draft:
		const format = "has no counts, since cells are less than %d pixels wide; show fewer, or use a larger canvas"
		return fmt.Sprintf(format, overlay.LeastCountedCell)
	case (o.Kind == overlay.Mark || o.Kind == overlay.Focus) && !slices.ContainsFunc(o.Extremes, seen):
		return "is out of view, which is " + n.fixed.Region.String()
	}
	return ""
}

// inView reports whether any of a mark shows in a view.
func inView(mark *overlay.Overlay, v *paint.View) bool {
	if mark.At == nil {
		return !mark.Cells().Intersect(v.Region).Empty()
	}
	return surface.Around(v.Place(mark.At.X, mark.At.Y), 1, 1).Overlaps(surface.BoxOf(v.Box))
}
