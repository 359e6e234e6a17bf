package replay

import (
	"context"
	"math/big"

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

// reading is a generation that a reader of [Together] is waiting for, and where its cursor gets generations from.
type reading struct {
	generation *big.Int
	fetch      func(context.Context, *big.Int) (life.Snapshot, error)
}

// Together calls read with the number of each of some cursors, which it may then use. The calls take turns, and the
// one that wants the earliest generation goes first, so branches of a cursor cost one evolution between them.
func Together(ctx context.Context, cursors []*Cursor, read func(i int) error) error {
	if len(cursors) == 1 {
		return read(0)
	}
	var tasks []task[reading]
	for i, cursor := range cursors {
		tasks = append(tasks, func(ask asker[reading]) error {
			fetch := cursor.fetch
			defer func() { cursor.fetch = fetch }()
			cursor.fetch = func(_ context.Context, generation *big.Int) (life.Snapshot, error) {
				return ask(reading{generation, fetch})
			}
			return read(i)
		})
	}
	earliest := func(a, b reading) int { return a.generation.Cmp(b.generation) }
	serve := func(r reading) (life.Snapshot, error) { return r.fetch(ctx, r.generation) }
	return takeTurns(tasks, earliest, serve)
}
