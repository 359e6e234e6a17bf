package output

import (
	"context"
	"sync"
)

// handover passes something from the goroutine that has one picture to the goroutine that has the next.
type handover[T any] struct{ channels sync.Map }

func (h *handover[T]) to(number int) chan T {
	channel, _ := h.channels.LoadOrStore(number, make(chan T, 1))
	return channel.(chan T)
}

// swap leaves a picture's own value for the next, and waits for that of the one before. The first gets the zero value.
func (h *handover[T]) swap(ctx context.Context, number int, own T) (before T, err error) {
	h.to(number + 1) <- own
	if number == 0 {
		return before, nil
	}
	select {
	case before = <-h.to(number):
		h.channels.Delete(number)
		return before, nil
	case <-ctx.Done():
		return before, context.Cause(ctx)
	}
}
