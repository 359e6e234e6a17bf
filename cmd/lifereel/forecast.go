package main

import (
	"fmt"
	"time"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/web/site"
)

const (
	// firstReport is how long a command works before it says how long it will take.
	firstReport = 6 * time.Second
	// Each report then waits as long again as the command has worked, up to longestSilence.
	longestSilence = 5 * time.Minute
	// longWork is what deserves a warning, which --quiet does not hide.
	longWork = 10 * time.Minute
)

// The stages that can be under way at once, each within the one before.
const (
	wholeProject = iota
	ownStage
	leap // of many generations at once
	depths
)

// forecast follows the stages of a command, and decides when to say how long it will take.
type forecast struct {
	start      time.Time
	paces      [depths]*pace
	nextReport time.Duration
	warned     bool
}

func newForecast(now time.Time) *forecast { return &forecast{start: now, nextReport: firstReport} }

// note records the share of a stage that is done.
func (f *forecast) note(stage string, done float64, now time.Time) {
	const rounding = 1e-12
	depth := ownStage
	switch stage {
	case run.Variations, site.Scenes:
		depth = wholeProject
	case evolving:
		depth = leap
	}
	clear(f.paces[depth+1:])
	if done >= 1 {
		f.paces[depth] = nil
		return
	}
	if p := f.paces[depth]; p == nil || p.stage != stage || done < p.share()-rounding {
		f.paces[depth] = &pace{
			stage: stage, start: now, skipped: done, bounded: stage == replay.Analysing, uneven: depth == wholeProject,
		}
	}
	f.paces[depth].record(done, now)
}

// longest returns the estimate of the stage that has longest to go.
func (f *forecast) longest(now time.Time) estimate {
	longest := estimate{stage: "working"}
	for _, p := range f.paces {
		if p == nil {
			continue
		}
		if e := p.estimate(now); e.worst() >= longest.worst() {
			longest = e
		}
	}
	return longest
}

// warning returns one, the first time that the work is seen to be long, and otherwise "".
func (f *forecast) warning(now time.Time) string {
	e := f.longest(now)
	if f.warned || e.atMost || now.Sub(f.start) < firstReport || e.worst() < longWork.Seconds() || !f.trusts(e, now) {
		return ""
	}
	f.warned = true
	f.postpone(now)
	if e.slowed > 0 {
		const format = "at this pace, %s will take %s, but %s if it keeps slowing; " +
			"if the pattern is growing, bound the world or stop earlier; Ctrl-C stops it safely"
		return fmt.Sprintf(format, e.stage, roughly(e.seconds), roughly(e.slowed))
	}
	return fmt.Sprintf("at this pace, %s will take %s; Ctrl-C stops it safely", e.stage, roughly(e.seconds))
}

// trusts reports whether a stage has been watched for long enough to warn of it.
func (f *forecast) trusts(e estimate, now time.Time) bool {
	for _, p := range f.paces {
		if p != nil && p.stage == e.stage {
			return now.Sub(p.start) >= firstReport/2
		}
	}
	return false
}

// report returns a line for a log if one is due, and otherwise "".
func (f *forecast) report(now time.Time) string {
	elapsed := now.Sub(f.start)
	if elapsed < f.nextReport {
		return ""
	}
	f.postpone(now)
	e := f.longest(now)
	if e.seconds == 0 {
		return fmt.Sprintf("still %s after %v, with no telling yet how long; Ctrl-C stops it safely",
			e.stage, elapsed.Round(time.Second))
	}
	return fmt.Sprintf("%s: %d%% done, %s", e.stage, int(100*e.done), e.toGo())
}

func (f *forecast) postpone(now time.Time) {
	elapsed := now.Sub(f.start)
	f.nextReport = elapsed + min(elapsed, longestSilence)
}

func (e estimate) toGo() string {
	switch {
	case e.atMost:
		return "at most " + roughly(e.seconds) + " to go"
	case e.slowed > 0:
		return roughly(e.seconds) + " to go, or " + roughly(e.slowed) + " if it keeps slowing"
	}
	return roughly(e.seconds) + " to go"
}

func roughly(seconds float64) string {
	const minute, hour, day = 60, 3600, 24 * 3600
	switch {
	case seconds > 365*day:
		return "more than a year"
	case seconds > 2*day:
		return fmt.Sprintf("about %.0f days", seconds/day)
	case seconds > 2*hour:
		return fmt.Sprintf("about %.0f hours", seconds/hour)
	case seconds > 2*minute:
		return fmt.Sprintf("about %.0f minutes", seconds/minute)
	}
	return fmt.Sprintf("about %.0f s", max(seconds, 1))
}
