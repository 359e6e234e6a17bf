package scene

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/timeline"
)

// Time is a scene's clock as far as the scene states it. What it leaves open is nil.
type Time struct {
	From, To *big.Int
	// StatesFrom says that a shot gives From, which then holds even if it continues another.
	StatesFrom bool
	Until      Until    // stands in for To
	Speed      *big.Rat // generations a second
	Length     *big.Rat // seconds
	FPS        *big.Rat
	Tempo      *big.Rat

	Direction   timeline.Direction
	Exponential bool
	Pauses      []timeline.Pause
	Restart     *big.Rat // seconds
	Places      TimePlaces
}

// TimePlaces say what to blame for an end that never comes, for a piece that is too long, and for its frame rate.
type TimePlaces struct{ End, Length, Rate mistake.Place }

// Open reports whether the scene leaves its length to the pattern.
func (t Time) Open() bool { return t.To == nil && t.Until == "" && t.Length == nil && t.Restart == nil }

// Until is an end that depends on what the pattern does.
type Until string

// The ends that have names.
const (
	Settled Until = "settled"
	Loop    Until = "loop"
)

// end is the value of time.to.
type end struct {
	generation *big.Int
	until      Until
}

func parseEnd(text string) (end, error) {
	if word := Until(keyword(text)); word == Settled || word == Loop {
		return end{until: word}, nil
	}
	generation, err := units.Generation(text)
	near := suggest.Nearest(text, []string{string(Settled), string(Loop)})
	if err != nil && near != "" {
		err = mistake.From(err).Try("did you mean %q?", near)
	}
	return end{generation: generation}, err
}

type timeKeys struct {
	from, generation  setting[*big.Int]
	to                setting[end]
	speed             setting[units.Speed]
	length            setting[units.Duration]
	tempo, fps        setting[*big.Rat]
	direction         setting[timeline.Direction]
	exponential       setting[bool]
	pauses            setting[[]pauseKeys]
	restart, loopFade setting[units.Duration]
}

func (k *timeKeys) table() []key {
	direction := choice("direction", map[string]timeline.Direction{
		"forward": timeline.Forward, "reverse": timeline.Reverse, "bounce": timeline.Bounce,
	})
	pace := choice("pace", map[string]bool{"linear": false, "exponential": true})
	return []key{
		k.from.key("from", generation, "The first generation."),
		k.to.key("to", scalar(parseEnd), "The last generation; or settled, or loop."),
		k.generation.key("generation", generation, "One generation alone: the same as from and to."),
		k.speed.key("speed", scalar(units.ParseSpeed), "Generations a second, such as 25, or a beat, such as 4/beat."),
		k.length.key("length", period, "How long the piece lasts, such as 10s, 2min or 8 bars."),
		k.tempo.key("tempo", positive, "Beats a minute."),
		k.fps.key("fps", positive, "Frames a second."),
		k.direction.key("direction", direction, "bounce plays forward and then back."),
		k.exponential.key("pace", pace, "exponential starts slowly and keeps doubling."),
		k.pauses.key("pauses", atMost(1000, "pauses", listOf(section[pauseKeys]())),
			"Extra time for some generations."),
		k.restart.key("restart", period, "Goes back to the first generation this often, such as 2 bars."),
		k.loopFade.key("loop_fade", period,
			"Makes any piece loop: what would follow its end dissolves into its start over this long, such as 2s."),
	}
}

type pauseKeys struct {
	generation setting[*big.Int]
	length     setting[units.Duration]
}

func (k *pauseKeys) table() []key {
	return []key{
		required(k.generation.key("generation", generation, "The generation to stop at.")),
		required(k.length.key("for", period, "How long to stop for, such as 2s.")),
	}
}

func (c *checker) resolveTime(k timeKeys, pulse units.Pulse) Time {
	c.checkTimeConflicts(k)
	if only := k.generation; only.given() {
		k.from = only
		k.to = setting[end]{value: end{generation: only.value}, node: only.node, ok: only.ok}
	}
	t := Time{
		From:        k.from.or(new(big.Int)),
		To:          k.to.value.generation,
		Until:       k.to.value.until,
		FPS:         k.fps.value,
		Tempo:       pulse.Tempo,
		Direction:   k.direction.value,
		Exponential: k.exponential.value,
	}
	if k.speed.ok {
		t.Speed = k.speed.value.PerSecond(pulse)
	}
	if k.length.ok {
		t.Length = k.length.value.Seconds(pulse)
	}
	if k.restart.ok {
		t.Restart = k.restart.value.Seconds(pulse)
	}
	for _, pause := range k.pauses.or(nil) {
		seconds := pause.length.value.Seconds(pulse)
		t.Pauses = append(t.Pauses, timeline.Pause{Generation: pause.generation.value, Seconds: seconds})
	}
	if t.To != nil && t.To.Cmp(t.From) < 0 {
		c.fail(k.to.node, mistake.Newf("the piece ends at generation %v, before it starts at %v", t.To, t.From).
			Try("to counts from generation 0, so make it at least %v", t.From))
		t.To = t.From
	}
	return t
}

func (c *checker) checkTimeConflicts(k timeKeys) {
	endName := "to"
	if k.generation.given() {
		endName = "generation"
		if k.from.given() {
			c.conflict(k.generation.node, "time.from", "time.generation")
		}
		if k.to.given() {
			c.conflict(k.generation.node, "time.to", "time.generation")
		}
	}
	hasEnd := k.to.given() || k.generation.given()
	if hasEnd && k.speed.given() && k.length.given() {
		c.fail(k.length.node, mistake.New(endName+", speed and length are all given, but any two settle the third",
			"remove one of them"))
	}
}
