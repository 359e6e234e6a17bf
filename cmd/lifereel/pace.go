package main

import (
	"math"
	"time"
)

// pace is how one stage of some work has gone so far.
type pace struct {
	stage   string
	start   time.Time
	bounded bool     // its share is of a budget of work, which growth cannot stretch
	uneven  bool     // its parts are separate works, so a slow one says nothing of the next
	skipped float64  // the share of the stage that was done before it was first heard of
	done    float64  // the share of the rest
	history []sample // further and further apart, so that it stays short
}

// sample is the share that was done some seconds after a stage began.
type sample struct{ seconds, done float64 }

// estimate is how long a stage has still to go.
type estimate struct {
	stage   string
	done    float64
	seconds float64 // at the present pace; 0 if there is no telling
	slowed  float64 // the seconds if it goes on slowing as it has; 0 if it is not slowing
	atMost  bool    // it may well end sooner
}

func (p *pace) record(done float64, now time.Time) {
	const leastSpacing = 1.1
	p.done = (done - p.skipped) / (1 - p.skipped)
	seconds := now.Sub(p.start).Seconds()
	if p.done <= 0 || seconds <= 0 {
		return
	}
	if len(p.history) == 0 || seconds > leastSpacing*p.history[len(p.history)-1].seconds {
		p.history = append(p.history, sample{seconds, p.done})
	}
}

// share returns how much of the whole stage is done.
func (p *pace) share() float64 { return p.skipped + p.done*(1-p.skipped) }

// lastBefore returns the latest sample by some second, or else the start.
func (p *pace) lastBefore(seconds float64) sample {
	var found sample
	for _, s := range p.history {
		if s.seconds <= seconds {
			found = s
		}
	}
	return found
}

// estimate allows for a pattern that grows. The time so far is taken to be a power of the share done: the first
// for a steady pattern, and up to the third for one that spreads in both directions at a steady speed.
func (p *pace) estimate(now time.Time) estimate {
	const leastPower, mostPower = 1.3, 3 // a power under the least is put down to noise
	e := estimate{stage: p.stage, done: p.share(), atMost: p.bounded}
	elapsed := now.Sub(p.start).Seconds()
	earlier := p.lastBefore(elapsed / 4)
	if p.bounded || p.uneven || p.done <= earlier.done {
		earlier = sample{}
	}
	if p.done <= 0 {
		return e
	}
	e.seconds = (1 - p.done) * (elapsed - earlier.seconds) / (p.done - earlier.done)
	if earlier.done == 0 {
		return e
	}
	power := math.Log(elapsed/earlier.seconds) / math.Log(p.done/earlier.done)
	if power >= leastPower {
		e.slowed = elapsed * (math.Pow(p.done, -min(power, mostPower)) - 1)
	}
	return e
}

// worst returns the most seconds that the stage may take.
func (e estimate) worst() float64 { return max(e.seconds, e.slowed) }
