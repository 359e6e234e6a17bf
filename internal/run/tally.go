package run

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// tallier counts a subject's cells. Its replay has no lead, so the seed's cells are the births of generation 0.
type tallier struct {
	*subject
	replay  *Replay
	changes bool // births and deaths are wanted
	last    replay.Tally
	cells   life.Snapshot
}

func (s *subject) newTallier() *tallier {
	changes := slices.ContainsFunc(s.Overlays, func(o overlay.Overlay) bool { return o.Uses(replay.Births) || o.Uses(replay.Deaths) })
	return &tallier{subject: s, replay: s.leadReplay(0), changes: changes}
}

// at returns the figures of a generation, and its cells.
func (t *tallier) at(ctx context.Context, generation *big.Int) (_ replay.Tally, _ life.Snapshot, err error) {
	if known := t.last[replay.Generation]; known != nil && known.Cmp(generation) == 0 {
		return t.last, t.cells, nil
	}
	var before life.Snapshot
	if t.last = (replay.Tally{}); t.changes {
		before, err = t.replay.At(ctx, bigint.Plus(generation, -1))
	}
	if err == nil {
		t.cells, err = t.replay.At(ctx, generation)
	}
	if err != nil {
		return t.last, t.cells, err
	}
	if t.last[replay.Generation], t.last[replay.Population] = generation, t.cells.Population(); t.changes {
		t.last[replay.Births], t.last[replay.Deaths] = t.Rule.Births(before, t.cells).Population(), t.Rule.Deaths(before, t.cells).Population()
	}
	return t.last, t.cells, nil
}

// chronicle returns the figures of the generations that a plot draws. A plot of one generation shows how it came about.
func (s *subject) chronicle(ctx context.Context) (history []replay.Tally, err error) {
	const mostPlotted = 2048
	t, first, last := s.newTallier(), s.plan.Clock.From, s.plan.Clock.To
	if first.Cmp(last) == 0 {
		first = new(big.Int)
	}
	span := bigint.Sub(last, first)
	history = make([]replay.Tally, bigint.Min(span, bigint.Of(mostPlotted)).Int64()+1)
	for i := 0; i < len(history) && err == nil; i++ {
		s.plan.options.progress("counting", i, len(history))
		history[i], _, err = t.at(ctx, bigint.Add(first, bigint.Div(bigint.Mul(span, bigint.Of(i)), bigint.Of(max(len(history)-1, 1)))))
	}
	return history, err
}
