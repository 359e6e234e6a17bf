package plan

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
)

// A legend lists all of a rule's states if they have at most fewStates names. Otherwise it lists those that are
// seen, in at most mostStateEntries.
const fewStates, mostStateEntries = 8, 32

// namesStates reports whether a style's colours are those of an automaton's states.
func namesStates(style scene.Style) bool { return style.Colors.Ramp().Distinct }

// requestStatesSeen has the states of each long legend counted during whatever else surveys its run.
func (p *planner) requestStatesSeen() {
	for _, n := range p.panels {
		n.seen = map[*run][]float64{}
		for _, l := range n.layers {
			long := n.Has(overlay.Legend) && len(states.Of(l.rule())) > fewStates
			if !long || n.seen[l.run] != nil || !slices.ContainsFunc(l.written.Styles.Extremes(), namesStates) {
				continue
			}
			generations := p.sampleOfShown(n)
			seen := make([]float64, math.MaxUint8+1)
			n.seen[l.run] = seen
			l.framing.pending = append(l.framing.pending,
				func(ctx context.Context, run *replay.Cursor, progress replay.Progress) error {
					return countSeen(ctx, run, generations, seen, progress)
				})
		}
	}
}

// sampleOfShown returns the generations that a panel's pictures show, in order, or as many as is enough.
func (p *planner) sampleOfShown(n *panel) []*big.Int {
	const most = 2048
	clock := p.plotted()
	all := p.frames
	if clock != p.clock && all > 0 { // shots that are framed as one have one legend
		all = int(bigint.Min(clock.Frames(), bigint.Of(output.MaxFrames)).Int64())
	}
	generations := append(slices.Clone(p.shot.Sheet.Generations), clock.To)
	for _, page := range p.pages {
		generations = append(generations, page.Generation)
	}
	if p.pages == nil {
		frames := min(all, most)
		for i := range frames {
			generations = append(generations, clock.Frame(i*all/frames).Generation)
		}
	}
	if n.gathers() {
		span := n.shownSpan(clock)
		for i := range most {
			past := bigint.Div(bigint.Mul(span.Length(), bigint.Of(i)), bigint.Of(most))
			generations = append(generations, bigint.Add(span.First, past))
		}
	}
	slices.SortFunc(generations, (*big.Int).Cmp)
	return slices.CompactFunc(generations, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// countSeen adds the cells of some generations to those seen in each state.
func countSeen(
	ctx context.Context, run *replay.Cursor, generations []*big.Int, seen []float64, progress replay.Progress,
) error {
	for i, generation := range generations {
		progress.Tell("counting", i, len(generations))
		cells, err := run.At(ctx, generation)
		if err != nil {
			return err
		}
		for level, population := range states.Count(run.Rule(), cells)[1:] {
			count, _ := population.Float64()
			seen[level+1] += count
		}
	}
	return nil
}

// cellsSeen returns how many of a group's were counted, other than the background.
func (r styledRun) cellsSeen(group states.Group) (count float64) {
	for _, state := range group.States {
		count += r.seen[state]
	}
	return count
}

// stateEntries returns the legend of an automaton's states.
func (r styledRun) stateEntries() (entries []overlay.Entry) {
	groups := states.Of(r.rule)
	background, groups := groups[0], groups[1:]
	if r.style.NamesBackground {
		entries = append(entries, r.stateEntry(background))
	}
	if r.seen != nil {
		groups = r.groupsSeen(groups)
	}
	for _, group := range groups {
		entries = append(entries, r.stateEntry(group))
	}
	return entries
}

// groupsSeen returns those that a long legend lists, which is at least one. If there are too many, the rarest are
// gathered into one; or all are, if they have only numbers.
func (r styledRun) groupsSeen(all []states.Group) []states.Group {
	seen := slices.DeleteFunc(slices.Clone(all), func(g states.Group) bool { return r.cellsSeen(g) == 0 })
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
	slices.SortStableFunc(seen, func(a, b states.Group) int { return cmp.Compare(r.cellsSeen(b), r.cellsSeen(a)) })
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
func (r styledRun) stateEntry(group states.Group) overlay.Entry {
	var swatches []paint.Swatch
	for _, state := range group.States {
		swatch := r.look.PlainSwatch(r.look.Background())
		if state > 0 {
			swatch = r.look.Swatch(field.Cell{Level: uint16(state - 1)})
		}
		if !slices.ContainsFunc(swatches, func(other paint.Swatch) bool { return other.Color == swatch.Color }) {
			swatches = append(swatches, swatch)
		}
	}
	entry := overlay.Entry{Words: group.Name, OfStates: true}
	shown := min(len(swatches), mostSwatches)
	for i := range shown {
		entry.Swatches = append(entry.Swatches, swatches[i*(len(swatches)-1)/max(shown-1, 1)])
	}
	return entry
}
