package plan

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life/analysis"
)

// musicLead is enough generations for the ages and the recent steps that notes depend on.
const musicLead = 256

// findEnd sets the last generation from what the patterns do, if the scene leaves it to them and they give one.
// It reports whether that generation leads into the first.
func (p *planner) findEnd(ctx context.Context) (loops bool, err error) {
	until := p.shot.Time.Until
	if until == "" && !p.shot.Time.Open() {
		return false, nil
	}
	settled := p.clock.From
	for _, r := range p.runs {
		if err := p.analyseForEnd(ctx, r); err != nil {
			return false, err
		}
		settled = bigint.Max(settled, bigint.Of(r.survey.fate.SettlesAt))
	}
	// What goes by the clock needs more time than one period, which may be a fraction of a second.
	wantsTime := p.piece.HasShots || p.piece.LoopFade != nil || p.isTimed()
	if until == scene.Loop || until == "" && !wantsTime && !p.anyPanel(p.playsOnce) {
		p.planLoop()
		return true, nil
	}
	if until == scene.Settled || !slices.ContainsFunc(p.runs, neverSettles) && settled.Cmp(p.clock.From) > 0 {
		p.clock.To = settled
	}
	return false, nil
}

// analyseForEnd analyses a pattern, and refuses an end that it does not have.
func (p *planner) analyseForEnd(ctx context.Context, r *run) error {
	until := p.shot.Time.Until
	effort := float64(plainEffort)
	if until != "" {
		effort = askedEffort
	}
	fate, err := r.survey.analyse(ctx, effort)
	switch {
	case err != nil:
		return err
	case until != "" && fate.Kind == analysis.Unknown:
		err = mistake.New("the pattern was not seen to settle or repeat",
			"it may grow for ever, or stay chaotic; give a generation, as in to: 1000")
	case until == scene.Settled && fate.Kind == analysis.Gun:
		err = mistake.New("the pattern is a gun, which never settles", "write to: loop, or give a generation")
	case until == scene.Loop && fate.Kind == analysis.Dies:
		err = mistake.Newf("the pattern dies at generation %d, so it has no loop", fate.SettlesAt).
			Try("write to: settled")
	default:
		return nil
	}
	return mistake.At(p.shot.Time.Places.End, err)
}

func neverSettles(r *run) bool {
	return r.survey.fate.Kind == analysis.Unknown || r.survey.fate.Kind == analysis.Gun
}

// repeatsFromSeed reports whether a pattern is a still life, an oscillator or a ship, from generation 0 on.
func repeatsFromSeed(fate analysis.Result) bool {
	return fate.Period > 0 && fate.RepeatsFrom == 0 && fate.Kind != analysis.Gun && fate.Kind != analysis.Dies
}

// playsOnce reports whether a panel keeps a piece with no stated end from being a loop.
func (p *planner) playsOnce(n *panel) bool {
	return slices.ContainsFunc(n.runs, func(r *run) bool {
		if r.survey.fate.Kind == analysis.Gun {
			return p.needsEarlyGenerations(n, r)
		}
		return !repeatsFromSeed(r.survey.fate) || n.levels.Spacetime != nil
	})
}

// needsEarlyGenerations reports whether the scene names generations, or shows how the pattern grows. A gun's
// loop, which starts thousands of generations later, would leave that out.
func (p *planner) needsEarlyGenerations(n *panel, r *run) bool {
	timed := func(o scene.Overlay) bool { return o.During != nil || o.Kind == overlay.Plot }
	panelNames := len(r.survey.source.Pastes) > 0 || n.Camera.Keys != nil || slices.ContainsFunc(n.Overlays, timed)
	shotNames := p.shot.Time.Pauses != nil || p.shot.Sheet.Generations != nil
	grows := n.Camera.Fit == scene.All || n.Camera.Fit.Moves() || n.gathers()
	return panelNames || shotNames || grows || p.piece.Pages.Any() || p.has(output.Output.Tabular)
}

// planLoop takes one period, from a time when ages and trails repeat too. A pattern that repeats from
// its seed is run in before generation 0. Any other starts whole periods later than the scene says. A shot
// that continues another starts where it must.
func (p *planner) planLoop() {
	period, earliest := bigint.Of(1), new(big.Int)
	for _, panel := range p.panels {
		for _, r := range panel.runs {
			fate := r.survey.fate
			own := bigint.Of(fate.Period)
			period = bigint.Div(bigint.Mul(period, own), new(big.Int).GCD(nil, nil, period, own))
			switch {
			case p.before != nil:
			case repeatsFromSeed(fate):
				r.loopRunIn = max(panel.reach(), musicLead)/fate.Period + 1
			default:
				earliest = bigint.Max(earliest, panel.loopsFrom(r))
			}
		}
	}
	if wait := bigint.Sub(earliest, p.clock.From); wait.Sign() > 0 {
		periods := bigint.Ceil(bigint.Ratio(wait, period))
		p.clock.From = bigint.Add(p.clock.From, bigint.Mul(periods, period))
	}
	p.setGenerations(period)
}

// loopsFrom returns a generation from which the picture repeats.
func (n *panel) loopsFrom(r *run) *big.Int {
	const slowestShip = 64 // generations to a cell
	fate := r.survey.fate
	ready := bigint.Of(n.reach() + fate.RepeatsFrom)
	if moves(fate) || r.survey.bounded() {
		return ready
	}
	// Ships must have left the view, or filled it with their stream.
	seed := r.survey.source.Seed.Bounds().Union(n.Camera.Region)
	distance := bigint.Plus(bigint.Max(seed.Width, seed.Height), fate.RepeatsFrom)
	return bigint.Add(ready, bigint.Mul(distance, bigint.Of(slowestShip)))
}
