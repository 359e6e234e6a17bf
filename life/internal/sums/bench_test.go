package sums_test

import (
	"image"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/rules"
	"github.com/lifereel/lifereel/life/internal/sums"
)

// BenchmarkCost runs soups on one core. The prices in cost.go are right when ns/op is near cost/op.
func BenchmarkCost(b *testing.B) {
	tests := []struct {
		name, rule  string
		side, steps int
	}{
		{"Bosco", "R5,C0,M1,S34..58,B34..45,NM", 1024, 100},
		{"tiny", "R2,C0,M1,S5..11,B6..8,NM", 20, 1000},
		{"lists", "R2,C0,S2,4,6,8,10,12,B3,5,7,9,11", 512, 20},
		{"diamond", "R10,C0,M0,S60..110,B60..90,NN", 512, 20},
		{"circle", "R10,C0,M1,S100..170,B100..135,NC", 512, 20},
		{"dying", "R2,C256,M1,S2..3,B2..3,NM", 512, 20},
		{"weights", "R2,C0,S9-20,B12-18,NW1232124642360632464212321", 512, 20},
		{"weighted states", "R2,C4,S9-40,B12-38,NW1232124642360632464212321,0193", 512, 20},
		{"square 50", "R50,C0,M1,S2900..4900,B2900..3800,NM", 1024, 4},
		{"circle 100", "R100,C0,M1,S9000..15000,B9000..12000,NC", 512, 2},
		{"square 500", "R500,C0,M1,S280000..400900,B280000..400900,NM", 2048, 2},
		{"diamond 500", "R500,C0,M0,S140000..200400,B140000..200400,NN", 2048, 2},
		{"circle 500", "R500,C0,M1,S220000..314500,B220000..314500,NC", 1000, 1},
	}
	for _, tt := range tests {
		b.Run(tt.name, func(b *testing.B) {
			rule := Must(rules.Parse(tt.rule))
			half := tt.side / 2
			soup := quadtree.Tree(Random(1, image.Rect(-half, -half, half, half), 2).Snapshot())
			var cost budget.Cost
			for b.Loop() {
				b.StopTimer()
				engine := sums.New(rule, torus(int64(tt.side), int64(tt.side)), soup, 1)
				b.StartTimer()
				for range tt.steps {
					engine.Step()
				}
				cost = engine.Cost()
			}
			b.ReportMetric(float64(cost), "cost/op")
		})
	}
}
