package plan

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/render/encode"
)

const (
	defaultPerBeat = 4
	defaultSeconds = 20
	defaultFPS     = 25
	// longestLoop is the most seconds that a loop is repeated for, to make a whole number of frames.
	longestLoop = 60
)

// planClock settles what the time of a shot leaves open, given the seconds before it.
func (p *planner) planClock(ctx context.Context, start *big.Rat) error {
	t := p.shot.Time
	if p.before != nil {
		if err := p.takeOver(ctx); err != nil {
			return err
		}
	}
	p.clock = p.newClock(start)
	p.framed = p.clock
	if t.To != nil && t.To.Cmp(p.clock.From) < 0 {
		err := mistake.Newf("the shot ends at generation %v, before it starts at %v", t.To, p.clock.From)
		return mistake.At(t.Places.End, err.Try("to counts from generation 0; raise it, or give a length instead"))
	}
	loops, err := p.findEnd(ctx)
	if err != nil {
		return err
	}
	p.planSpeed()
	if p.clock.To == nil {
		p.fill(cmp.Or(t.Length, big.NewRat(defaultSeconds, 1)))
	}
	if err := p.planRate(ctx); err != nil {
		return err
	}
	if loops && t.Length == nil && t.Direction != timeline.Bounce && !p.piece.HasShots {
		p.repeatToFourBars()
		p.repeatToWholeFrames()
	}
	p.planRestart()
	if p.piece.Pages.Generations && !p.piece.HasShots && !p.isTimed() { // only the order of generations matters
		one := big.NewRat(1, 1)
		*p.clock = timeline.Clock{From: p.clock.From, To: p.clock.To, Speed: one, FPS: one, Tempo: t.Tempo}
		p.clock.Start = start
	} else {
		p.placePauses()
	}
	p.warnOfClock()
	p.clock.Wind()
	if (p.piece.HasShots || p.piece.Audio != nil) && t.Length != nil {
		p.cutToLength(t.Length)
	}
	return nil
}

// newClock returns as much of the shot's as the scene states.
func (p *planner) newClock(start *big.Rat) *timeline.Clock {
	t := p.shot.Time
	return &timeline.Clock{
		From:        p.firstGeneration(),
		Start:       start,
		To:          t.To,
		Speed:       t.Speed,
		FPS:         t.FPS,
		Tempo:       t.Tempo,
		Direction:   t.Direction,
		Exponential: t.Exponential,
		Swing:       p.shot.Music.Swing,
		StepBeats:   p.shot.Music.Step,
	}
}

// cutToLength makes a shot last just so long, apart from its pauses, even if that cuts its last generation short.
func (p *planner) cutToLength(length *big.Rat) {
	c := p.clock
	if c.Restart == nil {
		pauses := bigint.Difference(c.Duration(), bigint.Quotient(bigint.Rat(c.Slots()), c.Speed))
		length = bigint.Sum(length, pauses)
	}
	c.Length = length
}

func (p *planner) planSpeed() {
	c, t := p.clock, p.shot.Time
	if c.To != nil && t.Length != nil {
		c.Speed = bigint.Quotient(bigint.Rat(c.Slots()), t.Length)
	}
	perBeat := bigint.Of(defaultPerBeat)
	if t.Open() && c.To != nil {
		needed := bigint.Product(bigint.Ratio(c.Slots(), bigint.Of(defaultSeconds)), c.Beat())
		perBeat = bigint.Max(perBeat, bigint.Ceil(needed))
	}
	c.Speed = cmp.Or(c.Speed, bigint.Quotient(bigint.Rat(perBeat), c.Beat()))
}

// fill takes as many generations as last some seconds, rounding up.
func (p *planner) fill(seconds *big.Rat) {
	count := bigint.Ceil(bigint.Product(seconds, p.clock.Speed))
	if p.clock.Direction == timeline.Bounce {
		count = bigint.Shr(bigint.Plus(count, 3), 1)
	}
	p.setGenerations(count)
}

func (p *planner) setGenerations(count *big.Int) {
	p.clock.To = bigint.Plus(bigint.Add(p.clock.From, count), -1)
}

// planRate gives a frame to each generation, unless something happens between them.
func (p *planner) planRate(ctx context.Context) error {
	c := p.clock
	if c.FPS == nil {
		smooth, err := p.needsSmoothFrames(ctx)
		if err != nil {
			return err
		}
		c.FPS = c.Speed
		dissolves := p.shot.Fade != nil || p.piece.LoopFade != nil
		if smooth || (dissolves || p.isTimed()) && c.Speed.Cmp(big.NewRat(defaultFPS, 1)) < 0 {
			c.FPS = big.NewRat(defaultFPS, 1)
		}
	}
	c.FPS = p.reduced(c.FPS)
	return nil
}

