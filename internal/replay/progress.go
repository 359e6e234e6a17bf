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

// Lead shares out one Progress among listeners that run together, since a bar can show only one stage. The
// earliest listener that is still running is heard.
type Lead struct {
	Progress Progress
	running  []bool
}

// Join returns a listener that runs listen, giving it its share of the progress.
func (l *Lead) Join(listen func(context.Context, []*Cursor, Progress) error) Listener {
	own := len(l.running)
	l.running = append(l.running, true)
	progress := l.Progress // the first is always heard, and so may speak from any goroutine
	if own > 0 {
		progress = func(stage string, done, total int) {
			if !slices.Contains(l.running[:own], true) {
				l.Progress.Tell(stage, done, total)
			}
		}
	}
	return func(ctx context.Context, runs []*Cursor) error {
		defer func() { l.running[own] = false }()
		return listen(ctx, runs, progress)
	}
}
