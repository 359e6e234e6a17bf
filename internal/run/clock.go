package run

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/render/encode"
)

const (
	defaultPerBeat = 4
	defaultSeconds = 20
	defaultFPS     = 25
	// musicLead is enough generations for the ages and the recent steps that notes depend on.
	musicLead = 256
	// longestLoop is the most seconds that a loop is repeated for, to make a whole number of frames.
	longestLoop = 60
)

// planClock settles what the scene left open.
func (p *Plan) planClock(ctx context.Context) error {
	t := p.Scene.Time
	p.Clock = &timeline.Clock{From: t.From, To: t.To, Speed: t.Speed, FPS: t.FPS, Tempo: t.Tempo, Direction: t.Direction, Exponential: t.Exponential,
		Swing: p.Scene.Music.Swing, StepBeats: p.Scene.Music.Step}
	c, open := p.Clock, t.To == nil && t.Until == "" && t.Length == nil && t.Restart == nil
	if open || t.Until != "" {
		if err := p.findEnd(ctx); err != nil {
			return err
		}
	}
	if c.To != nil && t.Length != nil {
		c.Speed = bigint.Quotient(bigint.Rat(c.Slots()), t.Length)
	}
	perBeat := bigint.Of(defaultPerBeat)
	if open && c.To != nil {
		perBeat = bigint.Max(perBeat, bigint.Ceil(bigint.Product(bigint.Ratio(c.Slots(), bigint.Of(defaultSeconds)), c.Beat())))
	}
	c.Speed = cmp.Or(c.Speed, bigint.Quotient(bigint.Rat(perBeat), c.Beat()))
	if c.To == nil {
		p.fill(cmp.Or(t.Length, big.NewRat(defaultSeconds, 1)))
	}
	if err := p.planRate(ctx); err != nil {
		return err
	}
	if periods := bigint.Product(c.Duration(), c.FPS).Denom(); p.loops && t.Length == nil && t.Direction != timeline.Bounce &&
		bigint.Product(c.Duration(), bigint.Rat(periods)).Cmp(big.NewRat(longestLoop, 1)) <= 0 {
		p.setGenerations(bigint.Mul(c.Generations(), periods))
	}
	if t.Restart != nil && t.Restart.Cmp(c.Duration()) < 0 {
		length := c.Duration()
		p.fill(t.Restart)
		c.Restart, c.Length = t.Restart, length
	} else if t.Restart != nil {
		p.options.warn("the piece ends before time.restart comes; give it a longer length")
	}
	if p.hasPages() { // a frame for each generation, in order
		*c = timeline.Clock{From: c.From, To: c.To, Speed: big.NewRat(1, 1), FPS: big.NewRat(1, 1), Tempo: c.Tempo}
	} else {
		p.placePauses()
	}
	p.warnOfClock()
	c.Wind()
	return nil
}

// fill takes as many generations as last some seconds, rounding up.
func (p *Plan) fill(seconds *big.Rat) {
	count := bigint.Ceil(bigint.Product(seconds, p.Clock.Speed))
	if p.Clock.Direction == timeline.Bounce {
		count = bigint.Shr(bigint.Plus(count, 3), 1)
	}
	p.setGenerations(count)
}

func (p *Plan) setGenerations(count *big.Int) {
	p.Clock.To = bigint.Plus(bigint.Add(p.Clock.From, count), -1)
}

func (p *Plan) placePauses() {
	c := p.Clock
	for _, pause := range p.Scene.Time.Pauses {
		if pause.Generation.Cmp(c.From) >= 0 && pause.Generation.Cmp(c.To) <= 0 {
			c.Pauses = append(c.Pauses, pause)
		} else if p.has(scene.Output.Animated) || p.has(scene.Output.Sound) {
			p.options.warn(fmt.Sprintf("the pause at generation %v never comes: the piece runs from %v to %v", pause.Generation, c.From, c.To))
		}
	}
}

func (p *Plan) warnOfClock() {
	for _, s := range p.subjects {
		if last := len(s.Pastes) - 1; last >= 0 && s.Pastes[last].Generation.Cmp(p.Clock.To) > 0 {
			p.options.warn(fmt.Sprintf("the layer at generation %v never comes: the piece ends at %v", s.Pastes[last].Generation, p.Clock.To))
		}
		if p.Scene.Time.Until == scene.Loop && s.accumulates() && p.has(scene.Output.Animated) {
			p.options.warn("a picture that gathers the whole run builds up, so its loop has a seam; direction: bounce hides that")
		}
	}
}

