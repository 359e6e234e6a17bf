package timeline_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/timeline"
)

type clock = timeline.Clock

// newClock returns a clock of generations 10 to 13, with a generation, a frame and a beat each second,
// after a change.
func newClock(change func(*clock)) *clock {
	c := &clock{
		From:  big.NewInt(10),
		To:    big.NewInt(13),
		Speed: big.NewRat(1, 1),
		FPS:   big.NewRat(1, 1),
		Tempo: big.NewRat(60, 1),
	}
	change(c)
	c.Wind()
	return c
}

func forward(*clock)   {}
func reverse(c *clock) { c.Direction = timeline.Reverse }
func bounce(c *clock)  { c.Direction = timeline.Bounce }

func pauseAtEleven(c *clock) {
	c.Pauses = []timeline.Pause{{Generation: big.NewInt(11), Seconds: big.NewRat(2, 1)}}
}

func restartAfterThree(c *clock) {
	c.Restart = big.NewRat(3, 1)
	c.Length = big.NewRat(7, 1)
}

func both(first, second func(*clock)) func(*clock) {
	return func(c *clock) {
		first(c)
		second(c)
	}
}

func TestEachFrameShowsItsGeneration(t *testing.T) {
	tests := []struct {
		name   string
		change func(*clock)
		want   string
	}{
		{"forward", forward, "[10 11 12 13]"},
		{"reverse", reverse, "[13 12 11 10]"},
		{"bounce", bounce, "[10 11 12 13 12 11]"},
		{"a pause", pauseAtEleven, "[10 11 11 11 12 13]"},
		{"a pause in reverse", both(reverse, pauseAtEleven), "[13 12 11 11 11 10]"},
		{"a pause each way", both(bounce, pauseAtEleven), "[10 11 11 11 12 13 12 11 11 11]"},
		{"a restart", restartAfterThree, "[10 11 12 10 11 12 10]"},
		{"a short last frame", func(c *clock) { c.Speed = big.NewRat(3, 1) }, "[10 13]"},
	}
	for _, tt := range tests {
		c := newClock(tt.change)
		var shown []int64
		for frame := range int(c.Frames().Int64()) {
			shown = append(shown, c.Frame(frame).Generation.Int64())
		}
		if got := fmt.Sprint(shown); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestATweenGoesTheWayThatThePiecePlays(t *testing.T) {
	for want, change := range map[string]func(*clock){
		"11 12 0.25": forward,
		"12 11 0.25": reverse,
		"11 12 0":    pauseAtEleven,
	} {
		now := newClock(change).At(big.NewRat(5, 4))
		if got := fmt.Sprint(now.Generation, now.Next, now.Blend); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// After the share s of a piece of n generations, (n + 1)^s − 1 have passed.
func TestAnExponentialPaceMultipliesTheGenerations(t *testing.T) {
	c := newClock(func(c *clock) {
		c.From = big.NewInt(0)
		c.To = big.NewInt(98)
		c.Exponential = true
	})
	// 100^(1/3) is 4.64 and 100^(2/3) is 21.54. The last frame shows the end.
	for frame, want := range map[int]int64{0: 0, 33: 3, 66: 20, 98: 98} {
		if got := c.Frame(frame).Generation.Int64(); got != want {
			t.Errorf("frame %d shows generation %d, want %d", frame, got, want)
		}
	}
	if got := c.ProgressOf(big.NewInt(9)).FloatString(4); got != "49.5000" {
		t.Errorf("generation 9 begins at %s, want half of 99", got)
	}
}

func TestStepsOfTheMusicFollowTheClock(t *testing.T) {
	tests := []struct {
		name   string
		change func(*clock)
		want   string // for each step, number:start-end, and < if it goes backward
	}{
		{"forward", forward, "0:0-1 1:1-2 2:2-3 3:3-4"},
		{"bounce", bounce, "0:0-1 1:1-2 2:2-3 3:3-4 4:4-5< 5:5-6<"},
		{"a pause", pauseAtEleven, "0:0-1 1:1-2 2:4-5 3:5-6"},
		{"a restart", restartAfterThree, "0:0-1 1:1-2 2:2-3 0:3-4 1:4-5 2:5-6 0:6-7"},
		{"swing", func(c *clock) { c.Swing = big.NewRat(2, 3) }, "0:0-4/3 1:4/3-2 2:2-10/3 3:10/3-4"},
		{"a given length", func(c *clock) { c.StepBeats = big.NewRat(2, 1) }, "0:0-2 1:2-4"},
		{"very short generations", func(c *clock) { c.Speed = big.NewRat(10, 1) }, "0:0-1/4 1:1/4-1/2"},
	}
	for _, tt := range tests {
		c := newClock(tt.change)
		var steps []string
		for i := range int(c.Grid().Steps().Int64()) {
			step := c.Grid().Step(i)
			text := fmt.Sprintf("%d:%s-%s", step.Number, step.Start.RatString(), step.End.RatString())
			if step.Backward {
				text += "<"
			}
			steps = append(steps, text)
		}
		if got := strings.Join(steps, " "); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}
