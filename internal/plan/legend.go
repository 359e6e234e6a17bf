package plan

import (
	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
)

// legend returns what a panel's colours mean: the words of its kind of field, with swatches from its look.
func (n *panel) legend() (entries []overlay.Entry) {
	const mostSwatches, mostTrailSwatches = 5, 3
	meanings := n.levels.Kind.Legend(n.rule(), n.levels.Top)
	if len(meanings) == 1 && len(n.style.Colors.Ramp().Colors) == 1 { // every level looks alike
		meanings = []field.Entry{{Words: "alive", Count: 1}}
	}
	for _, meaning := range meanings {
		entry, shown := overlay.Entry{Words: meaning.Words}, min(meaning.Count, mostSwatches)
		for i := range shown {
			level := meaning.First + i*(meaning.Count-1)/max(shown-1, 1)
			entry.Swatches = append(entry.Swatches, n.look.Swatch(field.Cell{Level: uint16(level)}))
		}
		entries = append(entries, entry)
	}
	if n.levels.Trail == 0 {
		return entries
	}
	entry, shown := overlay.Entry{Words: "just died"}, min(n.levels.Trail, mostTrailSwatches)
	for i := range shown {
		entry.Swatches = append(entry.Swatches, n.look.Swatch(field.Cell{Dead: uint16(1 + i*n.levels.Trail/shown)}))
	}
	return append(entries, entry)
}

// checkLegends refuses words that no legend of the page has an entry for.
func (p *planner) checkLegends(contents overlay.Contents) error {
	entries, words := 0, 0
	for _, slot := range contents.Slots {
		for _, o := range slot.Overlays {
			if o.Kind == overlay.Legend {
				entries = max(entries, slot.Entries())
				words = max(words, len(o.Words))
			}
		}
	}
	if words > entries {
		err := mistake.Newf("the legend has words for %d entries, and only %d to explain", words, entries).
			Try("write legend: true to see them, and then give words for each")
		return mistake.At(p.shot.Places.Overlays, err)
	}
	return nil
}
