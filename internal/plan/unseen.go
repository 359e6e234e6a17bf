package plan

import "slices"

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

func (r *request) warnOfUnseen() {
	for _, m := range r.unseen.missed {
		if !r.unseen.seen[m.thing] {
			m.warn()
		}
	}
}
