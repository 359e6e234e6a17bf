package run

import (
	"cmp"
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/render/encode"
)

const (
	defaultPerBeat = 4
	defaultSeconds = 20
	defaultFPS     = 25
	// longestLoop is the most seconds that a loop is repeated for, to make a whole number of frames.
	longestLoop = 60

	// How hard the pattern is analysed: when the scene only might use the answer, and when it asks for it.
	plainEffort = 1
	askedEffort = 32
)

// analyse returns what the pattern does, as far as the given effort can tell.
func (p *Plan) analyse(ctx context.Context, effort float64) (analysis.Result, error) {
	var err error
	if effort > p.effort && (p.effort == 0 || p.fate.Kind == analysis.Unknown) {
		p.options.progress("analysing", 0, 1)
		p.effort = effort
		p.fate, err = analysis.Of(ctx, p.Scene.Rule, p.Scene.Seed, analysis.Options{Options: p.options.Options, Effort: effort})
	}
	return p.fate, err
}

// planClock settles what the scene left open.
func (p *Plan) planClock(ctx context.Context) error {
	t := p.Scene.Time
	p.Clock = timeline.Clock{From: t.From, To: t.To, Speed: t.Speed, FPS: t.FPS, Tempo: t.Tempo}
	c, open := &p.Clock, t.To == nil && t.Until == "" && t.Length == nil
	if open || t.Until != "" {
		if err := p.findEnd(ctx); err != nil {
			return err
		}
	}
	if c.To != nil && t.Length != nil {
		c.Speed = bigint.Quotient(bigint.Rat(c.Generations()), t.Length)
	}
	perBeat := bigint.Of(defaultPerBeat)
	if open && c.To != nil {
		perBeat = bigint.Max(perBeat, bigint.Ceil(bigint.Product(new(big.Rat).SetFrac(c.Generations(), bigint.Of(defaultSeconds)), c.Beat())))
	}
	c.Speed = cmp.Or(c.Speed, bigint.Quotient(bigint.Rat(perBeat), c.Beat()))
	if c.To == nil {
		p.setGenerations(bigint.Ceil(bigint.Product(cmp.Or(t.Length, big.NewRat(defaultSeconds, 1)), c.Speed)))
	}
	if c.FPS == nil {
		if c.FPS = c.Speed; c.Speed.Cmp(big.NewRat(encode.MaxGIFRate, 1)) > 0 {
			c.FPS = big.NewRat(defaultFPS, 1)
		}
	}
	if periods := bigint.Product(c.Duration(), c.FPS).Denom(); p.Loops && t.Length == nil &&
		bigint.Product(c.Duration(), bigint.Rat(periods)).Cmp(big.NewRat(longestLoop, 1)) <= 0 {
		p.setGenerations(bigint.Mul(c.Generations(), periods))
	}
	return nil
}

func (p *Plan) setGenerations(count *big.Int) {
	p.Clock.To = bigint.Plus(bigint.Add(p.Clock.From, count), -1)
}

// findEnd sets the last generation from what the pattern does, if that gives one.
func (p *Plan) findEnd(ctx context.Context) error {
	until, effort := p.Scene.Time.Until, float64(plainEffort)
	if until != "" {
		effort = askedEffort
	}
	fate, err := p.analyse(ctx, effort)
	repeats, settlesAt := fate.Period > 0 && fate.RepeatsFrom == 0, bigint.Of(fate.SettlesAt)
	switch {
	case err != nil:
		return err
	case until != "" && fate.Kind == analysis.Unknown:
		return p.Scene.Blame(mistake.New("the pattern was not seen to settle or repeat", "it may grow for ever; give a generation, as in to: 1000"), "time.to")
	case until == scene.Settled && fate.Kind == analysis.Gun:
		return p.Scene.Blame(mistake.New("the pattern is a gun, which never settles", "write to: loop, or give a generation"), "time.to")
	case until == scene.Loop && fate.Kind == analysis.Dies:
		return p.Scene.Blame(mistake.Newf("the pattern dies at generation %d, so it has no loop", fate.SettlesAt).Try("write to: settled"), "time.to")
	case until == scene.Loop, until == "" && repeats && fate.Kind != analysis.Dies:
		p.planLoop(fate)
	case until == scene.Settled, fate.FinalPopulation != nil && settlesAt.Cmp(p.Clock.From) > 0:
		p.Clock.To = bigint.Max(settlesAt, p.Clock.From)
	}
	return nil
}

// planLoop takes one period, whole periods later than the scene's start, so that ages and trails repeat too.
func (p *Plan) planLoop(fate analysis.Result) {
	ramp, period := p.Scene.Style.Colors.Ramp(), bigint.Of(fate.Period)
	earliest := bigint.Of(fate.RepeatsFrom + ramp.Span + ramp.Trail)
	if _, bounded := p.Scene.Rule.World().Bounds(); fate.RepeatsFrom > 0 && fate.DX == 0 && fate.DY == 0 && !bounded {
		// Ships must have left the view, or filled it with their stream.
		const slowestShip = 64 // generations to a cell
		seed := p.Scene.Seed.Bounds().Union(p.Scene.Camera.Region)
		earliest = bigint.Add(earliest, bigint.Mul(bigint.Plus(bigint.Max(seed.Width, seed.Height), fate.RepeatsFrom), bigint.Of(slowestShip)))
	}
	if wait := bigint.Sub(earliest, p.Clock.From); wait.Sign() > 0 {
		p.Clock.From = bigint.Add(p.Clock.From, bigint.Mul(bigint.Ceil(new(big.Rat).SetFrac(wait, period)), period))
	}
	p.Loops = true
	p.setGenerations(period)
}
