package plan

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
)

// placeLabels shows the layout some glimpses of each slot that has labels, arrows or an inset to place.
func (p *planner) placeLabels(ctx context.Context) error {
	perPanel := len(p.slotGenerations())
	for number, n := range p.panels {
		if !slices.ContainsFunc(n.Overlays, findsItsPlace) {
			continue
		}
		var glimpses [][]overlay.Glimpse
		for i := range perPanel {
			glimpses = append(glimpses, p.glimpsesOf(&p.pictures.Slots[number*perPanel+i], n))
		}
		if err := n.lookAt(ctx, glimpses); err != nil {
			return err
		}
		for i, own := range glimpses {
			p.pictures.Layout.PlaceLabels(number*perPanel+i, own)
		}
	}
	return nil
}

func findsItsPlace(o scene.Overlay) bool {
	return o.Roams || o.Kind == overlay.Mark && (len(o.Text) > 0 || o.Arrow != nil)
}

// glimpsesOf returns some of a slot, still without their cells.
func (p *planner) glimpsesOf(slot *Slot, n *panel) (glimpses []overlay.Glimpse) {
	for _, at := range p.instantsOf(slot, n) {
		g := overlay.Glimpse{At: at, View: p.pictures.ViewAt(slot, at)}
		if animated := p.pictures.Panels[slot.Panel].Overlays; animated != nil {
			g.Overlays = animated(at)
		}
		glimpses = append(glimpses, g)
	}
	return glimpses
}

// instantsOf returns some that are spread over all that a slot shows, with the start of each overlay's time.
// Shots that are laid out alike have the same ones, so that labels stay still across their joins.
func (p *planner) instantsOf(slot *Slot, n *panel) []timeline.Instant {
	const samples = 47 // a prime, so that they do not keep to one phase of a pattern
	c := p.clock
	if slot.Generation != nil {
		return []timeline.Instant{c.Still(slot.Generation)}
	}
	if !p.has(output.Output.Animated) {
		return []timeline.Instant{c.End()}
	}
	whole := p.plotted()
	instants := []timeline.Instant{whole.Within(c, whole.End())}
	for i := range samples {
		at := whole.At(bigint.Product(whole.Duration(), bigint.Fraction(i, samples)))
		instants = append(instants, whole.Within(c, at))
	}
	for _, o := range n.Overlays {
		isSeen := func(at timeline.Instant) bool { return o.During.Holds(c, at) }
		if start := p.startOf(o.During); !slices.ContainsFunc(instants, isSeen) && len(instants) < 4*samples {
			instants = append(instants, start)
		}
	}
	return instants
}

// startOf returns the instant of the shot that is nearest to the start of some spans.
func (p *planner) startOf(during timeline.During) timeline.Instant {
	c := p.clock
	switch {
	case during == nil:
		return c.Still(c.From)
	case !during[0].From.IsTime():
		return c.Still(bigint.Min(bigint.Max(during[0].From.Generation, c.From), c.To))
	}
	seconds := c.TimeOf(during[0].From)
	if seconds.Sign() < 0 || seconds.Cmp(c.Duration()) >= 0 {
		seconds = new(big.Rat)
	}
	return c.At(seconds)
}

// lookAt gives some glimpses the cells of all the panel's runs.
func (n *panel) lookAt(ctx context.Context, ofSlots [][]overlay.Glimpse) error {
	var inOrder []*overlay.Glimpse
	for _, glimpses := range ofSlots {
		for i := range glimpses {
			inOrder = append(inOrder, &glimpses[i])
		}
	}
	slices.SortStableFunc(inOrder, func(a, b *overlay.Glimpse) int { return a.At.Generation.Cmp(b.At.Generation) })
	for _, r := range n.runs {
		err := r.framing.pass(ctx, func(ctx context.Context, run *replay.Cursor, progress replay.Progress) error {
			for i, glimpse := range inOrder {
				progress.Tell("placing labels", i, len(inOrder))
				cells, err := run.At(ctx, glimpse.At.Generation)
				if err != nil {
					return err
				}
				glimpse.Cells = glimpse.Cells.Add(cells.Crop(glimpse.View.Region))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
