package replay

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/life"
)

// Listener reads what it wants of some runs. It has a cursor of its own for each.
type Listener func(ctx context.Context, runs []*Cursor) error

// Pass runs some listeners together, on one evolution of each source, and returns the first error.
//
// A listener that asks for a generation waits until no other wants an earlier one, so those that only go forward
// cost one run between them. One that goes back waits until all the others have finished or want to go back too.
// Listeners take turns: no two run at once.
func Pass(ctx context.Context, sources []Source, options life.Options, listeners ...Listener) error {
	var evolutions []*evolution
	for _, source := range sources {
		evolutions = append(evolutions, newEvolution(source, options))
	}
	return pass(ctx, evolutions, listeners)
}

// errAbandoned is what a waiting listener is told when another has failed.
var errAbandoned = errors.New("replay: the pass has ended")

// request is a generation that a listener is waiting for.
type request struct {
	evolution  *evolution
	generation *big.Int
}

func (r request) goesBack() bool { return r.evolution.hasPassed(r.generation) }

// task is a listener, paused at its latest request.
type task struct {
	request request
	answer  life.Snapshot
	err     error // that the listener ended with
	resume  func() (request, bool)
	stop    func()
}

func newTask(ctx context.Context, evolutions []*evolution, listen Listener) *task {
	t := &task{}
	t.resume, t.stop = iter.Pull(func(wait func(request) bool) {
		var cursors []*Cursor
		for _, e := range evolutions {
			cursor := e.newCursor()
			cursor.fetch = func(_ context.Context, generation *big.Int) (life.Snapshot, error) {
				if !wait(request{e, generation}) {
					return life.Snapshot{}, errAbandoned
				}
				return t.answer, nil
			}
			cursors = append(cursors, cursor)
		}
		t.err = listen(ctx, cursors)
	})
	return t
}

// proceed runs the listener until its next request, and returns false if it ends instead.
func (t *task) proceed() (waiting bool) {
	t.request, waiting = t.resume()
	return waiting
}

func pass(ctx context.Context, evolutions []*evolution, listeners []Listener) error {
	var waiting []*task
	for _, listen := range listeners {
		t := newTask(ctx, evolutions, listen)
		defer t.stop()
		if t.proceed() {
			waiting = append(waiting, t)
		} else if t.err != nil {
			return t.err
		}
	}
	for len(waiting) > 0 {
		t := slices.MinFunc(waiting, byPriority)
		var err error
		t.answer, err = t.request.evolution.at(ctx, t.request.generation)
		if err != nil {
			return err
		}
		if t.proceed() {
			continue
		}
		if t.err != nil {
			return t.err
		}
		waiting = slices.DeleteFunc(waiting, func(other *task) bool { return other == t })
	}
	return nil
}

// byPriority puts first, within the earliest turn, the nearest request ahead or else the nearest behind, which keeps
// together the listeners that play backward.
func byPriority(a, b *task) int {
	if turn := cmp.Compare(a.request.evolution.source.Turn, b.request.evolution.source.Turn); turn != 0 {
		return turn
	}
	order := a.request.generation.Cmp(b.request.generation)
	switch aBack, bBack := a.request.goesBack(), b.request.goesBack(); {
	case aBack && bBack:
		return -order
	case aBack:
		return 1
	case bBack:
		return -1
	}
	return order
}
