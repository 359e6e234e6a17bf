package plan

import (
	"fmt"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/timeline"
)

// unseen collects what the scene gives and a shot never comes to, such as a pause. Shots share such things, so one is
// worth a warning only if no shot comes to it.
type unseen struct {
	missed []missed
	seen   map[any]bool
}

type missed struct {
	thing any
	warn  func()
}

// comesTo notes whether the shot comes to a thing, which must be comparable, and what to say if no shot does.
func (p *planner) comesTo(thing any, comes bool, warning string) {
	u := &p.unseen
	if u.seen == nil {
		u.seen = map[any]bool{}
	}
	if comes {
		u.seen[thing] = true
		return
	}
	u.missed = slices.DeleteFunc(u.missed, func(m missed) bool { return m.thing == thing })
	u.missed = append(u.missed, missed{thing, func() { p.warn(warning) }})
}

// comesToKeys notes whether a value that goes through some keys ever changes in the shot.
func (p *planner) comesToKeys(of string, keys []timeline.Moment, written mistake.Place) {
	if len(keys) < 2 || !p.playsInTime() {
		return
	}
	if written.Line > 0 {
		of += fmt.Sprint(" on line ", written.Line)
	}
	c := p.clock
	for _, key := range keys {
		if seconds := c.TimeOf(key); seconds.Sign() >= 0 && seconds.Cmp(c.Duration()) <= 0 {
			p.keyTimes = append(p.keyTimes, bigint.Float(seconds))
		}
	}
	const format = "the keys of %s change nothing, since they lie outside generations %v to %v, which take %s s"
	warning := fmt.Sprintf(format, of, c.From, c.To, units.Decimal(c.Duration()))
	if p.piece.HasShots {
		warning += "; a time that is written in a shot counts from that shot's start"
	}
	p.comesTo(written, c.Meets(keys), warning)
}

func (r *request) warnOfUnseen() {
	for _, m := range r.unseen.missed {
		if !r.unseen.seen[m.thing] {
			m.warn()
		}
	}
}
