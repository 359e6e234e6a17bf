package lazyregexp_test

import (
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

func TestAnExpressionFindsItsGroups(t *testing.T) {
	got := lazyregexp.New(`(\d+)x(\d+)`).FindStringSubmatch("a 64x36 world")
	if !slices.Equal(got, []string{"64x36", "64", "36"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnExpressionIsNotCompiledUntilItIsUsed(t *testing.T) {
	unbalanced := lazyregexp.New(`(`)
	defer func() {
		if recover() == nil {
			t.Error("using an expression that is not valid did not panic")
		}
	}()
	unbalanced.MatchString("")
}
