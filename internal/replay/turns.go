package replay

import (
	"errors"
	"iter"
	"slices"

	"github.com/lifereel/lifereel/life"
)

// asker pauses a task until a request of type R has been served.
type asker[R any] func(R) (life.Snapshot, error)

// task is some work that asks for cells as it goes.
type task[R any] func(ask asker[R]) error

// errAbandoned is what a waiting task is told when another has failed.
var errAbandoned = errors.New("replay: the pass has ended")

// pausedTask is one that has stopped at its latest request.
type pausedTask[R any] struct {
	request R
	answer  life.Snapshot
	err     error // that the task ended with
	resume  func() (R, bool)
	stop    func()
}

// pausedAtStart returns a task that has yet to run. The caller must stop it.
func pausedAtStart[R any](run task[R]) *pausedTask[R] {
	t := &pausedTask[R]{}
	t.resume, t.stop = iter.Pull(func(wait func(R) bool) {
		t.err = run(func(request R) (life.Snapshot, error) {
			if !wait(request) {
				return life.Snapshot{}, errAbandoned
			}
			return t.answer, nil
		})
	})
	return t
}

// proceed runs the task until its next request, and returns false if it ends instead.
func (t *pausedTask[R]) proceed() (waiting bool) {
	t.request, waiting = t.resume()
	return waiting
}

// takeTurns runs some tasks, no two at once, and returns the first error. Of the requests that they are waiting on, it
// always serves the first in some order.
func takeTurns[R any](tasks []task[R], order func(a, b R) int, serve func(R) (life.Snapshot, error)) error {
	var waiting []*pausedTask[R]
	for _, run := range tasks {
		t := pausedAtStart(run)
		defer t.stop()
		if t.proceed() {
			waiting = append(waiting, t)
		} else if t.err != nil {
			return t.err
		}
	}
	for len(waiting) > 0 {
		t := slices.MinFunc(waiting, func(a, b *pausedTask[R]) int { return order(a.request, b.request) })
		var err error
		t.answer, err = serve(t.request)
		if err != nil {
			return err
		}
		if t.proceed() {
			continue
		}
		if t.err != nil {
			return t.err
		}
		waiting = slices.DeleteFunc(waiting, func(other *pausedTask[R]) bool { return other == t })
	}
	return nil
}
