package budget_test

import (
	"context"
	"errors"
	"testing"

	"github.com/lifereel/lifereel/life/internal/budget"
)

func TestAContextEndsWhenItsBudgetIsPassed(t *testing.T) {
	ctx, b := budget.New(t.Context(), 100)
	defer b.Release()
	budget.Charge(ctx, 25)
	if b.Share() != 0.25 {
		t.Errorf("25 of 100 is a share of %v", b.Share())
	}
	budget.Charge(ctx, 75)
	if ctx.Err() != nil {
		t.Error("the context ended at its limit, not past it")
	}
	budget.Charge(ctx, 1)
	if cause := context.Cause(ctx); !errors.Is(cause, budget.ErrSpent) {
		t.Errorf("the cause is %v", cause)
	}
}
