package scene

import (
	"cmp"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/internal/units"
	"github.com/lifereel/lifereel/render/encode"
)

// Time is a scene's clock as far as the scene states it. What it leaves open is nil.
type Time struct {
	From, To *big.Int
	speed    *big.Rat // generations a second
	length   *big.Rat // seconds
	fps      *big.Rat
	tempo    *big.Rat
}

type timeKeys struct {
	from, to, generation setting[*big.Int]
	speed                setting[units.Speed]
	length               setting[units.Duration]
	tempo, fps           setting[*big.Rat]
}

func (k *timeKeys) fields() []field {
	return []field{
		k.from.field("from", generation, "The first generation."),
		k.to.field("to", generation, "The last generation."),
		k.generation.field("generation", generation, "One generation alone: the same as from and to."),
		k.speed.field("speed", scalar(units.ParseSpeed), "Generations a second, such as 25, or a beat, such as 4/beat."),
		k.length.field("length", scalar(units.ParseDuration), "How long the piece lasts, such as 10s, 2min or 8 bars."),
		k.tempo.field("tempo", positive, "Beats a minute."),
		k.fps.field("fps", positive, "Frames a second."),
	}
}

const (
	defaultTempo   = 120
	defaultPerBeat = 4
	defaultSeconds = 20
	defaultFPS     = 25
)

func (c *checker) resolveTime(k timeKeys, beatsPerBar int) Time {
	if k.generation.given() {
		if k.from.given() {
			c.conflict(k.from.node, k.generation.node, "time.from", "time.generation")
		}
		if k.to.given() {
			c.conflict(k.to.node, k.generation.node, "time.to", "time.generation")
		}
		k.from, k.to = k.generation, k.generation
	}
	t := Time{From: k.from.or(new(big.Int)), To: k.to.value, fps: k.fps.value, tempo: k.tempo.or(big.NewRat(defaultTempo, 1))}
	pulse := units.Pulse{Tempo: t.tempo, BeatsPerBar: beatsPerBar}
	if k.speed.ok {
		t.speed = k.speed.value.PerSecond(pulse)
	}
	if k.length.ok {
		t.length = k.length.value.Seconds(pulse)
	}
	if k.to.given() && k.speed.given() && k.length.given() {
		c.fail(k.length.node, mistake.New("to, speed and length are all given, but any two settle the third", "remove one of them"))
	}
	if k.to.ok && t.To.Cmp(t.From) < 0 {
		c.fail(k.to.node, mistake.Newf("the piece ends at generation %v, before it starts at %v", t.To, t.From).
			Try("to counts from generation 0, so make it at least %v", t.From))
		t.To = t.From
	}
	return t
}

// Clock settles what the scene left open.
func (t Time) Clock() timeline.Clock {
	c := timeline.Clock{From: t.From, To: t.To, Speed: t.speed, FPS: t.fps, Tempo: t.tempo}
	if c.To != nil && t.length != nil {
		c.Speed = bigint.Quotient(bigint.Rat(c.Generations()), t.length)
	}
	c.Speed = cmp.Or(c.Speed, bigint.Quotient(big.NewRat(defaultPerBeat, 1), c.Beat()))
	if c.To == nil {
		generations := bigint.Ceil(bigint.Product(cmp.Or(t.length, big.NewRat(defaultSeconds, 1)), c.Speed))
		c.To = bigint.Plus(bigint.Add(c.From, generations), -1)
	}
	if c.FPS == nil {
		if c.FPS = c.Speed; c.Speed.Cmp(big.NewRat(encode.MaxGIFRate, 1)) > 0 {
			c.FPS = big.NewRat(defaultFPS, 1)
		}
	}
	return c
}
