package plan

import (
	"context"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

const mostSwatches, mostTrailSwatches = 5, 3

// styledRun is a run in the style of one instant, which a legend explains.
type styledRun struct {
	rule  life.Rule
	style scene.Style
	look  *paint.Look
	seen  []float64 // as panel.seen has it
	dyes  field.Dyes
}

// legend returns what the colours and the sizes mean: the words of the kind of field, with swatches from the look.
func (r styledRun) legend() []overlay.Entry {
	if namesStates(r.style) {
		return r.withTrail(append(r.stateEntries(), r.sizeEntries()...), "just emptied")
	}
	return r.withTrail(append(r.colorEntries(), r.sizeEntries()...), "just died")
}

// colorEntries is empty if the entries for sizes show the colours too.
func (r styledRun) colorEntries() []overlay.Entry {
	if r.style.OwnColors {
		return r.dyeEntries()
	}
	meanings := r.style.Levels.Kind.Legend(r.rule, r.style.Levels.Top)
	alike := len(meanings) == 1 && len(r.style.Colors.Ramp().Colors) == 1
	switch {
	case r.style.Sized() && (alike || r.style.Sizes().Kind == r.style.Levels.Kind):
		return nil
	case alike:
		meanings = []field.Entry{{Words: "alive", Count: 1}}
	}
	return entriesFor(meanings, func(level int) paint.Swatch { return r.look.Swatch(field.Cell{Level: uint16(level)}) })
}

func (r styledRun) sizeEntries() []overlay.Entry {
	sizes := r.style.Sizes()
	if sizes.Kind == nil {
		return nil
	}
	return entriesFor(sizes.Kind.Legend(r.rule, sizes.Top), func(level int) paint.Swatch {
		colored := r.style.Levels.Top / 2
		if sizes.Kind == r.style.Levels.Kind {
			colored = level
		}
		swatch := r.typicalSwatch(colored, 0)
		return r.look.PlainSwatch(swatch.Color).WithArea(r.style.Sizing.Area(level))
	})
}

// entriesFor gives each of some meanings a few swatches, evenly over its levels.
func entriesFor(meanings []field.Entry, swatch func(level int) paint.Swatch) (entries []overlay.Entry) {
	for _, meaning := range meanings {
		entry := overlay.Entry{Words: meaning.Words}
		shown := min(meaning.Count, mostSwatches)
		for i := range shown {
			level := meaning.First + i*(meaning.Count-1)/max(shown-1, 1)
			entry.Swatches = append(entry.Swatches, swatch(level))
		}
		entries = append(entries, entry)
	}
	return entries
}

// withTrail adds an entry for the trail, if there is one.
func (r styledRun) withTrail(entries []overlay.Entry, words string) []overlay.Entry {
	trail := r.style.Levels.Trail
	if trail == 0 {
		return entries
	}
	entry := overlay.Entry{Words: words}
	shown := min(trail, mostTrailSwatches)
	for i := range shown {
		entry.Swatches = append(entry.Swatches, r.typicalSwatch(0, 1+i*trail/shown))
	}
	return append(entries, entry)
}

// legendOf returns the entries for the panel's layer at some position.
func (n *panel) legendOf(position int) timeline.Changing[[]overlay.Entry] {
	l := n.layers[position]
	written := l.written.InColor()
	rule := l.rule()
	seen := n.seen[l.run]
	layerings := timeline.Fixed(paint.Layering{Opacity: 1})
	if written.Layering != nil {
		layerings = *written.Layering
	}
	title := written.Name
	if len(n.layers) == 1 {
		title = ""
	} else if title == strconv.Itoa(position+1) {
		title = "layer " + title
	}
	at := func(read timeline.Reader) []overlay.Entry {
		style, layering := written.Styles.At(read), layerings.At(read)
		look := paint.NewLook(style.Style)
		entries := styledRun{rule, style, look, seen, l.dyes}.legend()
		for i, e := range entries {
			entries[i].Layer = title
			entries[i].Hidden = written.Hidden || layering.Opacity <= 0
			for j, swatch := range e.Swatches {
				if layering.Blend != paint.Normal || layering.Opacity < 1 {
					e.Swatches[j].Color = layering.Blend.Over(swatch.Color, look.Background(), layering.Opacity)
				}
			}
		}
		return entries
	}
	return timeline.Changing[[]overlay.Entry]{Curves: slices.Concat(written.Styles.Curves, layerings.Curves), At: at}
}

// legend returns the entries for all the panel's layers, or none if it has no legend.
func (n *panel) legend() (all timeline.Changing[[]overlay.Entry]) {
	var layers []timeline.Changing[[]overlay.Entry]
	if n.Has(overlay.Legend) {
		for i := range n.layers {
			layers = append(layers, n.legendOf(i))
			all.Curves = append(all.Curves, layers[i].Curves...)
		}
	}
	all.At = func(read timeline.Reader) (entries []overlay.Entry) {
		for _, l := range layers {
			entries = append(entries, l.At(read)...)
		}
		return entries
	}
	return all
}

// planLegend returns what [Panel.Key] is.
func (p *planner) planLegend(ctx context.Context, n *panel) (Animated[[]overlay.Entry], error) {
	legend := n.legend()
	if len(legend.Curves) == 0 {
		return nil, nil
	}
	for i, l := range n.layers { // each layer's curves go by its own run
		for _, curve := range n.legendOf(i).Curves {
			if err := p.follow(ctx, l.run, curve); err != nil {
				return nil, err
			}
		}
	}
	return animate(ctx, p, n.run, legend)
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
