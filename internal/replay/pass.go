package replay

import (
	"cmp"
	"context"
	"math/big"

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

// request is a generation that a listener is waiting for.
type request struct {
	evolution  *evolution
	generation *big.Int
}

func (r request) goesBack() bool { return r.evolution.hasPassed(r.generation) }

func pass(ctx context.Context, evolutions []*evolution, listeners []Listener) error {
	var tasks []task[request]
	for _, listen := range listeners {
		tasks = append(tasks, func(ask asker[request]) error { return listen(ctx, cursorsThatAsk(evolutions, ask)) })
	}
	serve := func(r request) (life.Snapshot, error) { return r.evolution.at(ctx, r.generation) }
	return takeTurns(tasks, byPriority, serve)
}

// cursorsThatAsk returns one for each evolution, which asks for a generation instead of going to it.
func cursorsThatAsk(evolutions []*evolution, ask asker[request]) (cursors []*Cursor) {
	for _, e := range evolutions {
		cursor := e.newCursor()
		cursor.fetch = func(_ context.Context, generation *big.Int) (life.Snapshot, error) {
			return ask(request{e, generation})
		}
		cursors = append(cursors, cursor)
	}
	return cursors
}

// byPriority puts first, within the earliest turn, the nearest request ahead or else the nearest behind, which keeps
// together the listeners that play backward.
func byPriority(a, b request) int {
	if turn := cmp.Compare(a.evolution.source.Turn, b.evolution.source.Turn); turn != 0 {
		return turn
	}
	order := a.generation.Cmp(b.generation)
	switch aBack, bBack := a.goesBack(), b.goesBack(); {
	case aBack && bBack:
		return -order
	case aBack:
		return 1
	case bBack:
		return -1
	}
	return order
}
