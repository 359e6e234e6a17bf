package replay

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/life"
)

// Branch returns another cursor of the same run, which reads through this one.
func (c *Cursor) Branch() *Cursor {
	return &Cursor{First: c.First, source: c.source, options: c.options, fetch: c.At}
}

// Graft makes a branch read through another cursor, whose run has the same cells as far as the branch has read.
func (c *Cursor) Graft(onto *Cursor) {
	c.source = onto.source
	c.fetch = onto.At
	c.recent = nil
}

// turn is one of the readers of [Together], paused at the generation that it wants.
type turn struct {
	fetch  func(context.Context, *big.Int) (life.Snapshot, error)
	wants  *big.Int
	answer life.Snapshot
	err    error // that the reader ended with
	resume func() (*big.Int, bool)
}

// Together calls read with the number of each of some cursors, which it may then use. The calls take turns, and the
// one that wants the earliest generation goes first, so branches of a cursor cost one evolution between them.
func Together(ctx context.Context, cursors []*Cursor, read func(i int) error) error {
	if len(cursors) == 1 {
		return read(0)
	}
	var turns []*turn
	for i, cursor := range cursors {
		t := &turn{fetch: cursor.fetch}
		resume, stop := iter.Pull(func(wait func(*big.Int) bool) {
			defer func() { cursor.fetch = t.fetch }()
			cursor.fetch = func(_ context.Context, generation *big.Int) (life.Snapshot, error) {
				if !wait(generation) {
					return life.Snapshot{}, errAbandoned
				}
				return t.answer, nil
			}
			t.err = read(i)
		})
		defer stop()
		t.resume = resume
		if t.proceed() {
			turns = append(turns, t)
		} else if t.err != nil {
			return t.err
		}
	}
	return takeTurns(ctx, turns)
}

func (t *turn) proceed() (waiting bool) {
	t.wants, waiting = t.resume()
	return waiting
}

func takeTurns(ctx context.Context, turns []*turn) (err error) {
	for len(turns) > 0 {
		t := slices.MinFunc(turns, func(a, b *turn) int { return a.wants.Cmp(b.wants) })
		if t.answer, err = t.fetch(ctx, t.wants); err != nil {
			return err
		}
		if t.proceed() {
			continue
		}
		if t.err != nil {
			return t.err
		}
		turns = slices.DeleteFunc(turns, func(other *turn) bool { return other == t })
	}
	return nil
}
