package plan

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// A chain is shots that continue one another. Each has the whole run so far as its source, so its ages need nothing
// from the shot before but generations.

// firstGeneration returns the shot's, before any loop moves it.
func (p *planner) firstGeneration() *big.Int {
	if p.before == nil || p.shot.Time.StatesFrom {
		return p.shot.Time.From
	}
	return bigint.Plus(p.before.clock.To, 1)
}

// forerunner returns the one that a layer of a panel continues.
func (p *planner) forerunner(panel, position int) *layer {
	layers := p.before.panels[scene.Forerunner(panel, len(p.before.panels))].layers
	return layers[scene.Forerunner(position, len(layers))]
}

// continuedBy returns the source that is the run up to some generation, and then takes another's rule and pastes.
func (r *run) continuedBy(next replay.Source, generation *big.Int) replay.Source {
	return r.runIn(r.loopRunIn).Then(generation, next)
}

// takeOver checks that the shot can carry on the runs of the one before, and gives its own a shortcut to where it
// starts, so that a long chain costs no more than its length.
func (p *planner) takeOver(ctx context.Context) error {
	first := p.firstGeneration()
	blame := p.shot.Places.Continue
	if last := p.before.clock.To; first.Cmp(last) < 0 {
		err := mistake.Newf("the shot starts at generation %v, and the one before ends at %v", first, last)
		return mistake.At(blame, err.Try("remove its time.from, or remove continue"))
	}
	for i, n := range p.panels {
		for _, r := range n.runs {
			layer := slices.IndexFunc(n.layers, func(l *layer) bool { return l.run == r })
			err := p.checkRuleChange(ctx, p.forerunner(i, layer).run, r)
			if mistake.Is(err) {
				return mistake.At(blame, err)
			}
			if err == nil && !p.hasty {
				lead := max(n.reach(), musicLead) + 1
				r.survey.source, err = r.survey.source.WithShortcut(ctx, bigint.Plus(first, -lead), p.options.Engine)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// warnOfJump says so if a shot does not start where the one that it continues ends.
func (p *planner) warnOfJump() {
	const advice = "; to rewind, repeat a shot without continue, and with time.direction: reverse"
	switch before := p.before.clock; {
	case p.clock.Direction == timeline.Reverse:
		p.warn(fmt.Sprintf("it jumps ahead to generation %v, to play backward from there", p.clock.To) + advice)
	case before.Direction != timeline.Forward:
		p.warn(fmt.Sprintf("it jumps to generation %v, since the shot before ends near its own start", p.clock.From))
	}
}

// checkRuleChange refuses a run that cannot start from the cells of the one that it continues.
func (p *planner) checkRuleChange(ctx context.Context, before, r *run) error {
	first := p.firstGeneration()
	rule := r.rule()
	restarts := len(r.survey.source.Pastes) > len(before.survey.source.Pastes)
	if restarts && first.Bit(0) == 1 && (rule.Alternates() || before.rule().Alternates()) {
		const format = "under a rule with B0, cells and rules can change only at an even generation, not at %v"
		return mistake.Newf(format, first).Try("make the shot before one generation longer")
	}
	if rule.States() >= before.rule().States() && rule.World() == before.rule().World() {
		return nil
	}
	cells, err := replay.NewCursor(before.survey.source, p.options.Engine).At(ctx, first)
	if err != nil {
		return err
	}
	if err := rule.Check(cells); err != nil {
		return mistake.Newf("the cells of the shot before cannot go on here: %s", mistake.From(err).What).
			Try("keep to a rule and a world that hold them, or start afresh without continue")
	}
	return nil
}

// joinChains lets the shots of each chain share their long exposures and, as far as they can, their framing.
func (pp *piecePlanner) joinChains(context.Context) error {
	for _, chain := range chainsOf(pp.all) {
		if len(chain) == 1 {
			continue
		}
		span := &replay.Span{First: chain[0].clock.From, Last: chain[len(chain)-1].clock.To}
		for _, p := range chain {
			p.chain = span
		}
		for _, framed := range split(chain, (*planner).startsFraming) {
			frameAsOne(framed)
		}
	}
	return nil
}

// chainsOf cuts some shots before each that continues none.
func chainsOf(shots []*planner) [][]*planner {
	return split(shots, func(p *planner) bool { return p.before == nil })
}

// split cuts some shots before each, but the first, that passes a test.
func split(shots []*planner, starts func(*planner) bool) (groups [][]*planner) {
	for i, p := range shots {
		if i == 0 || starts(p) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], p)
	}
	return groups
}

// startsFraming reports whether a shot cannot be framed as one with the shot that it continues.
func (p *planner) startsFraming() bool {
	sameRuns := func(a, b *panel) bool { return len(a.runs) == len(b.runs) }
	return p.shot.OwnCamera || p.before.shot.OwnCamera || !slices.EqualFunc(p.panels, p.before.panels, sameRuns)
}

// frameAsOne gives some shots one clock at an even pace to point their cameras by, and the last one's runs to look at.
func frameAsOne(shots []*planner) {
	if len(shots) == 1 {
		return
	}
	first := shots[0].clock
	last := shots[len(shots)-1]
	whole := &timeline.Clock{From: first.From, To: last.clock.To, FPS: first.FPS, Tempo: first.Tempo}
	whole.Start = first.Start
	seconds := bigint.Difference(bigint.Sum(last.clock.Start, last.clock.Duration()), first.Start)
	whole.Speed = bigint.Quotient(bigint.Rat(whole.Generations()), seconds)
	whole.Wind()
	var clocks []*timeline.Clock
	marked := make([]life.Rect, len(last.panels))
	for _, p := range shots {
		clocks = append(clocks, p.clock)
		for i, n := range p.panels {
			marked[i] = marked[i].Union(n.markedCells())
		}
	}
	for _, p := range shots {
		p.framed = whole
		p.framedAsOne = clocks
		for i, r := range p.runs {
			r.framing = last.runs[i].survey
		}
		for i, n := range p.panels {
			n.markedNearby = marked[i]
		}
	}
}

// byOwnClock returns a value that goes by the framed clock as one that goes by the shot's.
func byOwnClock[T any](p *planner, framed func(timeline.Instant) T) func(timeline.Instant) T {
	own, whole := p.clock, p.framed
	return func(at timeline.Instant) T { return framed(own.Within(whole, at)) }
}
