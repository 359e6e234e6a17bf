package plan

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
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// figures returns those that the panel's overlays show.
func (n *panel) figures() (figures []replay.Figure) {
	for _, o := range n.Overlays {
		figures = append(figures, o.Figures()...)
	}
	return figures
}

func (n *panel) counter() replay.Counter { return replay.NewCounter(n.rule(), n.figures()...) }

// requestHistories has each plot's figures counted during whatever else surveys its run. A plot of one
// generation shows how it came about.
func (p *planner) requestHistories() {
	span := replay.Span{First: p.plotted().From, Last: p.plotted().To}
	if span.First.Cmp(span.Last) == 0 {
		span.First = new(big.Int)
	}
	for _, panel := range p.panels {
		if panel.Has(overlay.Plot) {
			panel.framing.requestHistory(span, panel.counter(), &panel.history)
		}
	}
}

// plotted returns the clock that a plot covers: that of all the shots that are framed as one, unless it is the
// shot's own.
func (p *planner) plotted() *timeline.Clock {
	if p.shot.OwnOverlays {
		return p.clock
	}
	return p.framed
}

// describe returns what a layout needs to know of a panel.
func (p *planner) describe(ctx context.Context, n *panel) (overlay.Slot, error) {
	if err := n.framing.pass(ctx); err != nil { // for a plot that nothing else has surveyed with
		return overlay.Slot{}, err
	}
	slot := overlay.Slot{
		Title:    n.Title,
		Font:     n.style.Font,
		Overlays: n.Overlays,
		Look:     n.look,
		Key:      n.legend(),
		Compared: p.comparedWords(n),
		History:  n.history,
		Widest:   p.widestFigures(n),
	}
	if !n.aim.bounds.Empty() && n.aim.velocity == nil {
		slot.Reach = n.aim.bounds.Cells()
	}
	return slot, nil
}

// widestFigures returns the greatest of a plot's. Without one, a guess saves running the pattern twice, and a
// longer figure only sticks out of its room.
func (p *planner) widestFigures(n *panel) replay.Tally {
	most := new(big.Int)
	if n.history == nil {
		most = bigint.Max(bigint.Shl(n.survey.source.Seed.Population(), 1), bigint.Of(1000))
	}
	widest := replay.Tally{}
	world, bounded := n.rule().World().Bounds()
	for _, figure := range slices.Concat(replay.CommonFigures, n.figures()) {
		widest[figure] = most
		if figure.OfState() && bounded && n.history == nil { // a state may well fill its world
			widest[figure] = bigint.Mul(world.Width, world.Height)
		}
	}
	widest[replay.Generation] = p.plotted().To
	for _, tally := range n.history {
		for figure, value := range tally {
			if value != nil {
				widest[figure] = bigint.Max(widest[figure], value)
			}
		}
	}
	return widest
}

// markedCells returns the cells that a panel's labels, arrows and boxes are fixed to.
func (n *panel) markedCells() (cells life.Rect) {
	for _, o := range n.Overlays {
		cells = cells.Union(cellsOf(&o))
	}
	return cells
}

func cellsOf(mark *overlay.Overlay) life.Rect {
	cells, one := mark.Box, bigint.Of(1)
	for _, anchor := range []*overlay.Anchor{mark.At, mark.Arrow} {
		if anchor != nil {
			x, y := bigint.Floor(anchor.X), bigint.Floor(anchor.Y)
			cells = cells.Union(life.Rect{X: x, Y: y, Width: one, Height: one})
		}
	}
	return cells
}

// warnOfOverlays tells of each overlay that will not be seen.
func (p *planner) warnOfOverlays() {
	said := map[string]bool{}
	for _, panel := range p.panels {
		swept := sync.OnceValue(func() life.Rect { return panel.swept(p.framed) })
		for i, o := range panel.Overlays {
			why := p.whyUnseen(panel, &o, swept)
			message := fmt.Sprintf("overlay %d %s", i+1, why)
			if why != "" && !said[message] {
				said[message] = true
				p.warn(message)
			}
		}
	}
}

// whyUnseen returns the end of a sentence about an overlay, or "" if it will be seen.
func (p *planner) whyUnseen(n *panel, o *overlay.Overlay, swept func() life.Rect) string {
	c := p.clock
	switch {
	case o.First != nil && (o.First.Cmp(c.To) > 0 || o.Last.Cmp(c.From) < 0):
		return fmt.Sprintf("never shows: the piece runs from generation %v to %v", c.From, c.To)
	case o.Kind == overlay.Notes && !p.showsNotes():
		return "shows nothing, since only the frames of an animation have notes"
	case o.Kind == overlay.Plot && len(p.shot.Sheet.Blank) > 0:
		return "is a plot, whose curve gives away the populations of the blanks"
	case n.fixed == nil && o.Kind == overlay.Mark && cellsOf(o).Intersect(swept()).Empty():
		return "is never in view of the camera"
	case n.fixed == nil:
		return ""
	case o.Kind == overlay.Counts && n.fixed.CellSize() < overlay.LeastCountedCell && !p.options.Draft:
		const format = "has no counts, since cells are less than %d pixels wide; show fewer, or use a larger canvas"
		return fmt.Sprintf(format, overlay.LeastCountedCell)
	case o.Kind == overlay.Mark && !inView(o, n.fixed):
		return "is out of view, which is " + n.fixed.Region.String()
	}
	return ""
}

// inView reports whether any of a mark shows in a view.
func inView(mark *overlay.Overlay, v *paint.View) bool {
	if mark.At == nil {
		return !cellsOf(mark).Intersect(v.Region).Empty()
	}
	return surface.Around(v.Place(mark.At.X, mark.At.Y), 1, 1).Overlaps(surface.BoxOf(v.Box))
}

// swept returns the box of all that a moving camera sees, beyond the world too.
func (n *panel) swept(c *timeline.Clock) (seen life.Rect) {
	const samples = 32
	unlimited := n.viewport
	unlimited.Limit = life.Rect{}
	see := func(at timeline.Instant) { seen = seen.Union(paint.NewView(unlimited, n.path(at)).Region) }
	for i := range samples + 1 {
		see(partWay(c, i, samples))
	}
	for _, key := range n.Camera.Keys {
		if key.Generation.Cmp(c.From) >= 0 && key.Generation.Cmp(c.To) <= 0 {
			see(c.AtProgress(c.ProgressOf(key.Generation)))
		}
	}
	return seen
}
