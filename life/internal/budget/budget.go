// Package budget ends a search after a fixed amount of work, as a timeout would after a time. Work is
// counted, never timed, so the search ends at the same place on every machine.
//
// A [Cost] is scaled to be about a nanosecond on one core of the EPYC in docs/performance.md.
package budget

import (
	"context"
	"errors"
)

// Cost is an amount of work.
type Cost float64

// Second is about a second of work.
const Second Cost = 1e9

// ErrSpent is the cause of a context whose budget has run out.
var ErrSpent = errors.New("the budget of work is spent")

// Budget counts work against a limit. Only one goroutine may charge it.
type Budget struct {
	limit  Cost
	spent  Cost
	cancel context.CancelCauseFunc
}

type contextKey struct{}

// New returns a budget, and a context that is cancelled once more than limit is charged to it.
// Call [Budget.Release] when the search is over.
func New(ctx context.Context, limit Cost) (context.Context, *Budget) {
	ctx, cancel := context.WithCancelCause(ctx)
	b := &Budget{limit: limit, cancel: cancel}
	return context.WithValue(ctx, contextKey{}, b), b
}

// Charge counts work against the budget of a context, if it has one.
func Charge(ctx context.Context, cost Cost) {
	b, ok := ctx.Value(contextKey{}).(*Budget)
	if !ok {
		return
	}
	b.spent += cost
	if b.spent > b.limit {
		b.cancel(ErrSpent)
	}
}

// Counted reports whether a context has a budget. Work under one must cost the same every time.
func Counted(ctx context.Context) bool { return ctx.Value(contextKey{}) != nil }

// Share returns how much of the budget is spent, from 0 to 1.
func (b *Budget) Share() float64 { return min(float64(b.spent/b.limit), 1) }

// Release frees the budget's context.
func (b *Budget) Release() { b.cancel(nil) }
