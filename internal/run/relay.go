package run

import (
	"context"
	"sync"
)

// relay passes something from the worker that has one shot to the worker that has the next.
type relay[T any] struct{ channels sync.Map }

func (r *relay[T]) to(number int) chan T {
	channel, _ := r.channels.LoadOrStore(number, make(chan T, 1))
	return channel.(chan T)
}

// swap leaves a job's own value for the next, and waits for that of the job before. The first job gets the zero value.
func (r *relay[T]) swap(ctx context.Context, j *job, own T) (before T, err error) {
	if r.to(j.number + 1) <- own; j.number == 0 {
		return before, nil
	}
	select {
	case before = <-r.to(j.number):
		r.channels.Delete(j.number)
		return before, nil
	case <-ctx.Done():
		return before, context.Cause(ctx)
	}
}
