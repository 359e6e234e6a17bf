package main

import (
	"fmt"
	"time"
)

const (
	// longWork is what deserves a warning, and firstGuess how long a pace is watched before it is believed.
	longWork, firstGuess = 10 * time.Minute, 5 * time.Second
)

// forecast knows when each stage of some work began.
type forecast map[string]time.Time

// note records the share of a stage that is done at some time. It returns a warning if the stage will take long, or else "".
func (f forecast) note(stage string, done float64, now time.Time) string {
	if _, started := f[stage]; !started || done == 0 {
		f[stage] = now
	}
	elapsed := now.Sub(f[stage])
	if elapsed < firstGuess || elapsed.Seconds()/done <= longWork.Seconds() {
		return ""
	}
	return fmt.Sprintf("at this pace, %s will take %s; Ctrl-C stops it safely", stage, roughly(elapsed.Seconds()/done))
}

func roughly(seconds float64) string {
	const hour, day = 3600, 24 * 3600
	switch {
	case seconds > 365*day:
		return "more than a year"
	case seconds > 2*day:
		return fmt.Sprintf("about %.0f days", seconds/day)
	case seconds > 2*hour:
		return fmt.Sprintf("about %.0f hours", seconds/hour)
	}
	return fmt.Sprintf("about %.0f minutes", seconds/60)
}
