package analysis_test

import (
	"math/big"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/life/pattern"
)

// spent analyses a soup, and returns the last share of the effort that was reported.
func spent(t *testing.T, rule string, effort float64) (share float64) {
	soup := Must(pattern.Soup{Width: 64, Height: 64, Seed: 1, Density: big.NewRat(1, 2)}.Pattern())
	options := analysis.Options{Effort: effort}
	options.Progress = func(done float64) {
		if done < share {
			t.Errorf("progress went back from %v to %v", share, done)
		}
		share = done
	}
	fate := Must(analysis.Of(t.Context(), Must(life.ParseRule(rule)), soup.Seed(), options))
	if fate.Kind != analysis.Unknown {
		t.Errorf("a soup under %s is said to be %v", rule, fate)
	}
	return share
}

func TestAnExplosionIsGivenUpEarly(t *testing.T) {
	if share := spent(t, "Seeds", 32); share > 0.1 {
		t.Errorf("it took %v of the budget", share)
	}
}

func TestChaosIsWatchedUntilTheEffortIsSpent(t *testing.T) {
	if share := spent(t, "B34/S34:T64,64", 0.01); share < 0.98 {
		t.Errorf("it took only %v of the effort", share)
	}
}
