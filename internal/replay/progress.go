package replay

import (
	"context"
	"sync/atomic"
)

// Progress hears how much of a stage of some work is done. It may be nil.
type Progress func(stage string, done, total int)

// Tell calls the function, if there is one.
func (p Progress) Tell(stage string, done, total int) {
	if p != nil {
		p(stage, done, total)
	}
}

// Reporter is a listener that tells how far it has got.
type Reporter func(ctx context.Context, runs []*Cursor, progress Progress) error

// InTurn returns listeners that share one Progress. A bar can show only one stage, so only the earliest that is
// still running is heard. They may speak from any goroutine.
func InTurn(progress Progress, reporters []Reporter) (listeners []Listener) {
	ended := make([]atomic.Bool, len(reporters))
	for i, report := range reporters {
		own := func(stage string, done, total int) {
			for earlier := range i {
				if !ended[earlier].Load() {
					return
				}
			}
			progress.Tell(stage, done, total)
		}
		listeners = append(listeners, func(ctx context.Context, runs []*Cursor) error {
			defer ended[i].Store(true)
			return report(ctx, runs, own)
		})
	}
	return listeners
}
