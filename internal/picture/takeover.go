package picture

import (
	"slices"

	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
)

// cutsStraightOn reports whether a shot continues another, and shows none of its generations.
func cutsStraightOn(before, next *plan.Shot) bool {
	follows := next.Continues && next.Number == before.Number+1
	return follows && next.Fade == nil && next.Clock.From.Cmp(before.Clock.To) > 0
}

// takeOver gives a shot that has just been opened the long exposures and inherited colours of the one that it cuts
// straight on from, so that a chain gathers each generation once. It changes no page.
func (s *shotPages) takeOver(before *shotPages) {
	for i, n := range s.panels[:min(len(s.panels), len(before.panels))] {
		old := before.panels[i]
		for j, layer := range n.Layers[:min(len(n.Layers), len(old.Layers))] {
			run := s.runs[layer.Run]
			if canCarryOn(old.Layers[j], layer) && replay.SameRule(run.Rule(), old.readers[j][0].run.Rule()) {
				n.readers[j] = old.readers[j]
				for _, reader := range n.readers[j] {
					reader.run.Graft(run)
					reader.fields.Redye(layer.Dyes)
				}
			}
		}
	}
}

// canCarryOn reports whether a layer gathers just as another did. A tween will have gathered a generation too many.
func canCarryOn(old, next plan.Layer) bool {
	return old.Position == next.Position && !old.Tween && slices.EqualFunc(old.Levels, next.Levels, gatherAlike)
}

func gatherAlike(a, b plan.Levels) bool {
	if a.Field != b.Field || a.Field.Spacetime != nil || a.Field.Stacked {
		return false
	}
	traits := a.Field.Kind.Traits()
	if traits.Dyed && !traits.Inherited { // it need not hold back the layer's other levels
		return true
	}
	sameRegion := a.Gathering.Region.Contains(b.Gathering.Region) && b.Gathering.Region.Contains(a.Gathering.Region)
	return sameRegion && (traits.Inherited || traits.Gathers && a.Gathering.Span.Equal(b.Gathering.Span))
}
