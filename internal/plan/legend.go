package plan

import (
	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
)

const mostSwatches, mostTrailSwatches = 5, 3

// legend returns what a panel's colours mean: the words of its kind of field, with swatches from its look.
func (n *panel) legend() []overlay.Entry {
	if n.namesStates() {
		return n.withTrail(n.stateEntries(), "just emptied")
	}
	meanings := n.levels.Kind.Legend(n.rule(), n.levels.Top)
	if len(meanings) == 1 && len(n.style.Colors.Ramp().Colors) == 1 { // every level looks alike
		meanings = []field.Entry{{Words: "alive", Count: 1}}
	}
	var entries []overlay.Entry
	for _, meaning := range meanings {
		entry, shown := overlay.Entry{Words: meaning.Words}, min(meaning.Count, mostSwatches)
		for i := range shown {
			level := meaning.First + i*(meaning.Count-1)/max(shown-1, 1)
			entry.Swatches = append(entry.Swatches, n.look.Swatch(field.Cell{Level: uint16(level)}))
		}
		entries = append(entries, entry)
	}
	return n.withTrail(entries, "just died")
}

// withTrail adds an entry for the panel's trail, if it has one.
func (n *panel) withTrail(entries []overlay.Entry, words string) []overlay.Entry {
	if n.levels.Trail == 0 {
		return entries
	}
	entry, shown := overlay.Entry{Words: words}, min(n.levels.Trail, mostTrailSwatches)
	for i := range shown {
		entry.Swatches = append(entry.Swatches, n.look.Swatch(field.Cell{Dead: uint16(1 + i*n.levels.Trail/shown)}))
	}
	return append(entries, entry)
}

func (p *planner) comparesStates(n *panel) bool {
	return n.rule().Abilities().Automaton && p.panels[0].rule().Abilities().Automaton
}

// comparedWords returns what overlay.Slot.Compared is.
func (p *planner) comparedWords(n *panel) []string {
	switch {
	case !n.Compare:
		return nil
	case p.comparesStates(n):
		return []string{"not as in the first", "only in the first"}
	}
	return []string{"alive only here", "alive only in the first"}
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
