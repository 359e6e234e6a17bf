package run

import (
	"context"
	"sync"
)

// inOrder works on some items with so many goroutines, and takes the results one at a time, in order. Only a few are
// held at once. After a failure no more are started, and those that were are still taken. It returns the first failure.
func inOrder[T any](
	ctx context.Context, items []int, workers int, work func(item int) (T, error), take func(item int, result T) error,
) (failure error) {
	type outcome struct {
		result T
		err    error
	}
	var running sync.WaitGroup
	defer running.Wait()
	free := make(chan struct{}, workers)
	outcomes := make([]chan outcome, len(items))
	started := 0
	for next := 0; next < len(items) && (failure == nil || next < started); next++ {
		for ; started < min(next+2*workers-1, len(items)) && failure == nil; started++ {
			item, done := items[started], make(chan outcome, 1)
			outcomes[started] = done
			running.Go(func() {
				free <- struct{}{}
				defer func() { <-free }()
				result, err := work(item)
				done <- outcome{result, err}
			})
		}
		o := <-outcomes[next]
		outcomes[next] = nil
		if o.err == nil {
			o.err = take(items[next], o.result)
		}
		if failure == nil {
			failure = o.err
		}
		if failure == nil {
			failure = context.Cause(ctx)
		}
	}
	return failure
}
