package plan

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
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

// laidOutAlike returns the clocks of the shots whose overlays must take the same room as this one's.
func (p *planner) laidOutAlike() []*timeline.Clock {
	if p.shot.OwnOverlays || p.framedAsOne == nil {
		return []*timeline.Clock{p.clock}
	}
	return p.framedAsOne
}

// describe returns what a layout needs to know of a panel.
func (p *planner) describe(ctx context.Context, n *panel) (overlay.Slot, error) {
	for _, r := range n.runs {
		if err := r.framing.pass(ctx); err != nil { // for a plot or a legend that nothing else has surveyed with
			return overlay.Slot{}, err
		}
	}
	legend := n.legend()
	slot := overlay.Slot{
		Title:    n.Title,
		Font:     n.style.Font,
		Look:     n.look,
		Key:      legend.First(),
		Ramps:    n.ramps(),
		Compared: p.comparedWords(n),
		History:  n.history,
		Widest:   p.widestFigures(n),
	}
	if len(legend.Curves) > 0 {
		slot.Keys = legend.Extremes()
	}
	for _, o := range n.Overlays {
		slot.Overlays = append(slot.Overlays, o.Overlay)
	}
	if !n.aim.bounds.Empty() && n.aim.velocity == nil {
		slot.Reach = n.aim.bounds.Cells()
	}
	return slot, nil
}

// ramps returns the colours that the panel's cells go between, which its overlays must stand out from.
func (n *panel) ramps() (ramps []palette.Ramp) {
	const enough = 32
	for _, l := range n.layers {
		for _, style := range l.written.Styles.Extremes() {
			ramp := style.Colors.Ramp()
			same := func(other palette.Ramp) bool { return slices.Equal(other.Colors, ramp.Colors) }
			if !slices.ContainsFunc(ramps, same) && len(ramps) < enough {
				ramps = append(ramps, ramp)
			}
		}
	}
	return ramps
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
func (n *panel) markedCells() life.Rect {
	cells := n.markedNearby
	for _, o := range n.Overlays {
		if !o.Follows {
			cells = cells.Union(cellsOf(&o))
		}
	}
	return cells
}

// cellsOf returns those that a mark is fixed to at any time.
func cellsOf(mark *scene.Overlay) (cells life.Rect) {
	for _, extreme := range mark.Extremes {
		cells = cells.Union(extreme.Cells())
	}
	return cells
}

// hasTimedOverlays reports whether any of the panel's is animated, or comes or goes at a time.
func (n *panel) hasTimedOverlays() bool {
	timed := func(o scene.Overlay) bool { return o.During.Timed() || len(o.Changing.Curves) > 0 }
	return slices.ContainsFunc(n.Overlays, timed)
}

// fadesOverlays reports whether any of the panel's is ever see-through, changes its colour, or has many.
func (n *panel) fadesOverlays() bool {
	return slices.ContainsFunc(n.Overlays, func(first scene.Overlay) bool {
		return slices.ContainsFunc(first.Extremes, func(o overlay.Overlay) bool {
			return o.Faded > 0 || o.Color != first.Color ||
				o.Kind == overlay.Focus || o.Kind == overlay.Inset || o.Kind == overlay.Image
		})
	})
}

// planOverlays returns what [Panel.Overlays] is.
func (p *planner) planOverlays(ctx context.Context, n *panel) (Animated[[]overlay.Overlay], error) {
	written := n.Overlays
	var all timeline.Changing[[]overlay.Overlay]
	for _, o := range written {
		all.Curves = append(all.Curves, o.Changing.Curves...)
	}
	if all.Curves == nil && !n.followsShips() {
		return nil, nil
	}
	all.At = func(read timeline.Reader) []overlay.Overlay {
		overlays := make([]overlay.Overlay, len(written))
		for i, o := range written {
			overlays[i] = o.Changing.At(read)
			overlays[i].Text = o.Text // which has its facts
		}
		return overlays
	}
	unshifted, err := animate(ctx, p, n.run, all)
	ships := n.ships
	clock := p.clock
	world := n.rule().World()
	return func(at timeline.Instant) []overlay.Overlay {
		overlays := slices.Clone(unshifted(at))
		for i, ship := range ships {
			if ship != nil {
				overlays[i].Sway = ship.sway
				overlays[i].Shift = ship.shiftAt(clock, at, overlays[i].Cells(), world)
			}
		}
		return overlays
	}, err
}

func (n *panel) followsShips() bool {
	return slices.ContainsFunc(n.Overlays, func(o scene.Overlay) bool { return o.Follows })
}

// sameOverlays returns what [Pictures.SameOverlays] is, once the panels are planned.
func (p *planner) sameOverlays() func(a, b timeline.Instant) bool {
	clock := p.clock
	var timed []timeline.During
	var curves []Animated[timeline.Reading]
	for _, n := range p.panels {
		for _, o := range n.Overlays {
			if o.During.Timed() {
				timed = append(timed, o.During)
			}
			for _, curve := range o.Changing.Curves {
				curves = append(curves, p.curves[curve])
			}
		}
	}
	glides := p.anyPanel((*panel).followsShips)
	return func(a, b timeline.Instant) bool {
		if glides && a.Position.Cmp(b.Position) != 0 {
			return false
		}
		switches := func(d timeline.During) bool { return d.Holds(clock, a) != d.Holds(clock, b) }
		moves := func(read Animated[timeline.Reading]) bool { return read(a) != read(b) }
		return !slices.ContainsFunc(timed, switches) && !slices.ContainsFunc(curves, moves)
	}
}