// reduced returns a frame rate without the frames that a max_size gives up.
func (r *request) reduced(fps *big.Rat) *big.Rat {
	return bigint.Quotient(fps, bigint.Fraction(max(r.options.Reduction.FrameStride, 1), 1))
}

func (p *planner) needsSmoothFrames(ctx context.Context) (bool, error) {
	c := p.clock
	hasNotes := p.anyPanel(func(n *panel) bool { return n.Has(overlay.Notes) })
	if c.Exponential || c.Swing != nil || hasNotes || c.Speed.Cmp(big.NewRat(encode.MaxGIFRate, 1)) > 0 {
		return true, nil
	}
	if !p.has(output.Output.Drawn) {
		return false, nil
	}
	for _, panel := range p.panels {
		moves, err := p.cameraMoves(ctx, panel)
		if moves || slices.ContainsFunc(panel.layers, func(l *layer) bool { return l.tweens }) || err != nil {
			return true, err
		}
	}
	return false, nil
}

// repeatToFourBars gives a short loop time to make a phrase, if it is heard and its tracks are the default ones that
// ask for that. It ends on a bar line, unless that would more than double it.
func (p *planner) repeatToFourBars() {
	const bars = 4
	if !p.shot.Music.FillsFourBars || !p.has(output.Output.NeedsScore) && !p.shot.Music.Given {
		return
	}
	perBar := bigint.Quotient(p.bar(), p.clock.Duration())
	periods := bigint.Ceil(bigint.Scaled(perBar, bars))
	toBarLine := bigint.Mul(bigint.Ceil(bigint.Ratio(periods, perBar.Num())), perBar.Num())
	if toBarLine.Cmp(bigint.Shl(periods, 1)) <= 0 {
		periods = toBarLine
	}
	p.setGenerations(bigint.Mul(p.clock.Generations(), periods))
}

func (p *planner) repeatToWholeFrames() {
	c := p.clock
	periods := bigint.Product(c.Duration(), c.FPS).Denom()
	if bigint.Product(c.Duration(), bigint.Rat(periods)).Cmp(big.NewRat(longestLoop, 1)) <= 0 {
		p.setGenerations(bigint.Mul(c.Generations(), periods))
	}
}

func (p *planner) planRestart() {
	restart := p.shot.Time.Restart
	length := p.clock.Duration()
	switch {
	case restart == nil:
	case restart.Cmp(length) >= 0:
		p.warn("the piece ends before time.restart comes; give it a longer length")
	default:
		p.fill(restart)
		p.clock.Restart = restart
		p.clock.Length = length
	}
}

// pauseAt and pasteAt stand for those at a generation, in any shot.
type (
	pauseAt string
	pasteAt string
)

func (p *planner) reaches(pause timeline.Pause) bool {
	return pause.Generation.Cmp(p.clock.From) >= 0 && pause.Generation.Cmp(p.clock.To) <= 0
}

func (p *planner) pausesThatCome() (pauses []timeline.Pause) {
	for _, pause := range p.shot.Time.Pauses {
		if p.reaches(pause) {
			pauses = append(pauses, pause)
		}
	}
	return pauses
}

func (p *planner) placePauses() {
	c := p.clock
	c.Pauses = p.pausesThatCome()
	for _, pause := range p.shot.Time.Pauses {
		comes := p.reaches(pause)
		if p.has(output.Output.Animated) || p.has(output.Output.Musical) {
			const format = "the pause at generation %v never comes: the piece runs from %v to %v"
			p.comesTo(pauseAt(pause.Generation.String()), comes, fmt.Sprintf(format, pause.Generation, c.From, c.To))
		}
	}
}

func (p *planner) warnOfClock() {
	if p.before != nil && p.playsInTime() {
		p.warnOfJump()
	}
	for _, r := range p.runs {
		if pastes := r.survey.source.Pastes; len(pastes) > 0 {
			const format = "the seed's part at generation %v never comes: the piece ends at %v"
			last := pastes[len(pastes)-1].Generation
			p.comesTo(pasteAt(last.String()), last.Cmp(p.clock.To) <= 0, fmt.Sprintf(format, last, p.clock.To))
		}
	}
	hasSeam := p.shot.Time.Until == scene.Loop && p.anyPanel((*panel).gathers) && p.piece.LoopFade == nil
	if hasSeam && p.has(output.Output.Animated) {
		p.warn("a picture that gathers the whole run builds up, so its loop has a seam; direction: bounce hides that")
	}
}
