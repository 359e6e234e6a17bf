package plan

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
)

// A legend lists all of a rule's states if they have at most fewStates names. Otherwise it lists those that are
// seen, in at most mostStateEntries.
const fewStates, mostStateEntries = 8, 32

// namesStates reports whether the panel's colours are those of an automaton's states.
func (n *panel) namesStates() bool { return n.style.Colors.Ramp().Distinct }

// requestStatesSeen has the states of each long legend counted during whatever else surveys its run.
func (p *planner) requestStatesSeen() {
	for _, n := range p.panels {
		if n.Has(overlay.Legend) && n.namesStates() && len(states.Of(n.rule())) > fewStates {
			generations := p.sampleOfShown(n)
			n.framing.pending = append(n.framing.pending,
				func(ctx context.Context, run *replay.Cursor, progress replay.Progress) error {
					return n.countSeen(ctx, run, generations, progress)
				})
		}
	}
}

// sampleOfShown returns the generations that a panel's pictures show, in order, or as many as is enough.
func (p *planner) sampleOfShown(n *panel) []*big.Int {
	const most = 2048
	generations := append(slices.Clone(p.shot.Sheet.Generations), p.clock.To)
	frames := min(p.frames, most)
	for _, page := range p.pages {
		generations = append(generations, page.Generation)
	}
	for i := 0; i < frames && p.pages == nil; i++ {
		generations = append(generations, p.clock.Frame(i*p.frames/frames).Generation)
	}
	if n.gathers() {
		span := n.shownSpan(p.clock)
		for i := range most {
			past := bigint.Div(bigint.Mul(span.Length(), bigint.Of(i)), bigint.Of(most))
			generations = append(generations, bigint.Add(span.First, past))
		}
	}
	slices.SortFunc(generations, (*big.Int).Cmp)
	return slices.CompactFunc(generations, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

func (n *panel) countSeen(
	ctx context.Context, run *replay.Cursor, generations []*big.Int, progress replay.Progress,
) error {
	n.seen = make([]float64, n.rule().States())
	for i, generation := range generations {
		progress.Tell("counting", i, len(generations))
		cells, err := run.At(ctx, generation)
		if err != nil {
			return err
		}
		for level, population := range states.Count(n.rule(), cells)[1:] {
			count, _ := population.Float64()
			n.seen[level+1] += count
		}
	}
	return nil
}

// cellsSeen returns how many of a group's were counted, other than the background.
func (n *panel) cellsSeen(group states.Group) (count float64) {
	for _, state := range group.States {
		count += n.seen[state]
	}
	return count
}

// stateEntries returns the legend of an automaton's states.
func (n *panel) stateEntries() (entries []overlay.Entry) {
	groups := states.Of(n.rule())
	background, groups := groups[0], groups[1:]
	if n.style.NamesBackground {
		entries = append(entries, n.stateEntry(background))
	}
	if n.seen != nil {
		groups = n.groupsSeen(groups)
	}
	for _, group := range groups {
		entries = append(entries, n.stateEntry(group))
	}
	return entries
}

// groupsSeen returns those that a long legend lists, which is at least one. If there are too many, the rarest are
// gathered into one; or all are, if they have only numbers.
func (n *panel) groupsSeen(all []states.Group) []states.Group {
	seen := slices.DeleteFunc(slices.Clone(all), func(g states.Group) bool { return n.cellsSeen(g) == 0 })
	switch {
	case len(seen) == 0:
		return all[:1]
	case len(seen) < mostStateEntries:
		return seen
	case !slices.ContainsFunc(seen, states.Group.Named):
		first, last := seen[0].States[0], seen[len(seen)-1].States[0]
		return []states.Group{gathered(fmt.Sprintf("states %d to %d", first, last), seen)}
	}
	byNumber := func(a, b states.Group) int { return cmp.Compare(a.States[0], b.States[0]) }
	slices.SortStableFunc(seen, func(a, b states.Group) int { return cmp.Compare(n.cellsSeen(b), n.cellsSeen(a)) })
	common, rare := seen[:mostStateEntries-2], seen[mostStateEntries-2:]
	others := gathered(fmt.Sprint(len(rare), " more"), rare)
	slices.SortFunc(common, byNumber)
	return append(common, others)
}

func gathered(name string, groups []states.Group) states.Group {
	all := states.Group{Name: name}
	for _, group := range groups {
		all.States = append(all.States, group.States...)
	}
	return all
}

// stateEntry returns a group's name, with its colours or an even choice of them.
func (n *panel) stateEntry(group states.Group) overlay.Entry {
	var swatches []paint.Swatch
	for _, state := range group.States {
		swatch := n.look.PlainSwatch(n.look.Background())
		if state > 0 {
			swatch = n.look.Swatch(field.Cell{Level: uint16(state - 1)})
		}
		if !slices.ContainsFunc(swatches, func(other paint.Swatch) bool { return other.Color == swatch.Color }) {
			swatches = append(swatches, swatch)
		}
	}
	entry, shown := overlay.Entry{Words: group.Name, OfStates: true}, min(len(swatches), mostSwatches)
	for i := range shown {
		entry.Swatches = append(entry.Swatches, swatches[i*(len(swatches)-1)/max(shown-1, 1)])
	}
	return entry
}
