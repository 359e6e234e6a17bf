package run

import (
	"fmt"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
)

// checkLegends refuses words that no legend of the page has an entry for.
func (p *Plan) checkLegends(page overlay.Contents) error {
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
