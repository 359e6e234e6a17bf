package timeline_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/lifereel/lifereel/internal/timeline"
)

func generationMoment(n int64) timeline.Moment { return timeline.Moment{Generation: big.NewInt(n)} }

func timeMoment(seconds int64) timeline.Moment {
	return timeline.Moment{Seconds: big.NewRat(seconds, 1)}
}

// pausedClock plays generations 0 to 3 at one a second, and stays at generation 2 for two seconds more.
func pausedClock() *timeline.Clock {
	one := big.NewRat(1, 1)
	c := &timeline.Clock{From: big.NewInt(0), To: big.NewInt(3), Speed: one, FPS: one, Tempo: big.NewRat(60, 1)}
	c.Pauses = []timeline.Pause{{Generation: big.NewInt(2), Seconds: big.NewRat(2, 1)}}
	c.Wind()
	return c
}

func TestACurveOfGenerationsWaitsInAPauseAndOneOfTimesDoesNot(t *testing.T) {
	c := pausedClock()
	for want, keys := range map[string][]timeline.Moment{
		"[0 0.25 0.5 0.5 0.5 0.75]": {generationMoment(0), generationMoment(4)},
		"[0 0 0.25 0.5 0.75 1]":     {generationMoment(1), timeMoment(5)},
	} {
		follow := c.Follow(&timeline.Curve{Keys: keys, Ease: timeline.Linear})
		var got []float64
		for frame := range 6 {
			reading := follow(c.Frame(frame))
			got = append(got, float64(reading.Value)+reading.Along)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestASpanIncludesAGenerationAtItsEndAndNotATime(t *testing.T) {
	c := pausedClock()
	for want, during := range map[string]timeline.During{
		".####.": {{From: generationMoment(1), To: generationMoment(2)}},
		".##...": {{From: timeMoment(1), To: timeMoment(3)}},
		"#...##": {{From: timeMoment(0), To: timeMoment(1)}, {From: timeMoment(4), To: generationMoment(3)}},
		"######": nil,
	} {
		got := ""
		for frame := range 6 {
			if during.Holds(c, c.Frame(frame)) {
				got += "#"
			} else {
				got += "."
			}
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAShotRunsOnPastItsEndUnlessItHoldsOneGeneration(t *testing.T) {
	running, held := pausedClock(), pausedClock()
	held.From = held.To
	held.Pauses = nil
	held.Wind()
	if got := fmt.Sprint(running.Frame(8).Generation, held.Frame(8).Generation); got != "6 3" {
		t.Errorf("frame 8 shows generations %s", got)
	}
}

func TestShotsShareOneRowOfFrames(t *testing.T) {
	shot := func() *timeline.Clock { // of a second and a half
		return &timeline.Clock{From: big.NewInt(0), To: big.NewInt(2), Speed: big.NewRat(2, 1), FPS: big.NewRat(1, 1)}
	}
	shots := timeline.NewShots(shot(), shot(), shot())
	var got []string
	for frame := range int(shots.Frames().Int64()) {
		i := shots.ShotAt(shots.FrameStart(frame))
		got = append(got, fmt.Sprint(i, ":", shots.Clocks[i].Frame(shots.FrameOf(i, frame)).Generation))
	}
	if fmt.Sprint(got) != "[0:0 0:2 1:1 2:0 2:2]" {
		t.Errorf("the frames show %v", got)
	}
}
