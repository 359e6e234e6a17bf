package life_test

import (
	"math/big"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

func BenchmarkSoup(b *testing.B) {
	for _, bb := range []struct {
		name, rule  string
		side        int
		generations int64
	}{
		{"torus", "B3/S23:T2048,2048", 2048, 1000},
		{"plane", "B3/S23", 2048, 5000},
		{"isotropic", "B3/S2-i34q:T1024,1024", 1024, 1000},
		{"generations", "345/2/4:T1024,1024", 1024, 1000},
		{"life", "B3/S23:T1024,1024", 1024, 1000},
		{"colours", "QuadLife:T1024,1024", 1024, 1000},
		{"sums", "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 1024, 100},
	} {
		rule := Must(life.ParseRule(bb.rule))
		seed := Must(pattern.Soup{Width: bb.side, Height: bb.side, Seed: 1}.Pattern()).Seed()
		if rule.Abilities().Colored {
			seed = inEveryState(seed, rule, bb.side)
		}
		b.Run(bb.name, func(b *testing.B) {
			for b.Loop() {
				Evolve(b, rule, seed, bb.generations)
			}
		})
	}
}

// inEveryState gives some cells all the states of a rule, at random and about evenly.
func inEveryState(cells life.Snapshot, rule life.Rule, side int) life.Snapshot {
	for state := 2; state < rule.States(); state++ {
		share := big.NewRat(int64(state-1), int64(state))
		spared := pattern.Soup{Width: side, Height: side, Seed: uint64(state), Density: share}
		cells = cells.Add(cells.Erase(Must(spared.Pattern()).Seed()).Paint(uint8(state)))
	}
	return cells
}
