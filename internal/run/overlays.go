package run

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/overlay"
	"github.com/lifereel/lifereel/internal/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/surface"
	"github.com/lifereel/lifereel/life"
)

// describe returns what a layout needs to know of the subject.
func (s *subject) describe(ctx context.Context, a aim) (slot overlay.Slot, err error) {
	slot = overlay.Slot{Overlays: s.Overlays, Look: s.look, Key: s.key(), Compares: s.Compare}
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
	slot.Widest = overlay.Tally{s.plan.Clock.To, most, most, most}
	for _, tally := range slot.History {
		for measure, figure := range tally {
			if figure != nil {
				slot.Widest[measure] = bigint.Max(slot.Widest[measure], figure)
			}
		}
	}
	return slot, err
}

// checkLegends refuses words that no legend of the page has an entry for.
func (p *Plan) checkLegends(page overlay.Page) error {
	entries, words := 0, 0
	for _, slot := range page.Slots {
		for _, o := range slot.Overlays {
			if o.Kind == overlay.Legend {
				entries, words = max(entries, slot.Entries()), max(words, len(o.Words))
			}
		}
	}
	if words > entries {
		return p.Scene.Blame(mistake.Newf("the legend has words for %d entries, and only %d to explain", words, entries).
			Try("write legend: true to see them, and then give words for each"), "overlays")
	}
	return nil
}

// key returns what the cells' colours mean.
func (s *subject) key() (entries []overlay.Entry) {
	const longestRow = 5
	table, ramp := s.Style.Colors, s.Style.Colors.Ramp()
	row := func(words string, count int, ink func(i int) uint8) {
		entry, shown := overlay.Entry{Words: words}, min(count, longestRow)
		for i := range shown {
			entry.Swatches = append(entry.Swatches, s.look.Swatch(ink(i*(count-1)/max(shown-1, 1))))
		}
		entries = append(entries, entry)
	}
	from := func(first int) func(int) uint8 { return func(i int) uint8 { return table.Index(first+i, 0) } }
	switch by, states := s.Style.ColorBy, s.Rule.States(); {
	case by == scene.Fate:
		fates := [...]string{paint.Born: "born", paint.Survives: "survives", paint.Lonely: "dies lonely", paint.Crowded: "dies crowded", paint.Fading: ""}
		if s.Rule.FewestToSurvive() < 0 {
			fates[paint.Survives], fates[paint.Lonely], fates[paint.Crowded] = "", "dies", ""
		}
		if s.Rule.Decays() {
			fates[paint.Fading] = "still fading"
		}
		for fate, words := range fates {
			if words != "" {
				row(words, 1, from(fate))
			}
		}
	case by == scene.State && s.Rule.Decays():
		row("alive", 1, from(0))
		row("dying", states-2, from(1))
	case by == scene.State && states > 2:
		for state := 1; state < states; state++ {
			row(fmt.Sprint("state ", state), 1, from(state-1))
		}
	case by == scene.State || len(ramp.Colors) == 1:
		row("alive", 1, from(0))
	default:
		row(map[scene.ColorBy]string{
			scene.Age: "young to old", scene.Neighbors: fmt.Sprintf("0 to %d neighbours", ramp.Span), scene.Heat: "seldom to often alive", scene.Born: "born early to late",
		}[by], ramp.Span+1, from(0))
	}
	if ramp.Trail > 0 {
		row("just died", min(ramp.Trail, 3), func(i int) uint8 { return table.Index(0, 1+i*ramp.Trail/min(ramp.Trail, 3)) })
	}
	return entries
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
		for i, o := range s.Overlays {
			var why string
			switch marked := markedCells(&o); {
			case o.First != nil && (o.First.Cmp(p.Clock.To) > 0 || o.Last.Cmp(p.Clock.From) < 0):
				why = fmt.Sprintf("never shows: the piece runs from generation %v to %v", p.Clock.From, p.Clock.To)
			case o.Kind == overlay.Notes && !p.showsNotes():
				why = "shows nothing, since only the frames of an animation have notes"
			case o.Kind == overlay.Plot && len(p.Scene.Sheet.Blank) > 0:
				why = "is a plot, whose curve gives away the populations of the blanks"
			case s.view == nil:
			case o.Kind == overlay.Counts && s.view.CellSize() < overlay.LeastCountedCell && !p.options.Draft:
				why = fmt.Sprintf("has no counts, since cells are less than %d pixels wide; show fewer, or use a larger canvas", overlay.LeastCountedCell)
			case o.Kind == overlay.Mark && (o.At == nil && marked.Intersect(s.view.Region).Empty() || o.At != nil && !s.inView(o.At)):
				why = "is out of view, which is " + s.view.Region.String()
			}
			if message := fmt.Sprintf("overlay %d %s", i+1, why); why != "" && !slices.Contains(said, message) {
				said = append(said, message)
				p.options.warn(message)
			}
		}
	}
}

func (s *subject) inView(a *overlay.Anchor) bool {
	return surface.Around(s.view.Place(a.X, a.Y), 1, 1).Overlaps(surface.BoxOf(s.view.Box))
}