// planRate gives a frame to each generation, unless something happens between them.
func (p *Plan) planRate(ctx context.Context) error {
	c := p.Clock
	smooth := c.Exponential || c.Swing != nil || p.Scene.Has(overlay.Notes) || c.Speed.Cmp(big.NewRat(encode.MaxGIFRate, 1)) > 0
	for _, s := range p.subjects {
		if c.FPS != nil || smooth || !p.has(scene.Output.Picture) {
			break
		}
		moves, err := s.cameraMoves(ctx)
		if smooth = moves || s.Style.Tween; err != nil {
			return err
		}
	}
	if c.FPS == nil && smooth {
		c.FPS = big.NewRat(defaultFPS, 1)
	}
	c.FPS = bigint.Quotient(cmp.Or(c.FPS, c.Speed), bigint.Fraction(max(p.economy.frameStride, 1), 1))
	return nil
}

// findEnd sets the last generation from what the patterns do, if that gives one.
func (p *Plan) findEnd(ctx context.Context) error {
	until, effort := p.Scene.Time.Until, float64(plainEffort)
	if until != "" {
		effort = askedEffort
	}
	repeats, settled := true, p.Clock.From
	for _, s := range p.subjects {
		fate, err := s.analyse(ctx, effort)
		switch {
		case err != nil:
			return err
		case until != "" && fate.Kind == analysis.Unknown:
			return p.Scene.Blame(mistake.New("the pattern was not seen to settle or repeat", "it may grow for ever, or stay chaotic; give a generation, as in to: 1000"), "time.to")
		case until == scene.Settled && fate.Kind == analysis.Gun:
			return p.Scene.Blame(mistake.New("the pattern is a gun, which never settles", "write to: loop, or give a generation"), "time.to")
		case until == scene.Loop && fate.Kind == analysis.Dies:
			return p.Scene.Blame(mistake.Newf("the pattern dies at generation %d, so it has no loop", fate.SettlesAt).Try("write to: settled"), "time.to")
		}
		periodic := fate.Period > 0 && fate.RepeatsFrom == 0 && fate.Kind != analysis.Dies
		repeats = repeats && (periodic || fate.Kind == analysis.Gun && !s.needsEarlyGenerations())
		settled = bigint.Max(settled, bigint.Of(fate.SettlesAt))
	}
	endless := slices.ContainsFunc(p.subjects, func(s *subject) bool { return s.fate.Kind == analysis.Unknown || s.fate.Kind == analysis.Gun })
	switch {
	case until == scene.Loop, until == "" && repeats && !slices.ContainsFunc(p.subjects, func(s *subject) bool { return s.Style.Spacetime != nil }):
		p.planLoop()
	case until == scene.Settled, !endless && settled.Cmp(p.Clock.From) > 0:
		p.Clock.To = settled
	}
	return nil
}

// needsEarlyGenerations reports whether the scene names generations, or shows how the pattern grows. A gun's
// loop, which starts thousands of generations later, would leave that out.
func (s *subject) needsEarlyGenerations() bool {
	timed := func(o overlay.Overlay) bool { return o.First != nil || o.Kind == overlay.Plot }
	names := len(s.Pastes) > 0 || s.Time.Pauses != nil || s.Camera.Keys != nil || s.plan.Scene.Sheet.Generations != nil
	grows := s.Camera.Fit == scene.All || s.Camera.Fit.Moves() || s.accumulates()
	counts := s.plan.hasPages() || s.plan.has(func(o scene.Output) bool { return o.Format == scene.CSV })
	return names || grows || counts || slices.ContainsFunc(s.Overlays, timed)
}

// planLoop takes one period, from a time when ages and trails repeat too. A pattern that repeats from
// its seed is run in before generation 0. Any other starts whole periods later than the scene says.
func (p *Plan) planLoop() {
	period, earliest := bigint.Of(1), new(big.Int)
	for _, s := range p.subjects {
		own := bigint.Of(s.fate.Period)
		period = bigint.Div(bigint.Mul(period, own), new(big.Int).GCD(nil, nil, period, own))
		if s.fate.RepeatsFrom == 0 && s.fate.Kind != analysis.Gun {
			s.lead = max(int(s.history().Int64()), musicLead)/s.fate.Period + 1
			continue
		}
		ready := bigint.Plus(s.history(), s.fate.RepeatsFrom)
		if _, bounded := s.Rule.World().Bounds(); s.fate.DX == 0 && s.fate.DY == 0 && !bounded {
			// Ships must have left the view, or filled it with their stream.
			const slowestShip = 64 // generations to a cell
			seed := s.Seed.Bounds().Union(s.Camera.Region)
			ready = bigint.Add(ready, bigint.Mul(bigint.Plus(bigint.Max(seed.Width, seed.Height), s.fate.RepeatsFrom), bigint.Of(slowestShip)))
		}
		earliest = bigint.Max(earliest, ready)
	}
	if wait := bigint.Sub(earliest, p.Clock.From); wait.Sign() > 0 {
		p.Clock.From = bigint.Add(p.Clock.From, bigint.Mul(bigint.Ceil(bigint.Ratio(wait, period)), period))
	}
	p.loops = true
	p.setGenerations(period)
}
