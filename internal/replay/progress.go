package replay

import (
	"context"
	"slices"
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
// still running is heard. The first is always heard, and so may speak from any goroutine.
func InTurn(progress Progress, reporters []Reporter) (listeners []Listener) {
	running := slices.Repeat([]bool{true}, len(reporters))
	for i, report := range reporters {
		own := func(stage string, done, total int) {
			if !slices.Contains(running[:i], true) {
				progress.Tell(stage, done, total)
			}
		}
		listeners = append(listeners, func(ctx context.Context, runs []*Cursor) error {
			defer func() { running[i] = false }()
			return report(ctx, runs, own)
		})
	}
	return listeners
}
